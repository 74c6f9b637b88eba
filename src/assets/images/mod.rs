//! Pure: reads an image's container and takes the metadata out, and never decodes its pixels.
//!
//! Each format keeps only the parts that are known to decide its look, so a vendor's own kind of
//! metadata goes too. So does whatever follows the image, or a place where it cannot be read.
//!
//! The containers are walked here. The libraries for that keep all that follows a JPEG's first
//! scan, where phones put a second photo or a video, and refuse damage that browsers pass over.

mod exif;
mod fields;
mod formats;
mod frames;
mod gif;
mod heif;
mod ico;
mod jpeg;
mod png;
mod raster;
mod svg;
#[cfg(test)]
mod tests;
mod tiff;
mod webp;

pub use formats::strip;
pub use frames::Frames;
pub use jpeg::has_end as jpeg_has_end;
pub use raster::{frames, is_sideways, is_turned, may_move, orientation, turned_size};
