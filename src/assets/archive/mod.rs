//! ZIP archives, read and written in bounded memory.

mod encoding;
mod read;
mod write;

pub use encoding::NameEncoding;
pub use read::{Archive, Entry, ReadError};
pub use write::{Packing, Piece, write};
