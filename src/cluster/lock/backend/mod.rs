//! Where locks are kept. A back end answers at once and never waits; the rest is built above it.

mod choose;
mod contract;
mod memory;
mod quorum;
mod redis;

pub(super) use choose::choose;
pub(super) use contract::{Answer, Backend, MIN_PATIENCE, Shard, Tenure};
pub(super) use redis::hear_wake_ups;
