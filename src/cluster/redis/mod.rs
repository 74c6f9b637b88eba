//! Connections to Redis in every topology. They are made on first use and again after any
//! failure, so a node starts while Redis is down and finds it when it returns.

mod address;
mod connect;
mod link;
mod listen;
mod server;
mod servers;
mod shards;

pub use address::HostPort;
pub use link::concerns_only_its_key;
pub use listen::{Heard, Listener};
pub use server::Server;
pub use servers::Redis;
