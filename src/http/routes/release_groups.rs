//! Releases across templates: publishing several as one, and all that is scheduled.

use actix_web::web::{Data, Json, Path, Query};
use actix_web::{HttpRequest, HttpResponse, delete, get, post};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::accounts::Action;
use crate::http::Services;
use crate::http::auth::{AsAnyPublisher, AsAnyViewer};
use crate::http::body::Body;
use crate::http::idempotency::{once, once_or};
use crate::http::write::{IdempotencyKey, idempotency};
use crate::model::{GroupId, Page, PageRequest, Result, ScheduleEntry};
use crate::releases::{GROUP_BYTES, PublishGroup, PublishedGroup};

pub(super) fn configure(api: &mut ServiceConfig) {
    api.service(publish_group).service(cancel_group).service(get_schedule);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct GroupPath {
    /// The `group` of any of its releases.
    group: GroupId,
}

/// Publish several templates, all or none, at one instant
///
/// A refusal names the item at fault in `template`, and is otherwise as for one template. If one
/// item needs review, all are `in_review`, and one approval covers them.
#[utoipa::path(tag = "Publishing", security(("token" = ["publisher"])), params(IdempotencyKey), request_body = PublishGroup,
    responses((status = CREATED, description = "The releases, which share a `group`", body = PublishedGroup)))]
#[post("/releases")]
async fn publish_group(
    caller: AsAnyPublisher,
    services: Data<Services>,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let (fields, bytes) = body.fields_within(GROUP_BYTES).await?;
    let key = idempotency(&request, &caller, &bytes)?;
    let attempt = services.releases.publish_group(fields, &caller, key);
    let again = async |first: PublishedGroup| {
        for release in &first.items {
            services.templates.gate.admit(&caller, Action::Read, release.template).await?;
        }
        Ok(first)
    };
    Ok(HttpResponse::Created().json(once_or(&services.store, key, attempt, again).await?))
}

/// Cancel all of a group that is still scheduled or in review
///
/// Once it has gone live, the answer is 409 `wrong_state`.
#[utoipa::path(tag = "Publishing", security(("token" = ["publisher"])), params(GroupPath, IdempotencyKey),
    responses((status = NO_CONTENT, description = "None of it will go live")))]
#[delete("/releases/{group}")]
async fn cancel_group(
    caller: AsAnyPublisher,
    services: Data<Services>,
    at: Path<GroupPath>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let key = idempotency(&request, &caller, &[])?;
    once(&services.store, key, services.releases.cancel_group(at.group, &caller, key)).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// List the starts and ends that lie ahead, soonest first
///
/// A group's entries are next to each other. An end that a later release will have replaced is left out.
#[utoipa::path(tag = "Publishing", security(("token" = ["viewer"])), params(PageRequest),
    responses((status = OK, description = "The entries", body = Page<ScheduleEntry>)))]
#[get("/schedule")]
async fn get_schedule(
    caller: AsAnyViewer,
    services: Data<Services>,
    page: Query<PageRequest>,
) -> Result<Json<Page<ScheduleEntry>>> {
    Ok(Json(services.releases.schedule(&caller.visible, page.window()?).await?))
}
