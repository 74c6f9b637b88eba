//! Real nodes on PostgreSQL and Redis keep their promises while things break.
//! `docs/guarantees.md` says which test holds which promise.

#[path = "../support/mod.rs"]
mod support;

mod chaos;
mod checker;
mod claims;
mod cluster;
mod database;
mod failover;
mod going_back;
mod leases;
mod object_store;
mod postgres_setups;
mod redis_outages;
mod rooms;
mod schedule;
mod shared_flush;
mod stall;
mod strikes;
mod topologies;
mod workers;
