//! The URLs under which a cache may hold some bytes, or a theme or look that names them.

use std::collections::BTreeSet;

use serde::Serialize;
use utoipa::ToSchema;

use super::room_use::RoomUse;
use crate::assets::pixels::has_renditions;
use crate::delivery::{beside, image_url};
use crate::model::{PictureId, Width};
use crate::store::ReleasedFile;

/// Each has up to 16 URLs at each origin.
pub(super) const MOST_FILES: usize = 500;

#[derive(Serialize, ToSchema)]
pub struct PublicUrls {
    /// What to purge from a CDN: the file at each width, and its themes as JSON, CSS and ZIP.
    /// For a room's picture, its room's look too. Empty if no release or room has had it.
    urls: Vec<String>,
    /// Set past 500 places or rooms. Purge all of `/themes/` and `/looks/` then, as well as `urls`.
    has_more_urls: bool,
}

impl PublicUrls {
    pub(super) fn of(files: &[ReleasedFile], rooms: &[RoomUse], origins: &[String]) -> Self {
        let mut urls = BTreeSet::new();
        for file in files.iter().take(MOST_FILES) {
            let &ReleasedFile { template, ref slug, ref path, sha256, ref content_type } = file;
            for origin in origins {
                let mut of_file = Vec::from_iter(image_url(origin, sha256, content_type));
                for name in slug.iter().cloned().chain([template.to_string()]) {
                    of_file.push(beside(origin, &name, sha256, path));
                    urls.extend(
                        ["", ".css", ".zip"].map(|end| format!("{origin}/themes/{name}{end}")),
                    );
                }
                urls.extend(of_file.iter().flat_map(|url| at_each_width(url, content_type)));
            }
        }
        for RoomUse { url, look_url, .. } in rooms.iter().take(MOST_FILES) {
            urls.extend(at_each_width(url, PictureId::CONTENT_TYPE));
            urls.extend(["", ".css"].map(|end| format!("{look_url}{end}")));
        }
        let has_more_urls = files.len().max(rooms.len()) > MOST_FILES;
        Self { urls: urls.into_iter().collect(), has_more_urls }
    }
}

fn at_each_width(url: &str, content_type: &str) -> Vec<String> {
    let widths = Width::ALL.into_iter().filter(|_| has_renditions(content_type));
    widths.map(|width| format!("{url}?w={}", width.pixels())).chain([url.to_owned()]).collect()
}
