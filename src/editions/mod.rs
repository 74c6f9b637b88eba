//! Limited editions: a rush of users on a small stock, with one claim for each.
//!
//! Claims queue for each edition, and a group of them takes one row lock and one commit. Only SQL
//! decides, and Redis has no part in it. A claim is answered once it is durable.

mod allot;
mod claims;
mod error;
mod metrics;
mod owners;
mod refusal;
mod sale;
mod service;
mod sold_out;
mod terms;
mod verify;

pub use allot::{Claimant, Verdict};
pub use claims::Claims;
pub use error::Error;
pub use refusal::Refusal;
pub use service::{Editions, Stored};
pub use terms::{Terms, etag};
pub use verify::verify_claims;
