//! The fault checker. Clients edit, hold, upload, publish, change a schema, dress rooms and claim
//! an edition, and note each outcome as answered, refused or unknown. Afterwards all that the
//! servers hold is read back, and compared with those notes.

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
mod sale;
mod self_test;
mod workload;

pub use ledger::{Span, now};
pub use run::Checker;
