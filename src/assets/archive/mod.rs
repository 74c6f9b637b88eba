//! ZIP archives, read and written in bounded memory.

mod read;
mod write;

pub use read::{Archive, Entry, ReadError};
pub use write::{Packing, Piece, write};
