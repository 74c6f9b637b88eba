//! Runs queued work on any node, under a lease that a watchdog renews.
//!
//! Every job ends: each retry counts, backs off and is capped. A kind of job brings its [`Leases`],
//! which are its rows in SQL, and its [`Work`].

mod kind;
mod lease;
mod retry;
mod runner;

pub use kind::{Leases, Outcome, Work};
pub use lease::Lease;
pub use retry::{Next, Setback};
pub use runner::{Rules, Runner};
