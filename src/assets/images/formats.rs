//! The types that count as images.

use std::io::{self, Write};

use super::{raster, svg};

/// What an image's URL ends in. `None` for any other file.
pub fn extension(content_type: &str) -> Option<&'static str> {
    Some(match content_type.strip_prefix("image/")? {
        "png" | "apng" => "png",
        "jpeg" => "jpg",
        "gif" => "gif",
        "webp" => "webp",
        "avif" => "avif",
        "heif" | "heic" => "heic",
        "tiff" => "tif",
        "bmp" => "bmp",
        "vnd.microsoft.icon" | "x-icon" => "ico",
        "svg+xml" => "svg",
        _ => return None,
    })
}

pub fn is_svg(content_type: &str) -> bool {
    content_type == "image/svg+xml"
}

/// Writes the file without its metadata. One that has none, or is no image, is written as it is.
pub fn strip(content_type: &str, file: Vec<u8>, out: &mut dyn Write) -> io::Result<()> {
    match extension(content_type) {
        Some(_) if is_svg(content_type) => svg::strip(file, out),
        Some(_) => raster::strip(file, out),
        None => out.write_all(&file),
    }
}
