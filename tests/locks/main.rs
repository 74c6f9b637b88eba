//! Locks and the bus, against real Redis servers in every topology.
//!
//! "Promptly" is tested without a stopwatch: a lease of [`node::FOREVER`] outlasts every deadline,
//! so a test that has to wait for one fails.

#[path = "../support/mod.rs"]
mod support;

mod bus;
mod node;
mod outages;
mod suite;
mod topologies;
mod urls;
mod waiting;
mod watchdog;
