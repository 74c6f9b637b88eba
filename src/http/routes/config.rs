//! Reading and editing a template's config.

use actix_web::http::header::{self, HeaderName, HeaderValue};
use actix_web::web::{Data, Json, Path, Query};
use actix_web::{HttpRequest, HttpResponse, get, patch, post, put};
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use super::params::{RevisionQuery, TemplatePath};
use crate::editing::{ConfigEdit, Edit, Edited, EditedTemplate, Origin, SeveralEdits};
use crate::http::Services;
use crate::http::auth::{AsEditor, AsViewer};
use crate::http::body::{Body, THE_BODY};
use crate::http::download::not_modified;
use crate::http::etag::is_unchanged;
use crate::http::write::{self, BaseQuery, HoldTokenHeader, IdempotencyKey, IfMatch};
use crate::merge::Patch;
use crate::model::{Code, Config, Result, Revision, json};

pub(super) fn configure(api: &mut ServiceConfig) {
    api.service(patch_config).service(get_config).service(put_config).service(edit_several);
}

/// Describes an RFC 6902 operation in the OpenAPI document.
#[derive(ToSchema)]
#[allow(dead_code, reason = "only its schema is used")]
struct PatchOperation {
    #[schema(pattern = "^(add|remove|replace|move|copy|test)$")]
    op: String,
    path: String,
    #[schema(nullable = false)]
    from: Option<String>,
    value: Option<Value>,
}

#[derive(Serialize, ToSchema)]
struct EditedTemplates {
    items: Vec<EditedTemplate>,
}

pub(super) fn etag(revision: Revision) -> (HeaderName, String) {
    (header::ETAG, format!("\"{revision}\""))
}

pub(super) fn answer(edited: Edited) -> HttpResponse {
    HttpResponse::Ok()
        .insert_header(etag(edited.revision))
        .content_type(HeaderValue::from_static("application/json"))
        .body(edited.to_json())
}

/// Read the config, now or at a revision
#[utoipa::path(tag = "Editing", security(("token" = ["viewer"])), params(TemplatePath, RevisionQuery),
    responses((status = OK, description = "The bare config. The ETag is its revision.", body = Config),
        (status = NOT_MODIFIED, description = "`If-None-Match` names this revision")))]
#[get("/templates/{id}/config")]
async fn get_config(
    _: AsViewer,
    services: Data<Services>,
    at: Path<TemplatePath>,
    query: Query<RevisionQuery>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let (revision, config) = services.templates.history.config(at.id, query.revision).await?;
    let mut response = HttpResponse::Ok();
    response.insert_header(etag(revision));
    Ok(if is_unchanged(&request, etag(revision).1.as_bytes()) {
        not_modified(response)
    } else {
        response.json(config)
    })
}

/// Patch the config
///
/// With `base`, the patch is merged field by field with whatever came since. A field that the patch
/// sets, removes or tests, and that somebody else has changed, is a conflict, and nothing is written.
#[utoipa::path(tag = "Editing", security(("token" = ["editor"])),
    params(TemplatePath, BaseQuery, IfMatch, HoldTokenHeader, IdempotencyKey),
    request_body(content((Config = "application/merge-patch+json"), (Config = "application/json"), (Vec<PatchOperation> = "application/json-patch+json"))),
    responses((status = OK, description = "The edit is durable", body = Edited)))]
#[patch("/templates/{id}/config")]
async fn patch_config(
    caller: AsEditor,
    services: Data<Services>,
    at: Path<TemplatePath>,
    query: Query<BaseQuery>,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let body = body.config_sized().await?;
    let writer = write::writer(&request, &caller, query.base, &body)?;
    let patch = match write::is_json_patch(&request) {
        true => Patch::Steps(json::parse_as(THE_BODY, &body)?),
        false => match json::parse(THE_BODY, &body)? {
            object @ Value::Object(_) => Patch::Merge(object),
            _ => return Err(Code::MalformedBody.because(
                "A merge patch must be a JSON object. For a list of operations, send `Content-Type: application/json-patch+json`.",
            )),
        },
    };
    let edit = Edit::new(at.id, writer, Origin::Edit, ConfigEdit::Patch(patch));
    services.editor.submit(edit.weighing(body.len())).await.map(answer)
}

/// Save the whole config
///
/// With `base`, only what differs from that revision is written, so a stale form reverts nothing.
#[utoipa::path(tag = "Editing", security(("token" = ["editor"])), request_body = Config,
    params(TemplatePath, BaseQuery, IfMatch, HoldTokenHeader, IdempotencyKey),
    responses((status = OK, description = "The edit is durable", body = Edited)))]
#[put("/templates/{id}/config")]
async fn put_config(
    caller: AsEditor,
    services: Data<Services>,
    at: Path<TemplatePath>,
    query: Query<BaseQuery>,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let body = body.config_sized().await?;
    let writer = write::writer(&request, &caller, query.base, &body)?;
    let edit =
        Edit::new(at.id, writer, Origin::Edit, ConfigEdit::Replace(json::parse(THE_BODY, &body)?));
    services.editor.submit(edit.weighing(body.len())).await.map(answer)
}

/// Patch several templates, all or none
///
/// A refusal names the template at fault in `template`. `Hold-Token` may list several tokens.
#[utoipa::path(tag = "Editing", security(("token" = ["editor"])), request_body = SeveralEdits, params(HoldTokenHeader, IdempotencyKey),
    responses((status = OK, description = "Every edit is durable", body = EditedTemplates)))]
#[post("/edits")]
async fn edit_several(
    caller: AsEditor,
    services: Data<Services>,
    request: HttpRequest,
    body: Body,
) -> Result<Json<EditedTemplates>> {
    let body = body.config_sized().await?;
    let (holds, key) =
        (write::hold_tokens(&request)?, write::idempotency(&request, &caller, &body)?);
    let edits = json::parse_as(THE_BODY, &body)?;
    let items = services.editor.submit_several(edits, &caller, holds, key, body.len()).await?;
    Ok(Json(EditedTemplates { items }))
}
