//! Themekeep: chat-room themes that many operators edit at once, without losing an update.
//!
//! The product is the `themekeep` binary. This library exists for it, its tests and its
//! benchmarks, and is not a stable interface. `docs/architecture.md` maps the modules.

#![cfg_attr(not(test), deny(clippy::unwrap_used, clippy::expect_used))]

pub mod accounts;
pub mod app;
pub mod cli;
pub mod http;
pub mod lock;
pub mod merge;
pub mod model;
pub mod platform;
pub mod releases;
pub mod store;
pub mod templates;
pub mod uploads;
