//! Best-effort messages by topic, to this node's subscribers and, through Redis, to every node's.
//!
//! A message arrives at most once. It is a hint that something changed, never the record of it.

mod frame;
mod hub;
mod relay;
mod topics;

pub use hub::Bus;
pub use topics::Subscription;
