//! Locks and the bus, against real Redis servers in every topology.
//!
//! "Promptly" is tested without a stopwatch: a lease of [`node::FOREVER`] outlasts every deadline,
//! so a test that has to wait for one fails. With such a lease a waiter keeps its place however
//! slow the machine is, so races are staged by who is in line.

#[path = "../support/mod.rs"]
mod support;

mod bus;
mod isolation;
mod node;
mod outages;
mod suite;
mod topologies;
mod urls;
mod waiting;
mod watchdog;
