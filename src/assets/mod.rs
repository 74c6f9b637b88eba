//! Templates' files: the rules of a file set, their bytes in the object store, and archives.

pub mod archive;
pub mod blobs;
mod collection;
mod export;
pub mod file_set;
pub mod skip;
mod verify;

pub use collection::{Collector, discard_staging};
pub use export::export;
pub use verify::verify_blobs;
