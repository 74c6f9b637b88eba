//! Creating, finding, renaming and trashing templates.

use actix_web::http::header;
use actix_web::web::{Data, Json, Path, Query};
use actix_web::{HttpRequest, HttpResponse, delete, get, patch, post};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use super::params::TemplatePath;
use crate::accounts::{Action, Resource, authorize, visible};
use crate::editing::{ConfigEdit, Edit, Edited, Origin, Writer};
use crate::http::Services;
use crate::http::auth::{AsAnyEditor, AsAnyViewer, AsEditor, AsMember, AsPublisher, AsViewer};
use crate::http::body::{Body, THE_BODY};
use crate::http::edited::{answer, etag};
use crate::http::idempotency::{once, once_or};
use crate::http::write::{self, BaseQuery, HoldTokenHeader, IdempotencyKey, IfMatch};
use crate::merge::Json as Text;
use crate::model::{
    Code, CollectionName, Config, Page, PageRequest, Result, Slug, TemplateRef, TemplateStatus,
    TemplateSummary, json,
};
use crate::store::TemplateFilter;
use crate::templates::{Created, NewTemplate, Template};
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
    /// Only those in this collection.
    #[param(value_type = Option<String>)]
    collection: Option<CollectionName>,
    /// Only the variants of this template: its id, or its slug.
    #[param(value_type = Option<String>)]
    parent: Option<TemplateRef>,
    /// Only those that have a live release, that have a schedule, or that have neither.
    #[param(inline)]
    status: Option<TemplateStatus>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct CreateTemplate {
    #[schema(min_length = 1)]
    name: String,
    /// Stands for the id in every route. It is unique, and never changes.
    #[schema(value_type = Option<Slug>)]
    slug: Option<String>,
    /// `default` unless given, for a copy or a variant too.
    collection: Option<CollectionName>,
    /// `chat-room` unless given, or copied.
    schema: Option<String>,
    /// Empty unless given, copied, or taken from a starter.
    #[schema(value_type = Option<Config>)]
    config: Option<Text>,
    /// The id or slug of a template to copy, files included.
    #[schema(value_type = Option<String>)]
    from: Option<TemplateRef>,
    /// `light`, `dark` or `festive`.
    starter: Option<String>,
    /// The id or slug of a template to make a variant of. `config` is then a merge patch on its config.
    #[schema(value_type = Option<String>)]
    parent: Option<TemplateRef>,
    /// For `themekeep apply`: the config came from a folder, and is the base of the next apply.
    applied: Option<bool>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct Rename {
    #[schema(min_length = 1)]
    name: Option<String>,
    /// For a template that has none yet.
    #[schema(value_type = Option<Slug>)]
    slug: Option<String>,
}

/// List and search templates, newest first
#[utoipa::path(tag = "Templates", security(("token" = ["viewer"])), params(Search, PageRequest),
    responses((status = OK, description = "Templates, without their configs", body = Page<TemplateSummary>)))]
#[get("/templates")]
async fn list_templates(
    caller: AsAnyViewer,
    services: Data<Services>,
    Query(Search { q, trashed, collection, parent, status }): Query<Search>,
    page: Query<PageRequest>,
) -> Result<Json<Page<TemplateSummary>>> {
    let filter = TemplateFilter {
        visible: &caller.visible,
        collection,
        name_contains: q.as_deref().unwrap_or_default(),
        trashed: trashed.unwrap_or(false),
        parent: services.templates.gate.find_if_given(&caller, parent).await?,
        status,
    };
    Ok(Json(services.templates.catalog.list(filter, page.window()?).await?))
}

/// Create or copy a template, or make a variant
#[utoipa::path(tag = "Templates", security(("token" = ["editor"])), params(IdempotencyKey), request_body = CreateTemplate,
    responses((status = CREATED, description = "The new template", body = Template)))]
#[post("/templates")]
async fn create_template(
    caller: AsAnyEditor,
    services: Data<Services>,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let body = body.config_sized().await?;
    let key = write::idempotency(&request, &caller, &body)?;
    let (templates, creator) = (&services.templates, &services.templates.creator);
    let CreateTemplate { name, slug, collection, schema, config, from, starter, parent, applied } =
        templates
            .limits
            .read_with(THE_BODY, body.clone(), |sent| json::shaped(THE_BODY, sent))
            .await?;
    let (name, slug) = (templates.limits.name(&name)?, slug.map(Slug::try_from).transpose()?);
    let collection = collection.unwrap_or_default();
    authorize(&caller, Action::Edit, Resource::Collection(&collection))?;
    let from = templates.gate.find_if_given(&caller, from).await?;
    let parent = templates.gate.find_if_given(&caller, parent).await?;
    let (config, is_applied) = (config.map(Config::from), applied.unwrap_or(false));
    let new =
        NewTemplate { name, slug, collection, schema, config, from, starter, parent, is_applied };
    let again = async |first: Created| {
        templates.gate.admit(&caller, Action::Read, first.created).await?;
        creator.as_created(first).await
    };
    let template =
        once_or(&services.store, key, creator.create(new, caller.actor(), key), again).await?;
    let location = format!("/api/v1/templates/{}", template.summary.id);
    Ok(HttpResponse::Created()
        .insert_header((header::LOCATION, location))
        .insert_header(etag(template.summary.revision))
        .json(template))
}

/// Read a template
#[utoipa::path(tag = "Templates", security(("token" = ["viewer"])), params(TemplatePath),
    responses((status = OK, description = "The template", body = Template)))]
#[get("/templates/{id}")]
async fn get_template(
    caller: AsViewer,
    services: Data<Services>,
    at: Path<TemplatePath>,
) -> Result<HttpResponse> {
    let template = services.templates.catalog.get(at.id, &visible(&caller)).await?;
    Ok(HttpResponse::Ok().insert_header(etag(template.summary.revision)).json(template))
}

/// Rename a template, or give it a slug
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
    let Rename { name, slug } = body.fields().await?;
    if name.is_none() && slug.is_none() {
        return Err(
            Code::MalformedBody.because("The body has neither `name` nor `slug`. Give one.")
        );
    }
    // No name has a line break.
    let sent =
        name.iter().cloned().chain(slug.iter().map(|slug| format!("\n{slug}"))).collect::<String>();
    let writer =
        write::writer((&services.store, at.id), &request, &caller, query.base, sent.as_bytes())
            .await?;
    let name = name.map(|name| services.templates.limits.name(&name)).transpose()?;
    let (key, slug) = (writer.key, slug.map(Slug::try_from).transpose()?);
    if let Some(slug) = &slug {
        services.templates.catalog.prepare_for_slug(at.id, slug).await?;
    }
    let edit = Edit { name, slug, ..Edit::new(at.id, writer, Origin::Rename, ConfigEdit::Keep) };
    answer(&services, (at.id, key), services.editor.submit(edit)).await
}

/// Move a template to the trash
///
/// This ends its hold and its releases. A deletion cannot be merged, so `base` must be the current revision.
#[utoipa::path(tag = "Templates", security(("token" = ["publisher"])), params(TemplatePath, BaseQuery, IfMatch, HoldTokenHeader, IdempotencyKey),
    responses((status = NO_CONTENT, description = "It is in the trash")))]
#[delete("/templates/{id}")]
async fn trash_template(
    caller: AsPublisher,
    services: Data<Services>,
    at: Path<TemplatePath>,
    query: Query<BaseQuery>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let Writer { author, base, hold, key } =
        write::writer((&services.store, at.id), &request, &caller, query.base, &[]).await?;
    once(&services.store, key, services.templates.catalog.trash(at.id, (base, hold), &author, key))
        .await?;
    services.releases.changed(&[at.id]);
    Ok(HttpResponse::NoContent().finish())
}

/// Bring a template back from the trash
///
/// It has its history and files, and is not published.
#[utoipa::path(tag = "Templates", security(("token" = ["publisher"])), params(TemplatePath, IdempotencyKey),
    responses((status = OK, description = "The template", body = Template)))]
#[post("/templates/{id}/restore")]
async fn restore_template(
    caller: AsPublisher,
    services: Data<Services>,
    at: Path<TemplatePath>,
    request: HttpRequest,
) -> Result<Json<Template>> {
    let (catalog, key) = (&services.templates.catalog, write::idempotency(&request, &caller, &[])?);
    let again = async |summary| services.templates.gate.answer_again(&caller, summary).await;
    once_or(
        &services.store,
        key,
        catalog.untrash(at.id, (&caller.actor(), &visible(&caller)), key),
        again,
    )
    .await
    .map(Json)
}

/// List the starter themes
#[utoipa::path(tag = "Templates", security(("token" = ["viewer"])),
    responses((status = OK, description = "Every starter", body = Page<Starter>)))]
#[get("/starters")]
async fn list_starters(_: AsMember) -> Result<Json<Page<Starter>>> {
    starters().map(Page::whole).map(Json)
}
