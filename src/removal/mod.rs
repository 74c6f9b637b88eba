//! Removing things for good: bytes by a takedown, and a template by a purge.
//!
//! One short transaction decides either, with its entry in the audit log. The erasing comes after,
//! and the collector finishes whatever a request leaves undone.

mod error;
mod purges;
mod room_use;
mod takedowns;
mod urls;

pub use error::Error;
pub use purges::Purges;
pub use takedowns::{BlobReport, Takedowns};
pub use urls::PublicUrls;
