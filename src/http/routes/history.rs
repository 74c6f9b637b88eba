//! Revisions, differences, restore and undo.

use actix_web::web::{Data, Json, Path, Query};
use actix_web::{HttpRequest, HttpResponse, get, post};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use super::params::TemplatePath;
use crate::editing::Edited;
use crate::http::Services;
use crate::http::auth::{AsEditor, AsViewer};
use crate::http::edited::answer;
use crate::http::write::{self, BaseQuery, HoldTokenHeader, IdempotencyKey, IfMatch};
use crate::model::{Base, Page, PageRequest, Result, RevisionEntry, TemplateId};
use crate::templates::{Diff, HistoryFilter, Templates};

pub(super) fn configure(api: &mut ServiceConfig) {
    api.service(list_revisions)
        .service(get_revision)
        .service(get_diff)
        .service(restore_revision)
        .service(undo_revision);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct RevisionPath {
    /// The template's id, or its slug.
    #[param(value_type = String)]
    id: TemplateId,
    revision: i64,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Between {
    /// The revision before `to`, unless given.
    from: Option<i64>,
    /// The current revision, unless given.
    to: Option<i64>,
}

/// List revisions, newest first
#[utoipa::path(tag = "History", security(("token" = ["viewer"])), params(TemplatePath, HistoryFilter, PageRequest),
    responses((status = OK, description = "Revisions. A page may be short, or with a filter empty. Only a null `next_cursor` means the end.", body = Page<RevisionEntry>)))]
#[get("/templates/{id}/revisions")]
async fn list_revisions(
    caller: AsViewer,
    services: Data<Services>,
    at: Path<TemplatePath>,
    filter: Query<HistoryFilter>,
    page: Query<PageRequest>,
) -> Result<Json<Page<RevisionEntry>>> {
    let Templates { history, gate, .. } = &services.templates;
    let mut page = history.list(at.id, filter.into_inner(), page.window()?).await?;
    gate.hide_parents(&caller, &mut page.items).await?;
    Ok(Json(page))
}

/// Read one revision's entry
#[utoipa::path(tag = "History", security(("token" = ["viewer"])), params(RevisionPath),
    responses((status = OK, description = "The entry, as in the list", body = RevisionEntry)))]
#[get("/templates/{id}/revisions/{revision}")]
async fn get_revision(
    caller: AsViewer,
    services: Data<Services>,
    at: Path<RevisionPath>,
) -> Result<Json<RevisionEntry>> {
    let Templates { history, gate, .. } = &services.templates;
    history.resolve(at.id, None).await?;
    let mut entry = history.entry(at.id, at.revision).await?;
    gate.hide_parents(&caller, std::slice::from_mut(&mut entry)).await?;
    Ok(Json(entry))
}

/// Compare two revisions
#[utoipa::path(tag = "History", security(("token" = ["viewer"])), params(TemplatePath, Between),
    responses((status = OK, description = "What differs in the config, the files and the name", body = Diff)))]
#[get("/templates/{id}/diff")]
async fn get_diff(
    _: AsViewer,
    services: Data<Services>,
    at: Path<TemplatePath>,
    query: Query<Between>,
) -> Result<Json<Diff>> {
    Ok(Json(services.templates.history.diff(at.id, query.from, query.to).await?))
}

/// Write the config and files of an earlier revision
///
/// It is merged like a `PUT`.
#[utoipa::path(tag = "History", security(("token" = ["editor"])),
    params(RevisionPath, BaseQuery, IfMatch, HoldTokenHeader, IdempotencyKey),
    responses((status = OK, description = "The new revision", body = Edited)))]
#[post("/templates/{id}/revisions/{revision}/restore")]
async fn restore_revision(
    caller: AsEditor,
    services: Data<Services>,
    at: Path<RevisionPath>,
    query: Query<BaseQuery>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let writer =
        write::writer((&services.store, at.id), &request, &caller, query.base, &[]).await?;
    answer(&services, (at.id, writer.key), services.commands().restore(at.id, at.revision, writer))
        .await
}

/// Take back what one revision changed
///
/// Later edits stay, or conflict.
#[utoipa::path(tag = "History", security(("token" = ["editor"])), params(RevisionPath, HoldTokenHeader, IdempotencyKey),
    responses((status = OK, description = "The new revision", body = Edited)))]
#[post("/templates/{id}/revisions/{revision}/undo")]
async fn undo_revision(
    caller: AsEditor,
    services: Data<Services>,
    at: Path<RevisionPath>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let writer = write::writer_on(Base::Merge(at.revision), &request, &caller, &[])?;
    answer(&services, (at.id, writer.key), services.commands().undo(at.id, at.revision, writer))
        .await
}
