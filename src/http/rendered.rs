//! Sends what was rendered for apps, such as a theme or a look.

use std::sync::Arc;

use actix_web::body::SizedStream;
use actix_web::http::header::{self, ContentEncoding, HeaderValue};
use actix_web::{HttpRequest, HttpResponse};
use futures_util::stream;

use super::Services;
use super::capacity::{SMALL_ANSWER_BYTES, counted, holding};
use super::download::{self, not_modified};
use super::etag::is_unchanged;
use crate::delivery::Rendered;
use crate::model::{Problem, Result};

/// Caches may keep it, and must ask each time whether it is still the live one.
pub(super) const REVALIDATE: &str = "public, no-cache";

pub(super) async fn send<E, F: Future<Output = Result<Arc<Rendered>, E>>>(
    request: &HttpRequest,
    services: &Services,
    content_type: &'static str,
    load: impl Fn() -> F,
) -> Result<HttpResponse>
where
    Problem: From<E>,
{
    let load = || async { Ok::<_, Problem>(load().await?) };
    // The node may let go of a theme that a slow reader still has, so a large one is counted.
    let bytes = |theme: &Arc<Rendered>| match theme.plain_length > SMALL_ANSWER_BYTES
        && !is_unchanged(request, &theme.etag)
    {
        true => theme.bytes() + SMALL_ANSWER_BYTES,
        false => 0,
    };
    let (theme, share) = download::in_turn(request, services, load, bytes).await?;
    let mut response = HttpResponse::Ok();
    response
        .insert_header((
            header::ETAG,
            HeaderValue::from_maybe_shared(theme.etag.clone()).map_err(Problem::internal)?,
        ))
        .insert_header((header::CACHE_CONTROL, HeaderValue::from_static(REVALIDATE)))
        .insert_header((header::VARY, HeaderValue::from_static("Accept-Encoding")));
    if is_unchanged(request, &theme.etag) {
        return Ok(not_modified(response));
    }
    response.content_type(HeaderValue::from_static(content_type));
    let ready = match download::takes_gzip(request) {
        true => {
            response.insert_header(ContentEncoding::Gzip);
            Some(theme.gzipped.clone())
        }
        false => theme.plain.clone(),
    };
    let length = ready.as_ref().map_or(theme.plain_length, |bytes| bytes.len()) as u64;
    Ok(match (ready, share) {
        (Some(bytes), None) => response.body(bytes),
        (Some(bytes), Some(share)) => {
            // As a stream, which is not counted again as an answer.
            let bytes = Ok::<_, Problem>(counted(bytes, share));
            response.body(SizedStream::new(length, stream::iter([bytes])))
        }
        (None, None) => response.body(download::without_bytes(length)),
        (None, share) => {
            response.body(SizedStream::new(length, holding(stream::iter(theme.inflate()), share)))
        }
    })
}
