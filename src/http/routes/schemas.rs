//! Reading and storing JSON Schemas.

use actix_web::web::{Data, Json, Path, Query};
use actix_web::{HttpResponse, get, put};
use serde::Deserialize;
use serde_json::Value;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::http::Services;
use crate::http::auth::{AsAdmin, AsViewer};
use crate::http::body::{Body, THE_BODY};
use crate::model::{Page, PageRequest, Result, json};
use crate::templates::SchemaName;

pub(super) fn configure(api: &mut ServiceConfig) {
    api.service(list_schemas).service(get_schema).service(put_schema);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct SchemaPath {
    #[param(pattern = "^[A-Za-z0-9._-]{1,64}$")]
    name: String,
}

/// List the schemas
#[utoipa::path(tag = "Schemas", security(("token" = ["viewer"])), params(PageRequest),
    responses((status = OK, description = "Their names", body = Page<SchemaName>)))]
#[get("/schemas")]
async fn list_schemas(
    _: AsViewer,
    services: Data<Services>,
    page: Query<PageRequest>,
) -> Result<Json<Page<SchemaName>>> {
    services.templates.schemas.list(&page).await.map(Json)
}

/// Read a schema
#[utoipa::path(tag = "Schemas", security(("token" = ["viewer"])), params(SchemaPath),
    responses((status = OK, description = "The JSON Schema", body = Value)))]
#[get("/schemas/{name}")]
async fn get_schema(
    _: AsViewer,
    services: Data<Services>,
    at: Path<SchemaPath>,
) -> Result<Json<Value>> {
    services.templates.schemas.document(&at.name).await.map(Json)
}

/// Store a JSON Schema
///
/// A `$ref` may point only inside it. A new version that an existing template would fail is refused.
#[utoipa::path(tag = "Schemas", security(("token" = ["admin"])), params(SchemaPath), request_body = Value,
    responses((status = CREATED, description = "The name is new", body = SchemaName), (status = OK, description = "Replaced", body = SchemaName)))]
#[put("/schemas/{name}")]
async fn put_schema(
    caller: AsAdmin,
    services: Data<Services>,
    at: Path<SchemaPath>,
    body: Body,
) -> Result<HttpResponse> {
    let document = json::parse(THE_BODY, &body.config_sized().await?)?;
    let is_new = services.templates.schemas.put(&at.name, document, &caller).await?;
    let mut response = if is_new { HttpResponse::Created() } else { HttpResponse::Ok() };
    Ok(response.json(SchemaName { name: at.into_inner().name, built_in: false }))
}
