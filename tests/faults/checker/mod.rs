//! The fault checker. Clients edit, hold, upload, publish, change a schema and dress rooms, and
//! note each outcome as answered, refused or unknown. Afterwards all that the servers hold is read
//! back, and compared with those notes.

mod checks;
mod clients;
mod collect;
mod evidence;
mod ledger;
mod operator;
mod report;
mod room_evidence;
mod room_ledger;
mod run;
mod self_test;
mod workload;

pub use ledger::{Span, now};
pub use run::Checker;
