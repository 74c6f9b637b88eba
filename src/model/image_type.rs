//! The content types that count as images.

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

pub fn is_raster(content_type: &str) -> bool {
    extension(content_type).is_some() && !is_svg(content_type)
}

/// Whether browsers show it. A TIFF or a HEIC is a source file.
pub fn is_shown(content_type: &str) -> bool {
    matches!(
        extension(content_type),
        Some("png" | "jpg" | "gif" | "webp" | "avif" | "bmp" | "ico" | "svg")
    )
}
