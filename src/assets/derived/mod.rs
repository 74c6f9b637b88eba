//! What is made from stored files: made once, kept in the object store, and made again if lost.
//!
//! A row names the object for a source and a recipe. Neither is part of a backup, and either may
//! be deleted at any time. So no deletion needs a lock, and the worst that a race costs is work.

mod error;
mod public;
mod recipe;
mod scratch;
mod service;

pub use error::Error;
pub use public::{has_gzip, has_public_copy};
pub use recipe::{Order, Recipe};
pub use scratch::Scratch;
pub use service::{Derivatives, Made};
