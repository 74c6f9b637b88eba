//! Collections, and moving a template from one to another.

use actix_web::web::{Data, Json, Path, Query};
use actix_web::{HttpRequest, HttpResponse, delete, get, put};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use super::params::TemplatePath;
use crate::http::Services;
use crate::http::auth::{AsAdmin, AsAnyViewer, AsPublisher};
use crate::http::body::Body;
use crate::http::idempotency::{once, once_or};
use crate::http::write::{IdempotencyKey, idempotency, keyed_fields};
use crate::model::{Collection, Page, PageRequest, Result};
use crate::templates::{MoveTemplate, PutCollection, StoredCollection, Template};

pub(super) fn configure(api: &mut ServiceConfig) {
    api.service(list_collections)
        .service(get_collection)
        .service(put_collection)
        .service(delete_collection)
        .service(move_template);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct CollectionPath {
    #[param(pattern = "^[a-z0-9-]{1,64}$")]
    name: String,
}

/// List the collections that you can view, by name
#[utoipa::path(tag = "Collections", security(("token" = ["viewer"])), params(PageRequest),
    responses((status = OK, description = "The collections", body = Page<Collection>)))]
#[get("/collections")]
async fn list_collections(
    caller: AsAnyViewer,
    services: Data<Services>,
    page: Query<PageRequest>,
) -> Result<Json<Page<Collection>>> {
    Ok(Json(services.templates.collections.list(&caller.visible, page.window()?).await?))
}

/// Read a collection
#[utoipa::path(tag = "Collections", security(("token" = ["viewer"])), params(CollectionPath),
    responses((status = OK, description = "The collection", body = Collection)))]
#[get("/collections/{name}")]
async fn get_collection(
    caller: AsAnyViewer,
    services: Data<Services>,
    at: Path<CollectionPath>,
) -> Result<Json<Collection>> {
    Ok(Json(services.templates.collections.get(at.name.parse()?, &caller.visible).await?))
}

/// Make a collection, or say whether its releases need review
#[utoipa::path(tag = "Collections", security(("token" = ["admin"])), params(CollectionPath, IdempotencyKey), request_body = Option<PutCollection>,
    responses((status = CREATED, description = "It is new", body = Collection), (status = OK, description = "It was there already", body = Collection)))]
#[put("/collections/{name}")]
async fn put_collection(
    admin: AsAdmin,
    services: Data<Services>,
    at: Path<CollectionPath>,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let (fields, key) = keyed_fields::<Option<PutCollection>>(&request, &admin, body).await?;
    let (name, actor) = (at.name.parse()?, admin.actor());
    let put = services.templates.collections.put(name, fields.unwrap_or_default(), &actor, key);
    let StoredCollection { is_new, collection } = once(&services.store, key, put).await?;
    Ok(if is_new { HttpResponse::Created() } else { HttpResponse::Ok() }.json(collection))
}

/// Delete a collection, and the grants on it
///
/// While it has templates, in the trash too, the answer is 409 `wrong_state`.
#[utoipa::path(tag = "Collections", security(("token" = ["admin"])), params(CollectionPath, IdempotencyKey),
    responses((status = NO_CONTENT, description = "It is gone")))]
#[delete("/collections/{name}")]
async fn delete_collection(
    admin: AsAdmin,
    services: Data<Services>,
    at: Path<CollectionPath>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let (key, actor) = (idempotency(&request, &admin, &[])?, admin.actor());
    let remove = services.templates.collections.remove(at.name.parse()?, &actor, key);
    once(&services.store, key, remove).await?;
    services.accounts.forget_callers();
    Ok(HttpResponse::NoContent().finish())
}

/// Move a template to another collection
///
/// It needs `publisher` in both, and the global role `admin` to go from a collection with review to one without. It makes no revision.
#[utoipa::path(tag = "Collections", security(("token" = ["publisher"])), params(TemplatePath, IdempotencyKey), request_body = MoveTemplate,
    responses((status = OK, description = "The template", body = Template)))]
#[put("/templates/{id}/collection")]
async fn move_template(
    caller: AsPublisher,
    services: Data<Services>,
    at: Path<TemplatePath>,
    request: HttpRequest,
    body: Body,
) -> Result<Json<Template>> {
    let (fields, key) = keyed_fields(&request, &caller, body).await?;
    let templates = &services.templates;
    let attempt = templates.mover.move_template(at.id, fields, &caller, key);
    let again = async |summary| templates.gate.answer_again(&caller, summary).await;
    once_or(&services.store, key, attempt, again).await.map(Json)
}
