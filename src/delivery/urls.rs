//! Where public files are.

use std::fmt::Display;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};

use crate::model::{Asset, AssetPath, Sha256, TemplateId, image_type};

const URL_PATH: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_');

/// An image's name under `/files/`. Apps and CDNs go by the extension.
pub fn image_name(asset: &Asset) -> Option<String> {
    Some(format!("{}.{}", asset.sha256, image_type::extension(&asset.content_type)?))
}

/// Any other file keeps its path, so that a Lottie's relative links to its images resolve.
pub fn asset_url(origin: &str, id: TemplateId, asset: &Asset) -> String {
    image_url(origin, asset.sha256, &asset.content_type)
        .unwrap_or_else(|| beside(origin, id, asset.sha256, &asset.path))
}

/// `None` for any other file.
pub fn image_url(origin: &str, sha256: Sha256, content_type: &str) -> Option<String> {
    Some(format!("{origin}/files/{sha256}.{}", image_type::extension(content_type)?))
}

/// A path appended to this leads to that file of the set.
pub(super) fn folder_url(origin: &str, id: TemplateId, set: Sha256, folder: &AssetPath) -> String {
    beside(origin, id, set, folder) + "/"
}

/// With the file's own hash, this is also the URL that version 0.1.0 gave an image.
pub fn beside(origin: &str, id: impl Display, hash: Sha256, path: &AssetPath) -> String {
    format!("{origin}/themes/{id}/files/{hash}/{}", utf8_percent_encode(path.as_str(), URL_PATH))
}
