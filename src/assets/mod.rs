//! Templates' files: the rules of a file set, their bytes in the object store, and archives.

pub mod archive;
pub mod blobs;
mod export;
pub mod file_set;
mod verify;

pub use export::export;
pub use verify::verify_blobs;
