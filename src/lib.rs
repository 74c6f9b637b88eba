//! Themekeep: chat-room themes that many operators edit at once, without losing an update.
//!
//! The product is the `themekeep` binary. This library exists for it, its tests and its
//! benchmarks, and is not a stable interface. `docs/architecture.md` maps the modules.

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used))]

pub mod accounts;
pub mod app;
pub mod assets;
pub mod cache;
pub mod cli;
pub mod client;
pub mod cluster;
pub mod delivery;
pub mod editing;
pub mod editions;
pub mod events;
pub mod groups;
pub mod http;
pub mod jobs;
pub mod memory;
pub mod merge;
pub mod metrics;
pub mod model;
pub mod rate_limit;
pub mod releases;
pub mod removal;
pub mod rooms;
pub mod settings;
pub mod shares;
pub mod sign_on;
pub mod store;
pub mod telemetry;
pub mod templates;
pub mod theme;
pub mod tls;
pub mod uploads;
pub mod variants;
pub mod webhooks;
