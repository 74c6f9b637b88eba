//! Lets a file's type choose who strips it.

use std::io::{self, Write};

use super::{raster, svg};
use crate::model::image_type::{is_raster, is_svg};

/// Writes the file without its metadata. One that has none, or is no image, is written as it is.
pub fn strip(content_type: &str, file: Vec<u8>, out: &mut dyn Write) -> io::Result<()> {
    match content_type {
        _ if is_svg(content_type) => svg::strip(file, out),
        _ if is_raster(content_type) => raster::strip(file, out),
        _ => out.write_all(&file),
    }
}
