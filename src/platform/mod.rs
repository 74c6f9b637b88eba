//! What Themekeep needs from the world outside: settings, telemetry, Redis and the object store.

pub mod archive;
pub mod blobs;
pub mod bus;
pub mod cache;
pub mod metrics;
pub mod redis;
pub mod settings;
pub mod telemetry;
