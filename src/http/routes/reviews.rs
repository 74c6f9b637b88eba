//! Approving and rejecting the releases that wait for review.

use actix_web::web::{Data, Json, Path, Query};
use actix_web::{HttpRequest, get, post};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use super::params::ReleasePath;
use crate::http::Services;
use crate::http::auth::{AsAnyViewer, AsPublisher, AsViewer};
use crate::http::body::Body;
use crate::http::idempotency::once;
use crate::http::write::{IdempotencyKey, idempotency, keyed_fields};
use crate::model::{Code, Page, PageRequest, Release, Result, WaitingRequest};
use crate::releases::{Approve, GROUP_BYTES, Reject, ReviewRequest};
use crate::store::Queue;

pub(super) fn configure(api: &mut ServiceConfig) {
    api.service(list_reviews).service(get_review).service(approve_release).service(reject_release);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct QueueQuery {
    /// Only what you can approve.
    can_approve: Option<bool>,
    /// In their place, your own requests that were rejected or expired in the last 14 days, newest first.
    outcomes: Option<bool>,
}

/// List the requests that wait for review, oldest first
///
/// A group is one entry.
#[utoipa::path(tag = "Publishing", security(("token" = ["viewer"])), params(QueueQuery, PageRequest),
    responses((status = OK, description = "The requests", body = Page<WaitingRequest>)))]
#[get("/reviews")]
async fn list_reviews(
    caller: AsAnyViewer,
    services: Data<Services>,
    query: Query<QueueQuery>,
    page: Query<PageRequest>,
) -> Result<Json<Page<WaitingRequest>>> {
    let queue = match (query.can_approve, query.outcomes) {
        (Some(true), Some(true)) => {
            return Err(
                Code::InvalidRequest.because("Send either `can_approve` or `outcomes`, not both.")
            );
        }
        (Some(true), _) => Queue::Awaiting,
        (_, Some(true)) => Queue::Outcomes,
        _ => Queue::Waiting,
    };
    Ok(Json(services.releases.review_queue(queue, &caller, page.window()?).await?))
}

/// Read what approving a release would do
///
/// It covers the release's whole group, and answers for a release in any state.
#[utoipa::path(tag = "Publishing", security(("token" = ["viewer"])), params(ReleasePath),
    responses((status = OK, description = "The request's releases", body = ReviewRequest)))]
#[get("/templates/{id}/releases/{release}/review")]
async fn get_review(
    caller: AsViewer,
    services: Data<Services>,
    at: Path<ReleasePath>,
) -> Result<Json<ReviewRequest>> {
    Ok(Json(services.releases.review_of((at.id, at.release), &caller).await?))
}

/// Approve a release, and all of its group
///
/// You must be a publisher for each of them, and neither their author, the maker of the author's
/// token, nor a token that the author made. The rules of publishing apply at this moment; after a
/// 409 `release_conflict` it is still in review. One that no longer waits gets 409 `wrong_state`.
#[utoipa::path(tag = "Publishing", security(("token" = ["publisher"])), params(ReleasePath, IdempotencyKey), request_body = Option<Approve>,
    responses((status = OK, description = "The release, now live or scheduled", body = Release)))]
#[post("/templates/{id}/releases/{release}/approve")]
async fn approve_release(
    caller: AsPublisher,
    services: Data<Services>,
    at: Path<ReleasePath>,
    request: HttpRequest,
    body: Body,
) -> Result<Json<Release>> {
    let (fields, bytes) = body.fields_within(GROUP_BYTES).await?;
    let key = idempotency(&request, &caller, &bytes)?;
    let attempt = services.releases.approve((at.id, at.release), fields, &caller, key);
    Ok(Json(once(&services.store, key, Box::pin(attempt)).await?))
}

/// Reject a release, and all of its group
///
/// One that no longer waits gets 409 `wrong_state`.
#[utoipa::path(tag = "Publishing", security(("token" = ["publisher"])), params(ReleasePath, IdempotencyKey), request_body = Reject,
    responses((status = OK, description = "The rejected release", body = Release)))]
#[post("/templates/{id}/releases/{release}/reject")]
async fn reject_release(
    caller: AsPublisher,
    services: Data<Services>,
    at: Path<ReleasePath>,
    request: HttpRequest,
    body: Body,
) -> Result<Json<Release>> {
    let (fields, key) = keyed_fields(&request, &caller, body).await?;
    let attempt = services.releases.reject((at.id, at.release), fields, &caller, key);
    Ok(Json(once(&services.store, key, attempt).await?))
}
