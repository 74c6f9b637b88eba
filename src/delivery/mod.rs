//! What apps get. A live theme is rendered and compressed once, and then served from memory.
//!
//! What is cached of a revision is kept under its stamp, so a database that went back in time is
//! never answered for from the history that it lost.

mod bundle;
mod error;
mod render;
mod rendered;
mod service;

pub use bundle::Bundle;
pub use error::Error;
pub use render::{Format, Theme, asset_url};
pub use rendered::Rendered;
pub use service::Delivery;
