//! Reading and editing a template's config.

use actix_web::web::{Data, Json, Path, Query};
use actix_web::{HttpRequest, HttpResponse, get, patch, post, put};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use super::params::{RevisionQuery, TemplatePath};
use crate::accounts::Action;
use crate::editing::{
    ConfigEdit, Edit, Edited, EditedTemplate, Origin, Outcome, TemplatePatch, Writers,
};
use crate::http::Services;
use crate::http::auth::{AsAnyEditor, AsEditor, AsViewer};
use crate::http::body::{Body, THE_BODY};
use crate::http::download::not_modified;
use crate::http::edited::{answer, etag};
use crate::http::etag::is_unchanged;
use crate::http::idempotency::once_or;
use crate::http::write::{self, BaseQuery, HoldTokenHeader, IdempotencyKey, IfMatch};
use crate::merge::{Json as Text, Patch};
use crate::model::{Caller, Code, Config, Result, Revision, TemplateRef, json};

const MAX_TEMPLATES: usize = 100;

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

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SeveralEdits {
    #[schema(min_items = 1, max_items = 100)]
    edits: Vec<PatchOfOne>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = TemplatePatch)]
struct PatchOfOne {
    /// Its id, or its slug.
    #[schema(value_type = String)]
    template: TemplateRef,
    #[schema(value_type = i64, required)]
    base: Option<Revision>,
    /// An RFC 7396 merge patch.
    #[schema(value_type = Config)]
    patch: Text,
}

#[derive(Serialize, ToSchema)]
struct EditedTemplates {
    items: Vec<EditedTemplate>,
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
    let writer =
        write::writer((&services.store, at.id), &request, &caller, query.base, &body).await?;
    let is_steps = write::is_json_patch(&request);
    let patch = services
        .templates
        .limits
        .read_with(THE_BODY, body.clone(), move |patch| as_edit(patch, is_steps))
        .await?;
    let (key, edit) = (writer.key, Edit::new(at.id, writer, Origin::Edit, patch));
    answer(&services, (at.id, key), services.editor.submit(edit)).await
}

fn as_edit(patch: Value, is_steps: bool) -> Result<ConfigEdit> {
    let text = Config::from_value(&patch);
    match patch {
        _ if is_steps => match Patch::steps(patch) {
            Ok(_) => Ok(ConfigEdit::Steps(text)),
            Err(error) => Err(json::wrong_shape(THE_BODY, error)),
        },
        Value::Object(_) => Ok(ConfigEdit::Merge(text)),
        _ => Err(Code::MalformedBody.because(
            "A merge patch must be a JSON object. For a list of operations, send `Content-Type: application/json-patch+json`.",
        )),
    }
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
    let writer =
        write::writer((&services.store, at.id), &request, &caller, query.base, &body).await?;
    let config = services.templates.limits.read(THE_BODY, body.clone()).await?;
    let (key, edit) =
        (writer.key, Edit::new(at.id, writer, Origin::Edit, ConfigEdit::Replace(config)));
    answer(&services, (at.id, key), services.editor.submit(edit)).await
}

/// Patch several templates, all or none
///
/// A refusal names the template at fault in `template`. `Hold-Token` may list several tokens.
#[utoipa::path(tag = "Editing", security(("token" = ["editor"])), request_body = SeveralEdits, params(HoldTokenHeader, IdempotencyKey),
    responses((status = OK, description = "Every edit is durable", body = EditedTemplates)))]
#[post("/edits")]
async fn edit_several(
    caller: AsAnyEditor,
    services: Data<Services>,
    request: HttpRequest,
    body: Body,
) -> Result<Json<EditedTemplates>> {
    let body = body.config_sized().await?;
    let (holds, key) =
        (write::hold_tokens(&request)?, write::idempotency(&request, &caller, &body)?);
    let read = services
        .templates
        .limits
        .read_with(THE_BODY, body.clone(), |edits| json::shaped(THE_BODY, edits));
    let patches = patches(read.await?, &caller, &services).await?;
    let edit =
        services.editor.submit_several(patches, Writers { author: caller.actor(), holds, key });
    let again = async |outcome: Outcome| Ok(outcome.into_templates());
    Ok(Json(EditedTemplates { items: once_or(&services.store, key, edit, again).await? }))
}

async fn patches(
    SeveralEdits { edits }: SeveralEdits,
    caller: &Caller,
    services: &Services,
) -> Result<Vec<TemplatePatch>> {
    if edits.is_empty() {
        return Err(Code::InvalidRequest.because("`edits` is empty. Name at least one template."));
    }
    if edits.len() > MAX_TEMPLATES {
        return Err(Code::TooLarge.because(format!(
            "`edits` is over its limit of {MAX_TEMPLATES} templates. Split it."
        )));
    }
    let mut patches = Vec::new();
    for PatchOfOne { template, base, patch } in edits {
        let template = services.templates.gate.find(caller, Action::Edit, template, base).await?;
        let base = base.ok_or_else(|| {
            Code::BaseRequired.because(format!(
                "The edit to template {template} has no `base`. Give the revision that you read."
            ))
        })?;
        patches.push(TemplatePatch { template, base, patch: patch.into() });
    }
    Ok(patches)
}
