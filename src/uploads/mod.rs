//! Batches of files: each becomes one revision or none, and ends by itself once accepted.

pub mod bind;
mod export;
pub mod inspect;
pub mod layout;

pub use export::export;
