//! What a preview's address serves. Whoever has it may fetch, from any origin.

use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::header::{self, HeaderName, HeaderValue};
use actix_web::middleware::{Next, from_fn};
use actix_web::web::{Data, Path, Query};
use actix_web::{HttpRequest, HttpResponse, get};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::scope;
use utoipa_actix_web::service_config::ServiceConfig;

use super::theme_answers;
use crate::delivery::{Address, Format, Theme};
use crate::http::download::Binary;
use crate::http::rendition::WidthQuery;
use crate::http::{Services, cors};
use crate::model::{AssetPath, PreviewKey, Result, Sha256, TemplateId};

pub(super) fn configure(app: &mut ServiceConfig) {
    let previews = scope("/previews")
        .service(get_preview)
        .service(get_preview_css)
        .service(get_preview_tokens)
        .service(get_preview_zip)
        .service(get_preview_image)
        .service(get_preview_file)
        .map(|routes| routes.service(cors::preflights(cors::READS)));
    app.service(previews.wrap(from_fn(keep_private)).wrap(cors::any_origin()));
}

/// A preview can be revoked, so no shared cache may keep an answer, and a browser asks each time.
async fn keep_private(
    request: ServiceRequest,
    next: Next<BoxBody>,
) -> Result<ServiceResponse, actix_web::Error> {
    let mut response = next.call(request).await?;
    for (name, value) in [
        (header::CACHE_CONTROL, "private, no-cache"),
        (header::REFERRER_POLICY, "no-referrer"),
        (HeaderName::from_static("x-robots-tag"), "noindex"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    Ok(response)
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct KeyPath {
    /// The end of a preview's `url`.
    #[param(value_type = String, pattern = "^[0-9a-f]{32}$")]
    key: PreviewKey,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct ImagePath {
    sha256: Sha256,
    extension: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct FilePath {
    id: TemplateId,
    sha256: Sha256,
    /// The file's path, slashes included.
    path: AssetPath,
}

/// Fetch a preview, as `/themes/{id}` would serve its revision
#[utoipa::path(tag = "Previews", params(KeyPath),
    responses((status = OK, description = "The theme", body = Theme),
        (status = NOT_MODIFIED, description = "It has not changed")))]
#[get("/{key:[^/.]+}")]
async fn get_preview(
    services: Data<Services>,
    at: Path<KeyPath>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    theme_answers::text(&request, &services, Address::Preview(at.key), Format::Json).await
}

/// Fetch a preview as CSS custom properties
#[utoipa::path(tag = "Previews", params(KeyPath),
    responses((status = OK, description = "The stylesheet", body = String, content_type = "text/css"),
        (status = NOT_MODIFIED, description = "It has not changed")))]
#[get("/{key}.css")]
async fn get_preview_css(
    services: Data<Services>,
    at: Path<KeyPath>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    theme_answers::text(&request, &services, Address::Preview(at.key), Format::Css).await
}

/// Fetch a preview in the Design Tokens format
#[utoipa::path(tag = "Previews", params(KeyPath),
    responses((status = OK, description = "Its colours, sizes and fonts", body = Object, content_type = "application/json"),
        (status = NOT_MODIFIED, description = "It has not changed")))]
#[get("/{key}.tokens.json")]
async fn get_preview_tokens(
    services: Data<Services>,
    at: Path<KeyPath>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    theme_answers::text(&request, &services, Address::Preview(at.key), Format::Tokens).await
}

/// Fetch a preview and its files as a ZIP
#[utoipa::path(tag = "Previews", params(KeyPath),
    responses((status = OK, description = "`theme.json` and the files", body = Binary, content_type = "application/zip"),
        (status = PARTIAL_CONTENT, description = "The part that `Range` asked for", body = Binary, content_type = "application/zip"),
        (status = NOT_MODIFIED, description = "It has not changed")))]
#[get("/{key}.zip")]
async fn get_preview_zip(
    services: Data<Services>,
    at: Path<KeyPath>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    theme_answers::zip(&request, &services, Address::Preview(at.key)).await
}

/// Fetch a preview's image
#[utoipa::path(tag = "Previews", params(KeyPath, ImagePath, WidthQuery),
    responses((status = OK, description = "The image, as it will be published", body = Binary, content_type = "image/*"),
        (status = PARTIAL_CONTENT, description = "The part that `Range` asked for", body = Binary, content_type = "image/*"),
        (status = NOT_MODIFIED, description = "It has not changed")))]
#[get("/{key}/files/{sha256:[^/.]+}.{extension}")]
async fn get_preview_image(
    services: Data<Services>,
    preview: Path<KeyPath>,
    at: Path<ImagePath>,
    width: Query<WidthQuery>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let image = services.delivery.previewed(preview.key).await?.image(at.sha256)?.clone();
    theme_answers::image(&request, &services, (&image, &at.extension), *width).await
}

/// Fetch a preview's file
#[utoipa::path(tag = "Previews", params(KeyPath, FilePath, WidthQuery),
    responses((status = OK, description = "The file, as it will be published", body = Binary, content_type = "*/*"),
        (status = PARTIAL_CONTENT, description = "The part that `Range` asked for", body = Binary, content_type = "*/*"),
        (status = FOUND, description = "The link was relative to a folder, or to another file such as a Lottie animation"),
        (status = NOT_MODIFIED, description = "It has not changed")))]
#[get("/{key}/themes/{id}/files/{sha256}/{path:.+}")]
async fn get_preview_file(
    services: Data<Services>,
    preview: Path<KeyPath>,
    at: Path<FilePath>,
    width: Query<WidthQuery>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let FilePath { id, sha256, path } = at.into_inner();
    let file = services.delivery.previewed(preview.key).await?.file(id, sha256, &path)?.clone();
    let origin = || theme_answers::file_origin(&request, &services, Address::Preview(preview.key));
    theme_answers::file(&request, &services, &file, (origin, id, sha256), *width).await
}
