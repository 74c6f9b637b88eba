//! The faults of a random run: how each is caused, and how it ends.

mod network;
mod redis;
mod servers;

pub use network::{NETWORK_FAULTS, strike_network};
pub use redis::{REDIS_FAULTS, strike_redis};
pub use servers::{ON_POSTGRES, ON_SQLITE, OnPostgres, OnSqlite};
