//! Listing, downloading, deleting and exporting a template's files.

use actix_web::web::{Data, Json, Path, Query};
use actix_web::{HttpRequest, HttpResponse, delete, get};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use super::params::{RevisionQuery, TemplatePath};
use crate::editing::Edited;
use crate::http::Services;
use crate::http::auth::{AsEditor, AsViewer};
use crate::http::capacity::who;
use crate::http::download::{self, Binary, Reading};
use crate::http::edited::{answer, etag};
use crate::http::rendition::WidthQuery;
use crate::http::write::{self, BaseQuery, HoldTokenHeader, IdempotencyKey, IfMatch};
use crate::model::{Asset, AssetPath, ExportRecord, Page, PageRequest, Result, TemplateId};

pub(super) fn configure(api: &mut ServiceConfig) {
    api.service(download_asset).service(list_assets).service(delete_asset).service(export_template);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct FilePath {
    /// The template's id, or its slug.
    #[param(value_type = String)]
    id: TemplateId,
    /// The file's path, slashes included.
    path: AssetPath,
}

/// List the files, ordered by path
#[utoipa::path(tag = "Assets", security(("token" = ["viewer"])), params(TemplatePath, RevisionQuery, PageRequest),
    responses((status = OK, description = "The files", body = Page<Asset>)))]
#[get("/templates/{id}/assets")]
async fn list_assets(
    _: AsViewer,
    services: Data<Services>,
    at: Path<TemplatePath>,
    query: Query<RevisionQuery>,
    page: Query<PageRequest>,
) -> Result<Json<Page<Asset>>> {
    Ok(Json(services.templates.history.assets(at.id, query.revision, page.window()?).await?))
}

/// Download a file
#[utoipa::path(tag = "Assets", security(("token" = ["viewer"])), params(FilePath, RevisionQuery, WidthQuery),
    responses((status = OK, description = "The file. The ETag is its SHA-256.", body = Binary, content_type = "*/*"),
        (status = PARTIAL_CONTENT, description = "The part that `Range` asked for", body = Binary, content_type = "*/*"),
        (status = NOT_MODIFIED, description = "`If-None-Match` names this content")))]
#[get("/templates/{id}/assets/{path:.+}")]
async fn download_asset(
    _: AsViewer,
    services: Data<Services>,
    at: Path<FilePath>,
    query: Query<RevisionQuery>,
    width: Query<WidthQuery>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let asset = services.templates.history.asset(at.id, query.revision, &at.path).await?;
    let caching = if query.revision.is_some() {
        "private, max-age=31536000, immutable"
    } else {
        "private, no-cache"
    };
    match width.send(&request, &services, (&asset, asset.path.file_name()), caching).await? {
        Some(rendition) => Ok(rendition),
        None => download::file(&request, &services, &asset, caching, Reading::FromTheStore).await,
    }
}

/// Remove a file that the config does not name
///
/// Earlier revisions keep it.
#[utoipa::path(tag = "Assets", security(("token" = ["editor"])), params(FilePath, BaseQuery, IfMatch, HoldTokenHeader, IdempotencyKey),
    responses((status = OK, description = "The new revision", body = Edited)))]
#[delete("/templates/{id}/assets/{path:.+}")]
async fn delete_asset(
    caller: AsEditor,
    services: Data<Services>,
    at: Path<FilePath>,
    query: Query<BaseQuery>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let writer =
        write::writer((&services.store, at.id), &request, &caller, query.base, &[]).await?;
    answer(
        &services,
        (at.id, writer.key),
        services.commands().delete_asset(at.id, at.path.clone(), writer),
    )
    .await
}

/// Download the config and the files as a ZIP
///
/// It uploads back to the same thing. Uploaded to this template, it is merged against this revision.
#[utoipa::path(tag = "Assets", security(("token" = ["viewer"])), params(TemplatePath, RevisionQuery),
    responses((status = OK, description = "The ZIP. The ETag is its revision.", body = Binary, content_type = "application/zip")))]
#[get("/templates/{id}/export")]
async fn export_template(
    _: AsViewer,
    services: Data<Services>,
    at: Path<TemplatePath>,
    query: Query<RevisionQuery>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let history = &services.templates.history;
    let revision = history.resolve(at.id, query.revision).await?;
    let name = history.state(at.id, revision).await?.name;
    let mut response = HttpResponse::Ok();
    response.insert_header(etag(revision));
    let version = services.delivery.versions.of(at.id, revision).await?;
    let who = || who(&request, &services.settings);
    let load = || services.delivery.bundle(version, &who);
    let (bundle, share) = download::in_turn(&request, &services, load, |it| it.zip_bytes()).await?;
    Ok(download::zip(
        response,
        &name,
        &bundle,
        Some(ExportRecord { template: at.id, revision }),
        share,
    ))
}
