//! Tells other systems what has happened, by signed HTTP requests that follow Standard Webhooks.
//!
//! An event is recorded by `store/outbox.rs` in the transaction that causes it. From there it is
//! sent at least once, by whichever node has its webhook's turn. No receiver can delay a write, or
//! another receiver.

mod address;
mod courier;
mod endpoint;
mod error;
mod flight;
mod leases;
mod metrics;
mod pace;
mod reach;
mod sender;
mod service;
mod signature;
mod subscriptions;
mod upkeep;

pub use error::Error;
pub use service::Webhooks;
pub use subscriptions::{CreateWebhook, CreatedWebhook, Subscriptions, WebhookRecord};
