//! Reading and storing JSON Schemas.

use actix_web::http::header::{ContentType, ETag, EntityTag};
use actix_web::web::{Data, Json, Path, Query};
use actix_web::{HttpRequest, HttpResponse, get, post, put};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::http::Services;
use crate::http::auth::{AsAdmin, AsMember};
use crate::http::body::{Body, THE_BODY};
use crate::http::download::not_modified;
use crate::http::etag::{expected, is_unchanged};
use crate::http::idempotency::once;
use crate::http::write::{self, IdempotencyKey};
use crate::model::{Code, Page, PageRequest, Result, json};
use crate::store::SchemaVersion;
use crate::templates::Templates;
use crate::templates::schemas::{Preview, PutSchema, SchemaName};

pub(super) fn configure(api: &mut ServiceConfig) {
    api.service(list_schemas)
        .service(get_schema)
        .service(put_schema)
        .service(list_schema_versions)
        .service(resolve_colors);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct SchemaPath {
    #[param(pattern = "^[A-Za-z0-9._-]{1,64}$")]
    name: String,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct VersionQuery {
    /// The current version, unless given.
    version: Option<i64>,
    /// Gives the current version together with all that it extends. Its ETag is not for `If-Match`.
    #[serde(default)]
    composed: bool,
}

/// List the schemas
#[utoipa::path(tag = "Schemas", security(("token" = ["viewer"])), params(PageRequest),
    responses((status = OK, description = "Their names", body = Page<SchemaName>)))]
#[get("/schemas")]
async fn list_schemas(
    _: AsMember,
    services: Data<Services>,
    page: Query<PageRequest>,
) -> Result<Json<Page<SchemaName>>> {
    Ok(Json(services.templates.schemas.list(page.window()?).await?))
}

/// Read a schema, now or at a version
#[utoipa::path(tag = "Schemas", security(("token" = ["viewer"])), params(SchemaPath, VersionQuery),
    responses((status = OK, description = "The JSON Schema. Its ETag is for `If-Match` when it is replaced.", body = serde_json::Value),
        (status = NOT_MODIFIED, description = "`If-None-Match` names this schema")))]
#[get("/schemas/{name}")]
async fn get_schema(
    _: AsMember,
    services: Data<Services>,
    at: Path<SchemaPath>,
    query: Query<VersionQuery>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let schemas = &services.templates.schemas;
    let document = match (query.composed, query.version) {
        (false, version) => schemas.document(&at.name, version).await?,
        (true, None) => schemas.composed(&at.name).await?,
        (true, Some(_)) => {
            let detail =
                "Only the current version can be composed. Leave out `version` or `composed`.";
            return Err(Code::InvalidRequest.because(detail));
        }
    };
    let etag = EntityTag::new_strong(document.etag());
    let mut response = HttpResponse::Ok();
    response.insert_header(ETag(etag.clone()));
    Ok(match is_unchanged(&request, etag.to_string().as_bytes()) {
        true => not_modified(response),
        false => response.insert_header(ContentType::json()).body(document.0),
    })
}

/// List a schema's versions, newest first
#[utoipa::path(tag = "Schemas", security(("token" = ["viewer"])), params(SchemaPath, PageRequest),
    responses((status = OK, description = "The versions, without their documents", body = Page<SchemaVersion>)))]
#[get("/schemas/{name}/versions")]
async fn list_schema_versions(
    _: AsMember,
    services: Data<Services>,
    at: Path<SchemaPath>,
    page: Query<PageRequest>,
) -> Result<Json<Page<SchemaVersion>>> {
    Ok(Json(services.templates.schemas.versions(&at.name, page.window()?).await?))
}

/// Store a JSON Schema
///
/// A `$ref` may point only inside it, or into `chat-room` if it has `"x-extends": "chat-room"`. A new
/// version that an existing template would fail is refused.
#[utoipa::path(tag = "Schemas", security(("token" = ["admin"])), request_body = serde_json::Value,
    params(SchemaPath, IdempotencyKey,
        ("If-Match" = Option<String>, Header, nullable = false, description = "The ETag of the schema that this replaces, or `*` for any.")),
    responses((status = CREATED, description = "The name is new", body = SchemaName), (status = OK, description = "Replaced", body = SchemaName)))]
#[put("/schemas/{name}")]
async fn put_schema(
    caller: AsAdmin,
    services: Data<Services>,
    at: Path<SchemaPath>,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let body = body.config_sized().await?;
    let (author, key) = (caller.actor(), write::idempotency(&request, &caller, &body)?);
    let document = services.templates.limits.read(THE_BODY, body.clone()).await?;
    let put =
        services.templates.schemas.put(&at.name, (document, expected(&request)), &author, key);
    let PutSchema { is_new, etag, extends } = once(&services.store, key, put).await?;
    let mut response = if is_new { HttpResponse::Created() } else { HttpResponse::Ok() };
    let stored = SchemaName { name: at.into_inner().name, built_in: false, extends };
    Ok(response.insert_header(ETag(EntityTag::new_strong(etag))).json(stored))
}

/// Resolve the colours of a config
///
/// Gives each colour as apps would get it, in light and under `dark`, and leaves out those that cannot
/// be resolved. The config need not be valid, and nothing is stored.
#[utoipa::path(tag = "Schemas", security(("token" = ["viewer"])), request_body = Preview, params(SchemaPath),
    responses((status = OK, description = "The config, with hex in its colour fields", body = Preview)))]
#[post("/schemas/{name}/resolve")]
async fn resolve_colors(
    _: AsMember,
    services: Data<Services>,
    at: Path<SchemaPath>,
    body: Body,
) -> Result<Json<Preview>> {
    let Templates { schemas, limits, .. } = &services.templates;
    let body = body.config_sized().await?;
    let draft: Preview =
        limits.read_with(THE_BODY, body.clone(), |sent| json::shaped(THE_BODY, sent)).await?;
    let (schema, _) = schemas.get(&at.name).await?;
    Ok(Json(draft.resolve(schema, *limits).await?))
}
