//! Publishing, scheduling and withdrawing, and the checks before it.

use actix_web::web::{Data, Json, Path, Query};
use actix_web::{HttpResponse, delete, get, post};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use super::params::{RevisionQuery, TemplatePath};
use crate::http::Services;
use crate::http::auth::{AsPublisher, AsViewer};
use crate::http::body::Body;
use crate::model::{Page, PageRequest, Release, ReleaseId, Result, TemplateId};
use crate::releases::{Checks, Publish};

pub(super) fn configure(api: &mut ServiceConfig) {
    api.service(publish).service(list_releases).service(end_release).service(get_checks);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct ReleasePath {
    /// The template's id.
    id: TemplateId,
    release: ReleaseId,
}

/// Publish a revision, now or later
///
/// Rolling back is publishing an older revision.
#[utoipa::path(tag = "Publishing", security(("token" = ["publisher"])), params(TemplatePath), request_body = Publish,
    responses((status = CREATED, description = "The release", body = Release)))]
#[post("/templates/{id}/releases")]
async fn publish(
    caller: AsPublisher,
    services: Data<Services>,
    at: Path<TemplatePath>,
    body: Body,
) -> Result<HttpResponse> {
    let release = services.releases.publish(at.id, body.fields().await?, &caller).await?;
    Ok(HttpResponse::Created().json(release))
}

/// List releases, newest first
#[utoipa::path(tag = "Publishing", security(("token" = ["viewer"])), params(TemplatePath, PageRequest),
    responses((status = OK, description = "The releases", body = Page<Release>)))]
#[get("/templates/{id}/releases")]
async fn list_releases(
    _: AsViewer,
    services: Data<Services>,
    at: Path<TemplatePath>,
    page: Query<PageRequest>,
) -> Result<Json<Page<Release>>> {
    services.releases.list(at.id, &page).await.map(Json)
}

/// Cancel or withdraw a release
///
/// Withdrawing the live one leaves nothing public or scheduled.
#[utoipa::path(tag = "Publishing", security(("token" = ["publisher"])), params(ReleasePath),
    responses((status = NO_CONTENT, description = "The release has ended")))]
#[delete("/templates/{id}/releases/{release}")]
async fn end_release(
    caller: AsPublisher,
    services: Data<Services>,
    at: Path<ReleasePath>,
) -> Result<HttpResponse> {
    services.releases.end(at.id, at.release, &caller).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Check a revision before publishing it
///
/// The findings advise; they do not block.
#[utoipa::path(tag = "Publishing", security(("token" = ["viewer"])), params(TemplatePath, RevisionQuery),
    responses((status = OK, description = "Low contrast, heavy files and unused files", body = Checks)))]
#[get("/templates/{id}/checks")]
async fn get_checks(
    _: AsViewer,
    services: Data<Services>,
    at: Path<TemplatePath>,
    query: Query<RevisionQuery>,
) -> Result<Json<Checks>> {
    services.releases.checks(at.id, query.revision).await.map(Json)
}
