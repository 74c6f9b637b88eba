//! Creating, finding, renaming and trashing templates.

use actix_web::http::header;
use actix_web::web::{Data, Json, Path, Query};
use actix_web::{HttpRequest, HttpResponse, delete, get, patch, post};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use super::config::{answer, etag};
use super::params::TemplatePath;
use crate::editing::Edited;
use crate::http::Services;
use crate::http::auth::{AsEditor, AsPublisher, AsViewer};
use crate::http::body::{Body, THE_BODY};
use crate::http::write::{self, BaseQuery, HoldTokenHeader, IdempotencyKey, IfMatch};
use crate::model::{Page, PageRequest, Result, TemplateSummary, json};
use crate::templates::{CreateTemplate, Template};
use crate::theme::{Starter, starters};

pub(super) fn configure(api: &mut ServiceConfig) {
    api.service(get_template)
        .service(list_templates)
        .service(create_template)
        .service(rename_template)
        .service(trash_template)
        .service(restore_template)
        .service(list_starters);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Search {
    /// Any part of the name, in any letter case.
    q: Option<String>,
    /// Lists the trash instead.
    trashed: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Rename {
    #[schema(min_length = 1)]
    name: String,
}

/// List and search templates, newest first
#[utoipa::path(tag = "Templates", security(("token" = ["viewer"])), params(Search, PageRequest),
    responses((status = OK, description = "Templates, without their configs", body = Page<TemplateSummary>)))]
#[get("/templates")]
async fn list_templates(
    _: AsViewer,
    services: Data<Services>,
    search: Query<Search>,
    page: Query<PageRequest>,
) -> Result<Json<Page<TemplateSummary>>> {
    let (name, trashed) =
        (search.q.as_deref().unwrap_or_default(), search.trashed.unwrap_or(false));
    services.templates.catalog.list(name, trashed, &page).await.map(Json)
}

/// Create or copy a template
#[utoipa::path(tag = "Templates", security(("token" = ["editor"])), params(IdempotencyKey), request_body = CreateTemplate,
    responses((status = CREATED, description = "The template at revision 1", body = Template)))]
#[post("/templates")]
async fn create_template(
    caller: AsEditor,
    services: Data<Services>,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let body = body.config_sized().await?;
    let key = write::idempotency(&request, &caller, &body)?;
    let template =
        services.templates.catalog.create(json::parse_as(THE_BODY, &body)?, &caller, key).await?;
    let location = format!("/api/v1/templates/{}", template.summary.id);
    Ok(HttpResponse::Created()
        .insert_header((header::LOCATION, location))
        .insert_header(etag(1))
        .json(template))
}

/// Read a template
#[utoipa::path(tag = "Templates", security(("token" = ["viewer"])), params(TemplatePath),
    responses((status = OK, description = "The template", body = Template)))]
#[get("/templates/{id}")]
async fn get_template(
    _: AsViewer,
    services: Data<Services>,
    at: Path<TemplatePath>,
) -> Result<HttpResponse> {
    let template = services.templates.catalog.get(at.id).await?;
    Ok(HttpResponse::Ok().insert_header(etag(template.summary.revision)).json(template))
}

/// Rename a template
#[utoipa::path(tag = "Templates", security(("token" = ["editor"])), request_body = Rename,
    params(TemplatePath, BaseQuery, IfMatch, HoldTokenHeader, IdempotencyKey),
    responses((status = OK, description = "The new revision", body = Edited)))]
#[patch("/templates/{id}")]
async fn rename_template(
    caller: AsEditor,
    services: Data<Services>,
    at: Path<TemplatePath>,
    query: Query<BaseQuery>,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let Rename { name } = body.fields().await?;
    let writer = write::writer(&request, &caller, query.base, name.as_bytes())?;
    services.editor.rename(at.id, &name, writer).await.map(answer)
}

/// Move a template to the trash
///
/// This ends its hold and its releases. A deletion cannot be merged, so `base` must be the current revision.
#[utoipa::path(tag = "Templates", security(("token" = ["publisher"])), params(TemplatePath, BaseQuery, IfMatch, HoldTokenHeader),
    responses((status = NO_CONTENT, description = "It is in the trash")))]
#[delete("/templates/{id}")]
async fn trash_template(
    caller: AsPublisher,
    services: Data<Services>,
    at: Path<TemplatePath>,
    query: Query<BaseQuery>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let (base, hold) = (write::base(&request, query.base)?, write::hold_token(&request)?);
    services.templates.catalog.trash(at.id, base, hold, &caller).await?;
    services.releases.changed(at.id);
    Ok(HttpResponse::NoContent().finish())
}

/// Bring a template back from the trash
///
/// It has its history and files, and is not published.
#[utoipa::path(tag = "Templates", security(("token" = ["publisher"])), params(TemplatePath),
    responses((status = OK, description = "The template", body = Template)))]
#[post("/templates/{id}/restore")]
async fn restore_template(
    caller: AsPublisher,
    services: Data<Services>,
    at: Path<TemplatePath>,
) -> Result<Json<Template>> {
    services.templates.catalog.untrash(at.id, &caller).await.map(Json)
}

/// List the starter themes
#[utoipa::path(tag = "Templates", security(("token" = ["viewer"])),
    responses((status = OK, description = "Every starter", body = Page<Starter>)))]
#[get("/starters")]
async fn list_starters(_: AsViewer) -> Result<Json<Page<Starter>>> {
    starters().map(Page::whole).map(Json)
}
