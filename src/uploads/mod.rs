//! Batches of files: each becomes one revision or none, and ends by itself once accepted.
//!
//! `intake` stages a batch and queues its job. On any node, the runner in `jobs/` hands the job to
//! a `worker`, which checks the `batch`, has `transfer` store its files, and submits one edit.

mod announcer;
mod applied;
mod batch;
mod body;
mod decoding;
mod edit;
mod error;
mod faults;
mod form;
mod inspect;
mod inspector;
mod intake;
mod layout;
mod leases;
mod limits;
mod listing;
mod metrics;
mod queue;
mod rehearsal;
mod service;
mod source;
mod tokens;
mod tracker;
mod transfer;
mod warnings;
mod weight;
mod worker;

pub use error::Error;
pub use faults::Faults;
pub use form::Part;
pub use inspect::medium_of;
pub use intake::Upload;
pub use queue::JobRecord;
pub use rehearsal::{LocalFile, Rehearsal, Standard, rehearse};
pub use service::Uploads;
