//! The entity tags that a request names, as this server gave them out.
//!
//! A proxy that compresses an answer makes its tag weak, or adds the coding to it. The state that
//! the tag names is the same, so both changes are undone here.

use actix_web::HttpRequest;
use actix_web::http::header::{self, EntityTag, Header, IfMatch, IfNoneMatch};

use crate::model::Expected;

const CODINGS: [&str; 4] = ["gzip", "br", "zstd", "deflate"];

pub(super) enum Tags {
    /// `*`
    Any,
    /// Without their quotes. Empty if the header cannot be read, so that it matches nothing.
    Listed(Vec<String>),
}

impl Tags {
    /// `None` if there is no such header.
    pub fn if_match(request: &HttpRequest) -> Option<Self> {
        let first_line = request.headers().get(header::IF_MATCH)?;
        Some(match IfMatch::parse(request) {
            Ok(IfMatch::Any) => Self::Any,
            Ok(IfMatch::Items(tags)) if !tags.is_empty() => {
                Self::Listed(tags.iter().map(EntityTag::tag).map(without_coding).collect())
            }
            // A shell eats the quotes of a tag that is typed by hand.
            _ => {
                let bare = first_line.to_str().map(|tag| tag.trim_start_matches("W/"));
                Self::Listed(bare.into_iter().map(without_coding).collect())
            }
        })
    }
}

pub(super) fn expected(request: &HttpRequest) -> Expected {
    match Tags::if_match(request) {
        None => Expected::Nothing,
        Some(Tags::Any) => Expected::Anything,
        Some(Tags::Listed(tags)) => Expected::OneOf(tags),
    }
}

/// The weak comparison that `If-None-Match` calls for. `etag` is the header as it is sent.
pub(super) fn is_unchanged(request: &HttpRequest, etag: &[u8]) -> bool {
    let Some(first_line) = request.headers().get(header::IF_NONE_MATCH) else { return false };
    // Nearly every app sends back just what it got, and that needs no parsing.
    if first_line == etag {
        return true;
    }
    let ours = str::from_utf8(etag).ok().and_then(|etag| etag.parse::<EntityTag>().ok());
    match (IfNoneMatch::parse(request), ours) {
        (Ok(IfNoneMatch::Any), _) => true,
        (Ok(IfNoneMatch::Items(tags)), Some(ours)) => {
            tags.iter().any(|tag| without_coding(tag.tag()) == ours.tag())
        }
        _ => false,
    }
}

/// Apache and Caddy add `-gzip`, Jetty `--gzip`, and others `;gzip`.
fn without_coding(tag: &str) -> String {
    const JOINTS: [char; 2] = ['-', ';'];
    match tag.rsplit_once(JOINTS) {
        Some((ours, coding)) if CODINGS.contains(&coding) => ours.trim_end_matches(JOINTS),
        _ => tag,
    }
    .to_owned()
}
