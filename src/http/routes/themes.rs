//! Published themes. These routes are open, to any origin.

use std::sync::Arc;

use actix_web::body::SizedStream;
use actix_web::http::header::{self, ContentEncoding, HeaderValue};
use actix_web::middleware::DefaultHeaders;
use actix_web::web::{self, Data, Path};
use actix_web::{HttpRequest, HttpResponse, get, guard};
use futures_util::stream;
use utoipa_actix_web::scope;
use utoipa_actix_web::service_config::ServiceConfig;

use super::params::TemplatePath;
use super::public_files::{get_image, get_theme_file};
use crate::delivery::{Format, Rendered, Theme};
use crate::http::Services;
use crate::http::capacity::{SMALL_ANSWER_BYTES, counted, holding, who};
use crate::http::download::{self, Binary, Offer, not_modified};
use crate::http::etag::is_unchanged;
use crate::http::origin::asset_origin;
use crate::model::{Problem, Result, TemplateId};

/// Caches may keep it, and must ask each time whether it is still the live one.
const REVALIDATE: &str = "public, no-cache";

pub(super) fn configure(app: &mut ServiceConfig) {
    let themes = scope("/themes")
        .service(get_theme)
        .service(get_theme_css)
        .service(get_theme_zip)
        .service(get_theme_file);
    for routes in [themes, scope("/files").service(get_image)] {
        let to_any_origin = DefaultHeaders::new()
            .add((header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"))
            .add((header::ACCESS_CONTROL_EXPOSE_HEADERS, "ETag, Content-Range"));
        let preflights = web::resource("/{any:.*}").guard(guard::Options()).to(preflight);
        app.service(routes.map(|routes| routes.service(preflights)).wrap(to_any_origin));
    }
}

/// Fetch the live theme
#[utoipa::path(tag = "Themes", params(TemplatePath),
    responses((status = OK, description = "The theme", body = Theme), (status = NOT_MODIFIED, description = "It has not changed")))]
#[get("/{id:[^/.]+}")]
async fn get_theme(
    services: Data<Services>,
    at: Path<TemplatePath>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    rendered(&services, at.id, Format::Json, &request).await
}

/// Fetch the live theme as CSS custom properties
#[utoipa::path(tag = "Themes", params(TemplatePath),
    responses((status = OK, description = "The stylesheet", body = String, content_type = "text/css"),
        (status = NOT_MODIFIED, description = "It has not changed")))]
#[get("/{id}.css")]
async fn get_theme_css(
    services: Data<Services>,
    at: Path<TemplatePath>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    rendered(&services, at.id, Format::Css, &request).await
}

/// Fetch the live theme and its public files as a ZIP
#[utoipa::path(tag = "Themes", params(TemplatePath),
    responses((status = OK, description = "`theme.json` and the files", body = Binary, content_type = "application/zip"),
        (status = PARTIAL_CONTENT, description = "The part that `Range` asked for", body = Binary, content_type = "application/zip"),
        (status = NOT_MODIFIED, description = "It has not changed")))]
#[get("/{id}.zip")]
async fn get_theme_zip(
    services: Data<Services>,
    at: Path<TemplatePath>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let (version, who) =
        (services.delivery.live(at.id).await?, || who(&request, &services.settings));
    let archives = &services.delivery.archives;
    let zip = archives.get(version, &who).await?;
    let offer = Offer {
        sha256: zip.key.sha256,
        size: zip.size,
        content_type: "application/zip",
        name: &format!("{}.zip", at.id),
        cache_control: REVALIDATE,
    };
    let open = |range| archives.open((version, zip), range, &who);
    download::send(&request, &services, HttpResponse::Ok(), offer, open).await
}

async fn rendered(
    services: &Services,
    id: TemplateId,
    format: Format,
    request: &HttpRequest,
) -> Result<HttpResponse> {
    let who = || who(request, &services.settings);
    let load =
        || services.delivery.theme(id, format, asset_origin(request, &services.settings), &who);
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
    response.content_type(HeaderValue::from_static(match format {
        Format::Json => "application/json",
        Format::Css => "text/css; charset=utf-8",
    }));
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

/// A script that sets `If-None-Match` itself makes the browser ask first.
async fn preflight() -> HttpResponse {
    HttpResponse::NoContent()
        .insert_header((header::ALLOW, "GET, HEAD, OPTIONS"))
        .insert_header((header::ACCESS_CONTROL_ALLOW_HEADERS, "*"))
        .insert_header((header::ACCESS_CONTROL_MAX_AGE, "86400"))
        .finish()
}
