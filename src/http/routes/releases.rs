//! Publishing, scheduling and withdrawing, and the checks before it.

use actix_web::web::{Data, Json, Path, Query};
use actix_web::{HttpRequest, HttpResponse, delete, get, post};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use super::params::{ReleasePath, RevisionQuery, TemplatePath};
use crate::http::Services;
use crate::http::auth::{AsPublisher, AsViewer};
use crate::http::body::Body;
use crate::http::idempotency::once;
use crate::http::write::{IdempotencyKey, idempotency, keyed_fields};
use crate::model::{Page, PageRequest, Release, ReleaseState, Result};
use crate::releases::{Checks, Publish};

pub(super) fn configure(api: &mut ServiceConfig) {
    api.service(publish)
        .service(list_releases)
        .service(cancel_release)
        .service(withdraw_release)
        .service(get_checks);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct StateQuery {
    /// Only the releases in this state.
    #[param(inline)]
    state: Option<ReleaseState>,
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct WithdrawQuery {
    /// Answers 409 `wrong_state` if another release has replaced this one, and so would stay live.
    if_live: Option<bool>,
}

/// Publish a revision, now or later
///
/// Rolling back is publishing an older revision, with `replaces`. A release that would undo another
/// unasked, or be undone by a schedule, gets 409 `release_conflict`. In a collection with
/// `require_review`, the release's `state` is `in_review`, and apps get nothing until it is approved.
#[utoipa::path(tag = "Publishing", security(("token" = ["publisher"])), params(TemplatePath, IdempotencyKey), request_body = Publish,
    responses((status = CREATED, description = "The release: `live`, `scheduled`, or only `in_review`", body = Release)))]
#[post("/templates/{id}/releases")]
async fn publish(
    caller: AsPublisher,
    services: Data<Services>,
    at: Path<TemplatePath>,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let (fields, key) = keyed_fields(&request, &caller, body).await?;
    let attempt = services.releases.publish(at.id, fields, &caller, key);
    Ok(HttpResponse::Created().json(once(&services.store, key, attempt).await?))
}

/// List releases, newest first
#[utoipa::path(tag = "Publishing", security(("token" = ["viewer"])), params(TemplatePath, StateQuery, PageRequest),
    responses((status = OK, description = "The releases", body = Page<Release>)))]
#[get("/templates/{id}/releases")]
async fn list_releases(
    _: AsViewer,
    services: Data<Services>,
    at: Path<TemplatePath>,
    query: Query<StateQuery>,
    page: Query<PageRequest>,
) -> Result<Json<Page<Release>>> {
    Ok(Json(services.releases.list(at.id, query.state, page.window()?).await?))
}

/// Cancel a release that is scheduled or in review
///
/// Once it has gone live, the answer is 409 `wrong_state`.
#[utoipa::path(tag = "Publishing", security(("token" = ["publisher"])), params(ReleasePath, IdempotencyKey),
    responses((status = NO_CONTENT, description = "It will not go live")))]
#[delete("/templates/{id}/releases/{release}")]
async fn cancel_release(
    caller: AsPublisher,
    services: Data<Services>,
    at: Path<ReleasePath>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let (key, actor) = (idempotency(&request, &caller, &[])?, caller.actor());
    once(&services.store, key, services.releases.cancel(at.id, at.release, &actor, key)).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Withdraw a release
///
/// Withdrawing the live one leaves nothing public, scheduled or in review. Withdrawing a replaced one makes
/// only its own files private.
#[utoipa::path(tag = "Publishing", security(("token" = ["publisher"])), params(ReleasePath, WithdrawQuery, IdempotencyKey),
    responses((status = NO_CONTENT, description = "It is withdrawn")))]
#[post("/templates/{id}/releases/{release}/withdraw")]
async fn withdraw_release(
    caller: AsPublisher,
    services: Data<Services>,
    at: Path<ReleasePath>,
    query: Query<WithdrawQuery>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let (key, actor) = (idempotency(&request, &caller, &[])?, caller.actor());
    let if_live = query.if_live == Some(true);
    let attempt = services.releases.withdraw(at.id, at.release, if_live, &actor, key);
    once(&services.store, key, attempt).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Check a revision before publishing it
///
/// The findings advise; they do not block.
#[utoipa::path(tag = "Publishing", security(("token" = ["viewer"])), params(TemplatePath, RevisionQuery),
    responses((status = OK, description = "Low contrast, heavy files and unused files", body = Checks)))]
#[get("/templates/{id}/checks")]
async fn get_checks(
    _: AsViewer,
    services: Data<Services>,
    at: Path<TemplatePath>,
    query: Query<RevisionQuery>,
) -> Result<Json<Checks>> {
    Ok(Json(services.releases.checks(at.id, query.revision).await?))
}
