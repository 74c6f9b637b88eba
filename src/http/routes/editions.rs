//! A template's limited edition. Pages on any origin may read it, with a token or a pass.

use actix_web::http::header::{ETag, EntityTag};
use actix_web::web::Data;
use actix_web::{HttpRequest, HttpResponse, HttpResponseBuilder, delete, get, put};
use utoipa_actix_web::scope;
use utoipa_actix_web::service_config::ServiceConfig;

use super::claims::{list_claims, list_claims_of_user, make_claim};
use super::params::TemplatePath;
use crate::editions::{self, Stored, Terms};
use crate::http::auth::{AsEditionReader, AsPublisher};
use crate::http::body::Body;
use crate::http::etag::expected;
use crate::http::idempotency::once;
use crate::http::slugs::template_of;
use crate::http::write::{self, IdempotencyKey};
use crate::http::{Services, cors};
use crate::model::{Edition, Result};

pub(super) fn configure(api: &mut ServiceConfig) {
    let edition = scope("/templates/{id}/edition")
        .service(make_claim)
        .service(get_edition)
        .service(list_claims)
        .service(put_edition)
        .service(delete_edition)
        .map(|routes| routes.service(cors::preflights(cors::READS_AND_POSTS)));
    let claims = scope("/claims")
        .service(list_claims_of_user)
        .map(|routes| routes.service(cors::preflights(cors::READS)));
    api.service(edition.wrap(cors::any_origin())).service(claims.wrap(cors::any_origin()));
}

/// Read a template's limited edition
#[utoipa::path(tag = "Editions", security(("token" = ["viewer"]), ("token" = ["app"]), ("pass" = [])), params(TemplatePath),
    responses((status = OK, description = "The edition. Its ETag is for `If-Match`, and claims do not change it.", body = Edition)))]
#[get("")]
async fn get_edition(
    caller: AsEditionReader,
    services: Data<Services>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let id = template_of(&request, &caller, &services).await?;
    let edition = match caller.pass {
        Some(_) => services.editions.published(id).await?,
        None => services.editions.get(id).await?,
    };
    Ok(answer(HttpResponse::Ok(), edition))
}

/// Make a template a limited edition, or change its stock and times
///
/// From then on, a room can choose the theme only for a user who has claimed it.
#[utoipa::path(tag = "Editions", security(("token" = ["publisher"])), request_body = Terms,
    params(TemplatePath, IdempotencyKey,
        ("If-Match" = Option<String>, Header, nullable = false, description = "The ETag of the edition that this changes, or `*` for any.")),
    responses((status = CREATED, description = "It is new", body = Edition), (status = OK, description = "Changed", body = Edition)))]
#[put("")]
async fn put_edition(
    caller: AsPublisher,
    services: Data<Services>,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let (id, actor) = (template_of(&request, &caller, &services).await?, caller.actor());
    let (terms, key) = write::keyed_fields(&request, &caller, body).await?;
    let put = services.editions.put(id, (terms, expected(&request)), &actor, key);
    let Stored { is_new, edition, .. } = once(&services.store, key, put).await?;
    Ok(answer(if is_new { HttpResponse::Created() } else { HttpResponse::Ok() }, edition))
}

/// Make a theme free for all again
///
/// Only while nobody has claimed it.
#[utoipa::path(tag = "Editions", security(("token" = ["publisher"])),
    params(TemplatePath, IdempotencyKey,
        ("If-Match" = String, Header, description = "The edition's ETag, or `*` for any.")),
    responses((status = NO_CONTENT, description = "It has no edition now")))]
#[delete("")]
async fn delete_edition(
    caller: AsPublisher,
    services: Data<Services>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let (id, actor) = (template_of(&request, &caller, &services).await?, caller.actor());
    let key = write::idempotency(&request, &caller, &[])?;
    let remove = services.editions.remove(id, expected(&request), &actor, key);
    once(&services.store, key, remove).await?;
    Ok(HttpResponse::NoContent().finish())
}

fn answer(mut response: HttpResponseBuilder, edition: Edition) -> HttpResponse {
    response.insert_header(ETag(EntityTag::new_strong(editions::etag(&edition)))).json(edition)
}
