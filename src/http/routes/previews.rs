//! Giving out, listing and revoking previews.

use actix_web::web::{Data, Json, Path, Query};
use actix_web::{HttpRequest, HttpResponse, delete, get, post};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use super::params::TemplatePath;
use crate::http::Services;
use crate::http::auth::AsPublisher;
use crate::http::body::Body;
use crate::http::idempotency::once;
use crate::http::origin::own_origin;
use crate::http::write::{IdempotencyKey, idempotency, keyed_fields};
use crate::model::{Page, PageRequest, Preview, PreviewId, Result, TemplateId, Timestamp};
use crate::releases::NewPreview;

pub(super) fn configure(api: &mut ServiceConfig) {
    api.service(create_preview).service(list_previews).service(revoke_preview);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct PreviewPath {
    /// The template's id, or its slug.
    #[param(value_type = String)]
    id: TemplateId,
    preview: PreviewId,
}

#[derive(Serialize, ToSchema)]
struct PreviewLink {
    id: PreviewId,
    /// Whoever has it may fetch the theme. It takes `.css`, `.tokens.json` and `.zip`.
    url: String,
    revision: i64,
    author: String,
    /// The user's or token's id.
    #[schema(required)]
    author_id: Option<Uuid>,
    created_at: Timestamp,
    expires_at: Timestamp,
}

impl PreviewLink {
    fn new(preview: Preview, origin: &str) -> Self {
        let Preview { id, key, revision, author, author_id, created_at, expires_at, .. } = preview;
        Self { id, url: key.url(origin), revision, author, author_id, created_at, expires_at }
    }
}

/// Make an unguessable address that serves a revision without publishing it
#[utoipa::path(tag = "Previews", security(("token" = ["publisher"])), params(TemplatePath, IdempotencyKey), request_body = NewPreview,
    responses((status = CREATED, description = "The preview", body = PreviewLink)))]
#[post("/templates/{id}/previews")]
async fn create_preview(
    caller: AsPublisher,
    services: Data<Services>,
    at: Path<TemplatePath>,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let ((fields, key), actor) = (keyed_fields(&request, &caller, body).await?, caller.actor());
    let attempt = services.releases.previews.create(at.id, fields, &actor, key);
    let preview = once(&services.store, key, attempt).await?;
    Ok(HttpResponse::Created()
        .json(PreviewLink::new(preview, &own_origin(&request, &services.settings))))
}

/// List the previews that work, newest first
#[utoipa::path(tag = "Previews", security(("token" = ["publisher"])), params(TemplatePath, PageRequest),
    responses((status = OK, description = "The previews", body = Page<PreviewLink>)))]
#[get("/templates/{id}/previews")]
async fn list_previews(
    _: AsPublisher,
    services: Data<Services>,
    at: Path<TemplatePath>,
    page: Query<PageRequest>,
    request: HttpRequest,
) -> Result<Json<Page<PreviewLink>>> {
    let Page { items, next_cursor } =
        services.releases.previews.list(at.id, page.window()?).await?;
    let origin = own_origin(&request, &services.settings);
    let items = items.into_iter().map(|preview| PreviewLink::new(preview, &origin)).collect();
    Ok(Json(Page { items, next_cursor }))
}

/// Revoke a preview
#[utoipa::path(tag = "Previews", security(("token" = ["publisher"])), params(PreviewPath, IdempotencyKey),
    responses((status = NO_CONTENT, description = "Within a second, no node serves it")))]
#[delete("/templates/{id}/previews/{preview}")]
async fn revoke_preview(
    caller: AsPublisher,
    services: Data<Services>,
    at: Path<PreviewPath>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let (key, actor) = (idempotency(&request, &caller, &[])?, caller.actor());
    let attempt = services.releases.previews.revoke((at.id, at.preview), &actor, key);
    once(&services.store, key, attempt).await?;
    Ok(HttpResponse::NoContent().finish())
}
