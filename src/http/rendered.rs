//! Sends what was rendered for apps, such as a theme or a look.

use std::sync::Arc;

use actix_web::body::SizedStream;
use actix_web::http::header::{self, ContentEncoding, HeaderValue};
use actix_web::{HttpRequest, HttpResponse};
use futures_util::stream;

use super::Services;
use super::capacity::{SMALL_ANSWER_BYTES, holding};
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
    let (hot, length) = (&services.delivery.hot, theme.plain_length as u64);
    let ready = match download::takes_gzip(request) {
        true => {
            response.insert_header(ContentEncoding::Gzip);
            Some(theme.gzipped.clone())
        }
        false if download::is_head(request) => {
            return Ok(response.body(download::without_bytes(length)));
        }
        false => match hot.get(theme.plain_hash) {
            Some(plain) => Some(plain),
            None => {
                let inflate = || async { Ok(stream::iter(theme.inflate())) };
                let plain = Box::pin(hot.load(theme.plain_hash, length, inflate));
                plain.await.map_err(Problem::internal)?
            }
        },
    };
    Ok(match (ready, share) {
        (Some(bytes), None) => response.body(bytes),
        (Some(bytes), Some(share)) => response.body(download::counted(bytes, share)),
        (None, share) => {
            let pieces = holding(stream::iter(theme.inflate()), share);
            response.body(SizedStream::new(length, pieces))
        }
    })
}
