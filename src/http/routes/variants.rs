//! Updating a parent's variants, resetting one, and giving a template a parent.

use actix_web::web::{Data, Json, Path, Query};
use actix_web::{HttpRequest, HttpResponse, post, put};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use super::params::TemplatePath;
use crate::accounts::{Action, visible};
use crate::editing::{ConfigEdit, Edit, Edited, Origin, Outcome, UpdatedVariant, Writers};
use crate::http::Services;
use crate::http::auth::{AsAnyEditor, AsEditor};
use crate::http::body::{Body, THE_BODY};
use crate::http::edited::answer;
use crate::http::idempotency::once_or;
use crate::http::write::{self, BaseQuery, HoldTokenHeader, IdempotencyKey, IfMatch};
use crate::model::{ParentRevision, Result, Revision, TemplateRef, json};
use crate::variants::Variants;

pub(super) fn configure(api: &mut ServiceConfig) {
    api.service(update_variants).service(reset_variant).service(set_parent);
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct UpdateVariants {
    /// Of the parent.
    #[schema(value_type = i64)]
    revision: Revision,
    /// Only says what would happen.
    dry_run: Option<bool>,
}

#[derive(Serialize, ToSchema)]
struct UpdatedVariants {
    items: Vec<UpdatedVariant>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct ResetVariant {
    /// JSON Pointers to fields or sections, and the paths of files or folders.
    #[schema(min_items = 1)]
    paths: Vec<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct SetParent {
    /// Its id or slug, or null for none.
    #[serde(deserialize_with = "Option::deserialize")]
    #[schema(required, value_type = Option<String>)]
    parent: Option<TemplateRef>,
}

/// Bring every variant up to a revision of this template, all or none
///
/// Each keeps what is its own. It needs `viewer` on this template, and leaves out the variants that you cannot edit. A refusal names the variant at fault in `template`. `Hold-Token` may list several tokens.
#[utoipa::path(tag = "Variants", security(("token" = ["editor"])), request_body = UpdateVariants,
    params(TemplatePath, HoldTokenHeader, IdempotencyKey),
    responses((status = OK, description = "Each variant outside the trash that you can edit, newest first", body = UpdatedVariants)))]
#[post("/templates/{id}/variants/update")]
async fn update_variants(
    caller: AsAnyEditor,
    services: Data<Services>,
    at: Path<TemplatePath>,
    request: HttpRequest,
    body: Body,
) -> Result<Json<UpdatedVariants>> {
    services.templates.gate.admit(&caller, Action::Read, at.id).await?;
    let (UpdateVariants { revision, dry_run }, key) =
        write::keyed_fields(&request, &caller, body).await?;
    let is_dry_run = dry_run.unwrap_or(false);
    let (holds, key) = (write::hold_tokens(&request)?, key.filter(|_| !is_dry_run));
    let (variants, to) = (services.variants(), ParentRevision { id: at.id, revision });
    let writers = Writers { author: caller.actor(), holds, key };
    let update = variants.update(to, is_dry_run, &caller, writers);
    let again = async |outcome: Outcome| {
        let mut shown = Vec::new();
        for variant in outcome.into_variants() {
            if services.templates.gate.shows(&caller, variant.template).await? {
                shown.push(variant);
            }
        }
        Ok(shown)
    };
    Ok(Json(UpdatedVariants { items: once_or(&services.store, key, update, again).await? }))
}

/// Have fields and files of a variant follow its parent again
///
/// They take the values of the parent's revision that the variant follows. One that somebody has changed since `base` is a conflict.
#[utoipa::path(tag = "Variants", security(("token" = ["editor"])), request_body = ResetVariant,
    params(TemplatePath, BaseQuery, IfMatch, HoldTokenHeader, IdempotencyKey),
    responses((status = OK, description = "The edit is durable", body = Edited)))]
#[post("/templates/{id}/reset")]
async fn reset_variant(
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
    let limits = services.templates.limits;
    let ResetVariant { paths } =
        limits.read_with(THE_BODY, body.clone(), |sent| json::shaped(THE_BODY, sent)).await?;
    let (key, edit) = (writer.key, Variants::reset(at.id, paths, writer, visible(&caller))?);
    answer(&services, (at.id, key), services.editor.submit(edit)).await
}

/// Make a template a variant, or detach it
///
/// No value changes. Whatever differs from the parent's latest revision becomes its own.
#[utoipa::path(tag = "Variants", security(("token" = ["editor"])), request_body = SetParent,
    params(TemplatePath, BaseQuery, IfMatch, HoldTokenHeader, IdempotencyKey),
    responses((status = OK, description = "The edit is durable", body = Edited)))]
#[put("/templates/{id}/parent")]
async fn set_parent(
    caller: AsEditor,
    services: Data<Services>,
    at: Path<TemplatePath>,
    query: Query<BaseQuery>,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let (SetParent { parent }, sent) = body.fields_and_bytes().await?;
    let writer =
        write::writer((&services.store, at.id), &request, &caller, query.base, &sent).await?;
    let origin = Origin::SetParent(services.templates.gate.find_if_given(&caller, parent).await?);
    let (key, edit) = (writer.key, Edit::new(at.id, writer, origin, ConfigEdit::Keep));
    let edit = Edit { visible: visible(&caller), ..edit };
    answer(&services, (at.id, key), services.editor.submit(edit)).await
}
