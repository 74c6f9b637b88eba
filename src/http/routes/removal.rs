//! Taking bytes down, and purging a template.

use actix_web::web::{Data, Json, Path};
use actix_web::{HttpRequest, HttpResponse, delete, get, post};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use super::params::TemplatePath;
use crate::accounts::{Action, Resource, authorize};
use crate::http::Services;
use crate::http::auth::{AsAdmin, AsViewer};
use crate::http::body::Body;
use crate::http::idempotency::once;
use crate::http::origin::public_origins;
use crate::http::write::{self, IdempotencyKey};
use crate::model::{Result, Sha256, single_line};
use crate::removal::{BlobReport, PublicUrls};

const LONGEST_REASON: usize = 1000;

pub(super) fn configure(api: &mut ServiceConfig) {
    api.service(get_blob).service(take_down_blob).service(purge_template);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct BlobPath {
    /// Of the bytes that were uploaded.
    sha256: Sha256,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct TakeDown {
    /// One line, which everybody with a global role can read.
    #[schema(min_length = 1, max_length = 1000)]
    reason: String,
}

/// Find where some bytes are, or were, used
#[utoipa::path(tag = "Assets", security(("token" = ["viewer"])), params(BlobPath),
    responses((status = OK, description = "Their uses in all templates and rooms, and their public URLs", body = BlobReport)))]
#[get("/blobs/{sha256}")]
async fn get_blob(
    caller: AsViewer,
    services: Data<Services>,
    at: Path<BlobPath>,
    request: HttpRequest,
) -> Result<Json<BlobReport>> {
    let origins = public_origins(&request, &services.settings);
    let may_see_rooms = authorize(&caller, Action::ReviewRooms, Resource::Deployment).is_ok();
    let keys = may_see_rooms.then_some(services.rooms.keys().await?);
    Ok(Json(services.takedowns.report(at.sha256, &origins, keys).await?))
}

/// Take bytes down, in every template and room, and for good
///
/// They are erased, their URLs answer 410, and uploading them is refused. A repeat is harmless.
#[utoipa::path(tag = "Assets", security(("token" = ["admin"])), params(BlobPath, IdempotencyKey), request_body = TakeDown,
    responses((status = OK, description = "No node serves them any more", body = PublicUrls)))]
#[delete("/blobs/{sha256}")]
async fn take_down_blob(
    caller: AsAdmin,
    services: Data<Services>,
    at: Path<BlobPath>,
    request: HttpRequest,
    body: Body,
) -> Result<Json<PublicUrls>> {
    let (TakeDown { reason }, key) = write::keyed_fields(&request, &caller, body).await?;
    let (takedowns, reason) =
        (&services.takedowns, single_line("reason", &reason, LONGEST_REASON)?);
    once(&services.store, key, takedowns.begin(at.sha256, reason, &caller.actor(), key)).await?;
    let origins = public_origins(&request, &services.settings);
    Ok(Json(takedowns.finish(at.sha256, &origins, services.rooms.keys().await?).await?))
}

/// Erase a template that is in the trash, for good
///
/// Its slug is free again, and so are the bytes that nothing else uses.
#[utoipa::path(tag = "Templates", security(("token" = ["admin"])), params(TemplatePath, IdempotencyKey),
    responses((status = NO_CONTENT, description = "It is gone")))]
#[post("/templates/{id}/purge")]
async fn purge_template(
    caller: AsAdmin,
    services: Data<Services>,
    at: Path<TemplatePath>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let (purges, key) = (&services.purges, write::idempotency(&request, &caller, &[])?);
    once(&services.store, key, purges.begin(at.id, &caller.actor(), key)).await?;
    purges.finish(at.id).await?;
    Ok(HttpResponse::NoContent().finish())
}
