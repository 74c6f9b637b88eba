//! Taking, renewing and releasing holds.

use actix_web::web::{Data, Json, Path, Query};
use actix_web::{HttpRequest, HttpResponse, delete, get, post, put};
use serde::Deserialize;
use utoipa::{IntoParams, ToSchema};
use utoipa_actix_web::service_config::ServiceConfig;

use super::params::TemplatePath;
use crate::accounts::Action;
use crate::http::Services;
use crate::http::auth::{AsAnyViewer, AsEditor};
use crate::http::body::Body;
use crate::http::idempotency::once;
use crate::http::write::{HoldTokenHeader, IdempotencyKey, hold_token, idempotency, keyed_fields};
use crate::model::{
    Caller, Code, GrantedHold, HoldToken, Idempotency, Page, Result, Timestamp, single_line,
};
use crate::templates::{self, LockEntry};

const MAX_SECONDS: u32 = 3600;
const MAX_NOTE_CHARS: usize = 500;

pub(super) fn configure(api: &mut ServiceConfig) {
    api.service(take_hold).service(renew_hold).service(release_hold).service(list_locks);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
struct Force {
    /// Breaks somebody else's hold. It needs the admin role, and goes into the audit log.
    force: Option<bool>,
    /// With `force`: the `taken_at` of the hold that you mean. Any other stays, and the answer is 409.
    taken_at: Option<Timestamp>,
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct HoldRequest {
    /// 300 for a new hold, and the hold's own for a renewal, unless given.
    #[schema(minimum = 1, maximum = 3600)]
    ttl_seconds: Option<u32>,
    /// Shown to others. It is set when the hold is taken.
    note: Option<String>,
}

impl HoldRequest {
    async fn read(
        request: &HttpRequest,
        caller: &Caller,
        body: Body,
    ) -> Result<(Self, Option<Idempotency>)> {
        let (asked, key) = keyed_fields::<Option<Self>>(request, caller, body).await?;
        match asked.unwrap_or_default() {
            asked @ Self { ttl_seconds: None | Some(1..=MAX_SECONDS), .. } => Ok((asked, key)),
            _ => Err(Code::InvalidRequest
                .because(format!("`ttl_seconds` must be from 1 to {MAX_SECONDS}."))),
        }
    }
}

/// Only the token says which hold is renewed or released, so with another it is another request.
fn for_hold(key: Option<Idempotency>, token: Option<HoldToken>) -> Option<Idempotency> {
    key.map(|key| token.map_or(key, |token| key.and(token.0.as_bytes())))
}

/// Keep a template to yourself
///
/// Others can read, and their writes get 423. Send the token as `Hold-Token` with your own.
#[utoipa::path(tag = "Holds", security(("token" = ["editor"])), params(TemplatePath, IdempotencyKey), request_body = Option<HoldRequest>,
    responses((status = CREATED, description = "The hold, with its token", body = GrantedHold)))]
#[post("/templates/{id}/hold")]
async fn take_hold(
    caller: AsEditor,
    services: Data<Services>,
    at: Path<TemplatePath>,
    body: Body,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let (asked, key) = HoldRequest::read(&request, &caller, body).await?;
    let holder = caller.actor();
    let note = asked.note.filter(|note| !note.trim().is_empty());
    let note = note.map(|note| single_line("note", &note, MAX_NOTE_CHARS)).transpose()?;
    let take = services.templates.holds.take(at.id, (asked.ttl_seconds, note), &holder, key);
    let hold = once(&services.store, key, take).await?;
    Ok(HttpResponse::Created().json(hold))
}

/// Renew your hold
#[utoipa::path(tag = "Holds", security(("token" = ["editor"])), params(TemplatePath, HoldTokenHeader, IdempotencyKey), request_body = Option<HoldRequest>,
    responses((status = OK, description = "The hold, with its new expiry", body = GrantedHold)))]
#[put("/templates/{id}/hold")]
async fn renew_hold(
    caller: AsEditor,
    services: Data<Services>,
    at: Path<TemplatePath>,
    request: HttpRequest,
    body: Body,
) -> Result<Json<GrantedHold>> {
    let token = hold_token(&request)?
        .ok_or_else(|| Code::InvalidRequest.because("Send the hold's token as `Hold-Token`."))?;
    let (asked, key) = HoldRequest::read(&request, &caller, body).await?;
    let key = for_hold(key, Some(token));
    once(&services.store, key, services.templates.holds.renew(at.id, token, asked.ttl_seconds, key))
        .await
        .map(Json)
}

/// Release a hold
#[utoipa::path(tag = "Holds", security(("token" = ["editor"])), params(TemplatePath, Force, HoldTokenHeader, IdempotencyKey),
    responses((status = NO_CONTENT, description = "Nobody holds the template")))]
#[delete("/templates/{id}/hold")]
async fn release_hold(
    caller: AsEditor,
    services: Data<Services>,
    at: Path<TemplatePath>,
    query: Query<Force>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let (holds, key) = (&services.templates.holds, idempotency(&request, &caller, &[])?);
    if query.force == Some(true) {
        services.templates.gate.admit(&caller, Action::BreakHold, at.id).await?;
        once(&services.store, key, holds.break_hold(at.id, query.taken_at, &caller.actor(), key))
            .await?;
    } else {
        let token = hold_token(&request)?;
        let key = for_hold(key, token);
        once(&services.store, key, holds.release(at.id, token, key)).await?;
    }
    Ok(HttpResponse::NoContent().finish())
}

/// List who holds what, and for how long
#[utoipa::path(tag = "Operations", security(("token" = ["viewer"])),
    responses((status = OK, description = "Up to 1,000 holds and 1,000 locks, oldest first", body = Page<LockEntry>)))]
#[get("/locks")]
async fn list_locks(
    caller: AsAnyViewer,
    services: Data<Services>,
) -> Result<Json<Page<LockEntry>>> {
    let entries = templates::list_locks(&services.store, &services.locks, &caller.visible).await?;
    Ok(Json(Page::whole(entries)))
}
