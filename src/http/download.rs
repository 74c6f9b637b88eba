//! Sends users' files so that a browser can show them but never run them.

use actix_web::body::SizedStream;
use actix_web::http::header::{
    self, Charset, ContentDisposition, DispositionParam, DispositionType, ExtendedValue,
};
use actix_web::{HttpRequest, HttpResponse, HttpResponseBuilder, ResponseError};
use bytes::Bytes;
use futures_util::Stream;
use http_range::{HttpRange, HttpRangeParseError};
use utoipa::ToSchema;

use super::origin::header_text;
use crate::assets::blobs::Blobs;
use crate::model::{Asset, Code, Result};

/// An SVG keeps its own styles and embedded images, and can load or run nothing.
const INERT: &str =
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:";

/// Describes a file's bytes in the OpenAPI document.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
pub(super) struct Binary(#[allow(dead_code, reason = "only its schema is used")] Vec<u8>);

/// Honours `If-None-Match`, one `Range` and `If-Range`.
pub(super) async fn file(
    request: &HttpRequest,
    blobs: &Blobs,
    asset: &Asset,
    cache_control: &'static str,
) -> Result<HttpResponse> {
    let etag = format!("\"{}\"", asset.sha256);
    let mut response = HttpResponse::Ok();
    response
        .insert_header((header::ETAG, etag.as_str()))
        .insert_header((header::CACHE_CONTROL, cache_control))
        .insert_header((header::ACCEPT_RANGES, "bytes"))
        .insert_header((header::CONTENT_SECURITY_POLICY, INERT));
    if is_unchanged(request, etag.as_bytes()) {
        return Ok(not_modified(response));
    }

    let is_same_file = header_text(request, header::IF_RANGE).is_none_or(|tag| tag == etag);
    let ranges = header_text(request, header::RANGE)
        .filter(|_| is_same_file)
        .map(|ranges| HttpRange::parse(ranges, asset.size));
    let range = match ranges.as_ref().map(|ranges| ranges.as_deref()) {
        Some(Ok(&[HttpRange { start, length }])) if length > 0 => Some(start..start + length),
        Some(Err(HttpRangeParseError::NoOverlap)) => return Ok(outside_file(asset.size)),
        _ => None,
    };
    if let Some(range) = &range {
        response.status(actix_web::http::StatusCode::PARTIAL_CONTENT);
        response.insert_header((
            header::CONTENT_RANGE,
            format!("bytes {}-{}/{}", range.start, range.end - 1, asset.size),
        ));
    }
    let shown_kinds = ["image/", "audio/", "video/", "font/", "application/json"];
    let is_shown = shown_kinds.iter().any(|kind| asset.content_type.starts_with(kind));
    response
        .content_type(asset.content_type.as_str())
        .insert_header(disposition(is_shown, asset.path.file_name()));
    let length = range.as_ref().map_or(asset.size, |range| range.end - range.start);
    Ok(response.body(SizedStream::new(length, blobs.download(asset, range).await?)))
}

pub(super) fn zip(
    mut response: HttpResponseBuilder,
    name: &str,
    bytes: impl Stream<Item = Result<Bytes>> + 'static,
) -> HttpResponse {
    response
        .content_type("application/zip")
        .insert_header(disposition(false, &format!("{name}.zip")))
        .streaming(bytes)
}

/// The weak comparison that `If-None-Match` calls for.
pub(super) fn is_unchanged(request: &HttpRequest, etag: &[u8]) -> bool {
    fn opaque(tag: &[u8]) -> &[u8] {
        tag.strip_prefix(b"W/").unwrap_or(tag)
    }
    let sent = request
        .headers()
        .get_all(header::IF_NONE_MATCH)
        .flat_map(|line| line.as_bytes().split(|byte| *byte == b','));
    sent.map(<[u8]>::trim_ascii).any(|tag| tag == b"*" || opaque(tag) == opaque(etag))
}

pub(super) fn not_modified(mut response: HttpResponseBuilder) -> HttpResponse {
    response.status(actix_web::http::StatusCode::NOT_MODIFIED).body(actix_web::body::None::new())
}

/// The name is percent-encoded, so it stays text in the header.
fn disposition(inline: bool, name: &str) -> ContentDisposition {
    let name = ExtendedValue {
        charset: Charset::Ext("UTF-8".to_owned()),
        language_tag: None,
        value: name.into(),
    };
    let disposition = if inline { DispositionType::Inline } else { DispositionType::Attachment };
    ContentDisposition { disposition, parameters: vec![DispositionParam::FilenameExt(name)] }
}

fn outside_file(size: u64) -> HttpResponse {
    let mut response = Code::RangeNotSatisfiable
        .because(format!("The file has {size} bytes. Ask for a range inside it."))
        .error_response();
    if let Ok(whole) = format!("bytes */{size}").try_into() {
        response.headers_mut().insert(header::CONTENT_RANGE, whole);
    }
    response
}
