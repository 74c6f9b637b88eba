//! Published themes. These routes are open, to any origin.

use std::sync::Arc;

use actix_web::body::SizedStream;
use actix_web::http::header::{self, AcceptEncoding, ContentEncoding, Encoding, HeaderValue};
use actix_web::middleware::DefaultHeaders;
use actix_web::web::{self, Data, Path};
use actix_web::{HttpMessage, HttpRequest, HttpResponse, get, guard};
use futures_util::stream;
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::scope;
use utoipa_actix_web::service_config::ServiceConfig;

use super::params::TemplatePath;
use crate::delivery::{Bundle, Format, Rendered, Theme, asset_url};
use crate::http::Services;
use crate::http::capacity::{SMALL_ANSWER_BYTES, counted, holding, who};
use crate::http::download::{self, Binary, not_modified};
use crate::http::etag::is_unchanged;
use crate::http::origin::asset_origin;
use crate::model::{AssetPath, Problem, Result, Sha256, TemplateId};

/// Caches may keep it, and must ask each time whether it is still the live one.
const REVALIDATE: &str = "public, no-cache";

pub(super) fn configure(app: &mut ServiceConfig) {
    let to_any_origin = DefaultHeaders::new()
        .add((header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"))
        .add((header::ACCESS_CONTROL_EXPOSE_HEADERS, "ETag, Content-Range"));
    let preflights = web::resource("/{any:.*}").guard(guard::Options()).to(preflight);
    let themes = scope("/themes")
        .service(get_theme)
        .service(get_theme_css)
        .service(get_theme_zip)
        .service(get_theme_file);
    app.service(themes.map(|themes| themes.service(preflights)).wrap(to_any_origin));
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct PublicFile {
    /// The template's id, or its slug.
    #[param(value_type = String)]
    id: TemplateId,
    sha256: Sha256,
    /// The file's path, slashes included.
    path: AssetPath,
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

/// Fetch the live theme and its files as a ZIP
#[utoipa::path(tag = "Themes", params(TemplatePath),
    responses((status = OK, description = "`theme.json` and the files", body = Binary, content_type = "application/zip"),
        (status = NOT_MODIFIED, description = "It has not changed")))]
#[get("/{id}.zip")]
async fn get_theme_zip(
    services: Data<Services>,
    at: Path<TemplatePath>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let (version, who) =
        (services.delivery.live(at.id).await?, || who(&request, &services.settings));
    let has_it = |bundle: &Bundle| is_unchanged(&request, bundle.etag.as_bytes());
    let bytes = |bundle: &Arc<Bundle>| if has_it(bundle) { 0 } else { bundle.zip_bytes() };
    let load = || services.delivery.bundle(version, &who);
    let (bundle, share) = download::in_turn(&request, &services, load, bytes).await?;
    let mut response = HttpResponse::Ok();
    response
        .insert_header((header::ETAG, bundle.etag.as_str()))
        .insert_header((header::CACHE_CONTROL, REVALIDATE));
    if has_it(&bundle) {
        return Ok(not_modified(response));
    }
    Ok(download::zip(response, &at.id.to_string(), &bundle, None, share))
}

/// Fetch a published file
#[utoipa::path(tag = "Themes", params(PublicFile),
    responses((status = OK, description = "The file, which never changes", body = Binary, content_type = "*/*"),
        (status = PARTIAL_CONTENT, description = "The part that `Range` asked for", body = Binary, content_type = "*/*"),
        (status = FOUND, description = "The link was relative to another file, such as a Lottie animation"),
        (status = NOT_MODIFIED, description = "It has not changed")))]
#[get("/{id}/files/{sha256}/{path:.+}")]
async fn get_theme_file(
    services: Data<Services>,
    at: Path<PublicFile>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let PublicFile { id, sha256, path } = at.into_inner();
    let asset = services.delivery.public_file(id, sha256, path).await?;
    if asset.sha256 != sha256 {
        let url = asset_url(&asset_origin(&request, &services.settings), id, &asset);
        return Ok(HttpResponse::Found().insert_header((header::LOCATION, url)).finish());
    }
    download::file(&request, &services, &asset, "public, max-age=31536000, immutable").await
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
    let offered = [Encoding::gzip(), Encoding::identity()];
    let chosen = request
        .get_header::<AcceptEncoding>()
        .and_then(|accepted| accepted.negotiate(offered.iter()));
    let ready = match chosen == Some(Encoding::gzip()) {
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
