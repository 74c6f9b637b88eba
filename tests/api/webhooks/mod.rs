//! Webhooks. Every receiver here is the test's own, on loopback.

mod admin;
mod events;
mod outbox;
pub mod receiver;
mod releases;
mod sending;
