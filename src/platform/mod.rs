//! What Themekeep needs from the world outside: settings, telemetry, Redis and the object store.

pub mod metrics;
pub mod settings;
pub mod telemetry;
