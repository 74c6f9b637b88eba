//! The object store: a local folder or an S3 bucket, behind typed keys.
//!
//! A write is durable when it returns, and an object appears whole or not at all. A blob's read
//! ends in an error unless its bytes match their hash. No call waits on the store for ever:
//! `stall_timeout` bounds each step.

mod backend;
mod bulk;
mod checked;
mod error;
mod key;
mod marker;
mod open;
mod read;
mod service;
mod sweep;
#[cfg(test)]
mod tests;
mod write;

pub use error::{Chunks, Error};
pub use key::{Content, ObjectKey};
pub use service::Blobs;
