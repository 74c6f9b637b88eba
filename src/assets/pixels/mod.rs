//! Decodes raster images: to tell that they are whole, and to make renditions of them.
//!
//! The header comes first, and says what memory the work needs. No pixel is decoded before there
//! is a turn for that, so a few images are decoded at a time. The decoding itself blocks.

mod animation;
mod check;
mod colour;
mod decode;
mod error;
mod header;
mod jpeg;
mod png;
mod rendition;
mod resize;
#[cfg(test)]
mod tests;
mod turn;
mod webp;

pub use check::{Check, is_checked};
pub use error::Error;
pub use header::size;
pub use rendition::{has_renditions, memory_for_still, memory_to_render, render, still};
pub use turn::{Lane, load_in_turn};
