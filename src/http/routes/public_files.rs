//! The files of published themes.

use actix_web::http::header::{self, ContentEncoding, HeaderValue};
use actix_web::web::{Data, Path, Query};
use actix_web::{HttpRequest, HttpResponse, get};
use serde::Deserialize;
use utoipa::IntoParams;

use crate::assets::derived::has_gzip;
use crate::delivery::{self, asset_url, image_name};
use crate::http::Services;
use crate::http::download::{self, Binary, Offer};
use crate::http::origin::asset_origin;
use crate::http::rendition::WidthQuery;
use crate::model::{Asset, AssetPath, Result, Sha256, TemplateId};

const FOR_GOOD: &str = "public, max-age=31536000, immutable";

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

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct PublicImage {
    /// Of the bytes that were uploaded.
    sha256: Sha256,
    /// Such as `png`.
    extension: String,
}

/// Fetch a published image
///
/// It has no location, camera or author metadata.
#[utoipa::path(tag = "Themes", params(PublicImage, WidthQuery),
    responses((status = OK, description = "The image, which never changes", body = Binary, content_type = "image/*"),
        (status = PARTIAL_CONTENT, description = "The part that `Range` asked for", body = Binary, content_type = "image/*"),
        (status = NOT_MODIFIED, description = "It has not changed")))]
#[get("/{sha256:[^/.]+}.{extension}")]
pub(super) async fn get_image(
    services: Data<Services>,
    at: Path<PublicImage>,
    width: Query<WidthQuery>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let asset = services.delivery.files.image(at.sha256).await?;
    // Not the template's name for it, since the URL is every template's.
    let name = image_name(&asset)
        .filter(|name| name.rsplit('.').next() == Some(&at.extension))
        .ok_or(delivery::Error::NoFile)?;
    send(&request, &services, &asset, &name, *width).await
}

/// Fetch a published file
#[utoipa::path(tag = "Themes", params(PublicFile, WidthQuery),
    responses((status = OK, description = "The file, which never changes", body = Binary, content_type = "*/*"),
        (status = PARTIAL_CONTENT, description = "The part that `Range` asked for", body = Binary, content_type = "*/*"),
        (status = FOUND, description = "The link was relative to a folder, or to another file such as a Lottie animation"),
        (status = NOT_MODIFIED, description = "It has not changed")))]
#[get("/{id}/files/{sha256}/{path:.+}")]
pub(super) async fn get_theme_file(
    services: Data<Services>,
    at: Path<PublicFile>,
    width: Query<WidthQuery>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let PublicFile { id, sha256, path } = at.into_inner();
    let asset = services.delivery.files.file(id, sha256, path).await?;
    if asset.sha256 != sha256 {
        let url = asset_url(&asset_origin(&request, &services.settings), id, &asset);
        let query = width.w.map(|width| format!("?w={}", width.pixels())).unwrap_or_default();
        return Ok(HttpResponse::Found().insert_header((header::LOCATION, url + &query)).finish());
    }
    send(&request, &services, &asset, asset.path.file_name(), *width).await
}

async fn send(
    request: &HttpRequest,
    services: &Services,
    asset: &Asset,
    name: &str,
    width: WidthQuery,
) -> Result<HttpResponse> {
    if let Some(rendition) = width.send(request, services, (asset, name), FOR_GOOD).await? {
        return Ok(rendition);
    }
    let (bytes, mut response) = (&services.delivery.bytes, HttpResponse::Ok());
    // A range is of the plain bytes, which is what a client that resumes a download has kept.
    let is_gzipped = has_gzip(asset)
        && !request.headers().contains_key(header::RANGE)
        && download::takes_gzip(request);
    if has_gzip(asset) {
        response.insert_header((header::VARY, HeaderValue::from_static("Accept-Encoding")));
    }
    if is_gzipped {
        response.insert_header(ContentEncoding::Gzip);
    }
    let form = bytes.form(asset, is_gzipped).await?;
    let (sha256, size, content_type) = (form.sha256, form.size, &asset.content_type);
    let offer = Offer { sha256, size, content_type, name, cache_control: FOR_GOOD };
    download::send(request, services, response, offer, |range| bytes.open(asset, form, range)).await
}
