//! Taking, renewing and releasing holds.

use actix_web::web::{Data, Json, Path, Query};
use actix_web::{HttpRequest, HttpResponse, delete, get, post, put};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;

use super::params::TemplatePath;
use crate::accounts::{Action, Resource, authorize};
use crate::http::Services;
use crate::http::auth::{AsEditor, AsViewer};
use crate::http::body::Body;
use crate::http::write::{HoldTokenHeader, hold_token};
use crate::model::{Code, GrantedHold, Page, Result};
use crate::templates::{HoldRequest, LockEntry};

pub(super) fn configure(api: &mut ServiceConfig) {
    api.service(take_hold).service(renew_hold).service(release_hold).service(list_locks);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Force {
    /// Breaks somebody else's hold. It needs the admin role, and goes into the audit log.
    force: Option<bool>,
}

/// Keep a template to yourself
///
/// Others can read, and their writes get 423. Send the token as `Hold-Token` with your own.
#[utoipa::path(tag = "Holds", security(("token" = ["editor"])), params(TemplatePath), request_body = Option<HoldRequest>,
    responses((status = CREATED, description = "The hold, with its token", body = GrantedHold)))]
#[post("/templates/{id}/hold")]
async fn take_hold(
    caller: AsEditor,
    services: Data<Services>,
    at: Path<TemplatePath>,
    body: Body,
) -> Result<HttpResponse> {
    let request: Option<HoldRequest> = body.fields().await?;
    let hold = services.templates.holds.take(at.id, request.unwrap_or_default(), &caller).await?;
    Ok(HttpResponse::Created().json(hold))
}

/// Renew your hold
#[utoipa::path(tag = "Holds", security(("token" = ["editor"])), params(TemplatePath, HoldTokenHeader), request_body = Option<HoldRequest>,
    responses((status = OK, description = "The hold, with its new expiry", body = GrantedHold)))]
#[put("/templates/{id}/hold")]
async fn renew_hold(
    _: AsEditor,
    services: Data<Services>,
    at: Path<TemplatePath>,
    request: HttpRequest,
    body: Body,
) -> Result<Json<GrantedHold>> {
    let token = hold_token(&request)?
        .ok_or_else(|| Code::InvalidRequest.because("Send the hold's token as `Hold-Token`."))?;
    let renewal: Option<HoldRequest> = body.fields().await?;
    services.templates.holds.renew(at.id, token, renewal.unwrap_or_default()).await.map(Json)
}

/// Release a hold
#[utoipa::path(tag = "Holds", security(("token" = ["editor"])), params(TemplatePath, Force, HoldTokenHeader),
    responses((status = NO_CONTENT, description = "Nobody holds the template")))]
#[delete("/templates/{id}/hold")]
async fn release_hold(
    caller: AsEditor,
    services: Data<Services>,
    at: Path<TemplatePath>,
    query: Query<Force>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    if query.force == Some(true) {
        authorize(&caller, Action::BreakHold, Resource::Template(at.id))?;
        services.templates.holds.break_hold(at.id, &caller).await?;
    } else {
        services.templates.holds.release(at.id, hold_token(&request)?).await?;
    }
    Ok(HttpResponse::NoContent().finish())
}

/// List who holds what, and for how long
#[utoipa::path(tag = "Operations", security(("token" = ["viewer"])),
    responses((status = OK, description = "Up to 1,000 holds and 1,000 locks, oldest first", body = Page<LockEntry>)))]
#[get("/locks")]
async fn list_locks(_: AsViewer, services: Data<Services>) -> Result<Json<Page<LockEntry>>> {
    services.templates.holds.list().await.map(Page::whole).map(Json)
}
