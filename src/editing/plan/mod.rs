//! Gives each edit of a group its verdict. It is pure: no I/O, no clock.

mod binding;
mod change_index;
mod checked;
#[cfg(test)]
mod checked_tests;
mod facts;
mod head;
mod merger;
mod parent_step;
mod planner;
mod proposal;
mod recent;
mod rehearsal;
#[cfg(test)]
mod tests;
mod token_report;
mod validation;
mod variant;
mod working_copy;

pub use change_index::ChangeIndex;
pub use checked::Checked;
pub use facts::{Facts, Past, Pending, Stop};
pub use head::{Changes, Head};
pub use parent_step::ParentStep;
pub use planner::{Plan, Planned, Verdict, plan};
use proposal::Proposal;
pub use recent::{Recent, Signature};
pub use rehearsal::{Rehearsed, rehearse};
