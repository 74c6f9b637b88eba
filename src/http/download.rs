//! Sends users' files so that a browser can show them but never run them.
//!
//! Each download takes its turn at the node's memory for downloads. `HEAD` reads nothing.

use std::convert::Infallible;

use actix_web::body::{BoxBody, MessageBody, SizedStream};
use actix_web::http::header::{
    self, AcceptEncoding, Charset, ContentDisposition, ContentRange, ContentRangeSpec,
    DispositionParam, DispositionType, Encoding, EntityTag, ExtendedValue, HeaderValue, IfRange,
    Range,
};
use actix_web::http::{Method, StatusCode};
use actix_web::{HttpMessage, HttpRequest, HttpResponse, HttpResponseBuilder, ResponseError};
use bytes::Bytes;
use futures_util::{TryStreamExt, stream};
use utoipa::ToSchema;

use super::capacity::{BYTES_PER_OPEN_FILE, SMALL_ANSWER_BYTES, holding, who};
use super::etag::is_unchanged;
use super::services::Services;
use crate::assets::blobs::Chunks;
use crate::cache::keeping;
use crate::delivery::Bundle;
use crate::model::{Asset, Code, ExportRecord, Problem, Result, Sha256};
use crate::shares::{PATIENCE, Share};

/// An SVG keeps its own styles and embedded images, and can load or run nothing.
const INERT: &str =
    "sandbox; default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:";
/// The most of one file that is on its way from the store to the connection.
const READ_AHEAD_BYTES: u64 = 256 << 10;

/// Describes a file's bytes in the OpenAPI document.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
pub(super) struct Binary(#[allow(dead_code, reason = "only its schema is used")] Vec<u8>);

/// `HEAD` is routed as `GET`, with its own method noted.
pub(super) fn is_head(request: &HttpRequest) -> bool {
    request.extensions().get::<Method>() == Some(&Method::HEAD)
}

/// What `load` gives, and a share of as much memory as `bytes` says that sending it takes.
pub(super) async fn in_turn<T, E: Into<Problem>, F: Future<Output = Result<T, E>>>(
    request: &HttpRequest,
    services: &Services,
    load: impl Fn() -> F,
    bytes: impl Fn(&T) -> usize,
) -> Result<(T, Option<Share>)> {
    let bytes = |loaded: &T| Some(bytes(loaded)).filter(|it| *it > 0 && !is_head(request));
    let (who, load) =
        (|| who(request, &services.settings), || async { load().await.map_err(E::into) });
    services.capacity.download_bytes.take_for(who, PATIENCE, load, bytes).await
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reading {
    /// So that whoever looks after the files learns at once if one is lost.
    FromTheStore,
    /// What was read and checked once is sent from memory, while it stays there.
    Hot,
}

/// Stored bytes that a request may have.
pub(super) struct Offer<'a> {
    pub sha256: Sha256,
    pub size: u64,
    pub content_type: &'a str,
    pub name: &'a str,
    pub cache_control: &'static str,
    pub reading: Reading,
}

/// A file as it was uploaded.
pub(super) async fn file(
    request: &HttpRequest,
    services: &Services,
    asset: &Asset,
    cache_control: &'static str,
    reading: Reading,
) -> Result<HttpResponse> {
    let Asset { sha256, size, ref content_type, ref path, .. } = *asset;
    let offer =
        Offer { sha256, size, content_type, name: path.file_name(), cache_control, reading };
    let open = |range| services.blobs.download(asset.blob().into(), size, range);
    send(request, services, HttpResponse::Ok(), offer, open).await
}

/// Whether the client would rather have gzip.
pub(super) fn takes_gzip(request: &HttpRequest) -> bool {
    let offered = [Encoding::gzip(), Encoding::identity()];
    let accepted = request.get_header::<AcceptEncoding>();
    accepted.and_then(|accepted| accepted.negotiate(offered.iter())) == Some(Encoding::gzip())
}

/// Honours `If-None-Match`, one `Range` and `If-Range`.
pub(super) async fn send<E: Into<Problem>, F: Future<Output = Result<Chunks, E>>>(
    request: &HttpRequest,
    services: &Services,
    mut response: HttpResponseBuilder,
    offer: Offer<'_>,
    open: impl Fn(Option<std::ops::Range<u64>>) -> F,
) -> Result<HttpResponse> {
    let etag = format!("\"{}\"", offer.sha256);
    response
        .insert_header((header::ETAG, etag.as_str()))
        .insert_header((header::CACHE_CONTROL, HeaderValue::from_static(offer.cache_control)))
        .insert_header((header::ACCEPT_RANGES, const { HeaderValue::from_static("bytes") }))
        .insert_header((
            header::CONTENT_SECURITY_POLICY,
            const { HeaderValue::from_static(INERT) },
        ));
    if is_unchanged(request, etag.as_bytes()) {
        return Ok(not_modified(response));
    }

    let is_same_file = !request.headers().contains_key(header::IF_RANGE)
        || request.get_header()
            == Some(IfRange::EntityTag(EntityTag::new_strong(offer.sha256.to_string())));
    let parts = match request.get_header().filter(|_| is_same_file && offer.size > 0) {
        Some(Range::Bytes(asked)) => {
            Some(Vec::from_iter(asked.iter().filter_map(|it| it.to_satisfiable_range(offer.size))))
        }
        _ => None,
    };
    let range = match parts.as_deref() {
        Some(&[]) => return Ok(outside_file(offer.size)),
        Some(&[(first, last)]) => {
            response.status(StatusCode::PARTIAL_CONTENT);
            response.insert_header(content_range(Some((first, last)), offer.size));
            Some(first..last + 1)
        }
        _ => None,
    };
    let shown_kinds = ["image/", "audio/", "video/", "font/", "application/json"];
    let is_shown = shown_kinds.iter().any(|kind| offer.content_type.starts_with(kind));
    response.content_type(offer.content_type).insert_header(disposition(is_shown, offer.name));
    let range = range.unwrap_or(0..offer.size);
    let length = range.end - range.start;
    if is_head(request) {
        return Ok(response.body(without_bytes(length)));
    }
    let hot = services.delivery.hot.get(offer.sha256).filter(|_| offer.reading == Reading::Hot);
    Ok(match hot.map(|whole| whole.slice(range.start as usize..range.end as usize)) {
        Some(part) if part.len() <= SMALL_ANSWER_BYTES => response.body(part),
        // Its memory is counted already. The share keeps slow readers from taking every connection.
        Some(part) => response.body(counted(part, turn(request, services, 0).await?)),
        // Boxed, so that the common case does not carry a read's large future.
        None => response.body(Box::pin(read(request, services, offer, range, open)).await?),
    })
}

async fn read<E: Into<Problem>, F: Future<Output = Result<Chunks, E>>>(
    request: &HttpRequest,
    services: &Services,
    Offer { sha256, size, reading, .. }: Offer<'_>,
    range: std::ops::Range<u64>,
    open: impl Fn(Option<std::ops::Range<u64>>) -> F,
) -> Result<BoxBody> {
    let share = turn(request, services, size.min(READ_AHEAD_BYTES) as usize).await?;
    let length = range.end - range.start;
    let open = || async { open(Some(range.clone())).await.map_err(E::into) };
    if reading == Reading::Hot && length == size {
        let whole = || async { Ok::<_, Problem>(open().await?.err_into()) };
        if let Some(whole) = services.delivery.hot.load(sha256, size, whole).await? {
            return Ok(BoxBody::new(counted(whole, share)));
        }
    }
    Ok(BoxBody::new(SizedStream::new(length, holding(open().await?, Some(share)))))
}

async fn turn(request: &HttpRequest, services: &Services, read_ahead: usize) -> Result<Share> {
    let (who, bytes) = (who(request, &services.settings), BYTES_PER_OPEN_FILE + read_ahead);
    Ok(services.capacity.download_bytes.take(&who, bytes, PATIENCE).await?)
}

/// As a stream, which is not counted again as an answer.
pub(super) fn counted(bytes: Bytes, share: Share) -> impl MessageBody {
    let length = bytes.len() as u64;
    SizedStream::new(length, stream::iter([Ok::<_, Infallible>(keeping(bytes, share))]))
}

/// The answer to `HEAD`: a length, and nothing else.
pub(super) fn without_bytes(length: u64) -> SizedStream<stream::Empty<Result<Bytes, Infallible>>> {
    SizedStream::new(length, stream::empty())
}

pub(super) fn zip(
    mut response: HttpResponseBuilder,
    name: &str,
    bundle: &Bundle,
    record: Option<ExportRecord>,
    share: Option<Share>,
) -> HttpResponse {
    response
        .content_type("application/zip")
        .insert_header(disposition(false, &format!("{name}.zip")))
        .streaming(holding(bundle.zip(record), share))
}

pub(super) fn not_modified(mut response: HttpResponseBuilder) -> HttpResponse {
    response.status(StatusCode::NOT_MODIFIED).body(actix_web::body::None::new())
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

fn content_range(range: Option<(u64, u64)>, size: u64) -> ContentRange {
    ContentRange(ContentRangeSpec::Bytes { range, instance_length: Some(size) })
}

fn outside_file(size: u64) -> HttpResponse {
    let mut response = Code::RangeNotSatisfiable
        .because(format!("The file has {size} bytes. Ask for a range inside it."))
        .error_response();
    if let Ok(whole) = content_range(None, size).to_string().try_into() {
        response.headers_mut().insert(header::CONTENT_RANGE, whole);
    }
    response
}
