//! The URLs under which a cache may hold some bytes, or a theme that names them.

use std::collections::BTreeSet;

use serde::Serialize;
use utoipa::ToSchema;

use crate::assets::pixels::has_renditions;
use crate::delivery::{beside, image_url};
use crate::model::{Sha256, Width};
use crate::store::ReleasedFile;

/// Each has up to 16 URLs at each origin.
pub(super) const MOST_FILES: usize = 500;

#[derive(Serialize, ToSchema)]
pub struct PublicUrls {
    /// What to purge from a CDN: the file at each width, and its themes as JSON, CSS and ZIP.
    /// Empty if no release has had it.
    urls: Vec<String>,
    /// Set if it was released in over 500 places. Purge all of `/themes/` then, as well as `urls`.
    has_more_urls: bool,
}

impl PublicUrls {
    pub(super) fn of(sha256: Sha256, files: &[ReleasedFile], origins: &[String]) -> Self {
        let mut urls = BTreeSet::new();
        for ReleasedFile { template, slug, path, content_type } in files.iter().take(MOST_FILES) {
            let widths = Width::ALL.into_iter().filter(|_| has_renditions(content_type));
            let queries = widths.map(|width| format!("?w={}", width.pixels()));
            let queries = Vec::from_iter(queries.chain([String::new()]));
            for origin in origins {
                let mut of_file = Vec::from_iter(image_url(origin, sha256, content_type));
                for name in slug.iter().cloned().chain([template.to_string()]) {
                    of_file.push(beside(origin, &name, sha256, path));
                    urls.extend(
                        ["", ".css", ".zip"].map(|end| format!("{origin}/themes/{name}{end}")),
                    );
                }
                for url in of_file {
                    urls.extend(queries.iter().map(|query| format!("{url}{query}")));
                }
            }
        }
        Self { urls: urls.into_iter().collect(), has_more_urls: files.len() > MOST_FILES }
    }
}
