//! The files of published themes.

use actix_web::web::{Data, Path, Query};
use actix_web::{HttpRequest, HttpResponse, get};
use serde::Deserialize;
use utoipa::IntoParams;

use super::theme_answers;
use crate::http::Services;
use crate::http::download::Binary;
use crate::http::origin::asset_origin;
use crate::http::rendition::WidthQuery;
use crate::model::{AssetPath, Result, Sha256, TemplateId};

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
    theme_answers::image(&request, &services, (&asset, &at.extension), *width).await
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
    let origin = || asset_origin(&request, &services.settings);
    theme_answers::file(&request, &services, &asset, (origin, id, sha256), *width).await
}
