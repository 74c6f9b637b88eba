//! Templates' files: the rules of a file set, their bytes in the object store, what is
//! derived from them, and archives.

pub mod archive;
pub mod blobs;
mod collection;
pub mod derived;
pub mod erasure;
mod export;
pub mod file_set;
pub mod images;
pub mod pixels;
pub mod skip;
mod verify;

pub use collection::{Collector, discard_staging};
pub use export::{export, pack};
pub use verify::verify_blobs;
