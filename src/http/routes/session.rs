//! First-run setup, and signing in and out with a cookie.

use std::time::Duration;

use actix_web::web::{Data, Json};
use actix_web::{HttpRequest, HttpResponse, HttpResponseBuilder, delete, get, post, put};
use serde::Serialize;
use serde::de::DeserializeOwned;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::accounts::{ChangePassword, Setup, SignIn, SignedIn, UseLink};
use crate::http::Services;
use crate::http::auth::{AsAnybody, COOKIE};
use crate::http::body::Body;
use crate::http::cookies::cookie;
use crate::http::idempotency::once;
use crate::http::origin::{check_same_origin, client_address};
use crate::http::write::{IdempotencyKey, sealed_fields};
use crate::model::{Caller, Result};
use crate::settings::Settings;

pub(super) fn configure(api: &mut ServiceConfig) {
    api.service(get_setup)
        .service(set_up)
        .service(get_session)
        .service(sign_in)
        .service(sign_in_by_link)
        .service(sign_out)
        .service(change_password);
}

#[derive(Serialize, ToSchema)]
struct SetupState {
    /// True until there is an admin, unless passwords are off.
    needed: bool,
}

/// Ask whether the first admin has yet to be made
#[utoipa::path(tag = "Sign-in", responses((status = OK, description = "The answer", body = SetupState)))]
#[get("/setup")]
async fn get_setup(services: Data<Services>) -> Result<Json<SetupState>> {
    Ok(Json(SetupState { needed: services.accounts.first_admin.is_needed().await? }))
}

/// Become the first admin, with the link that the server printed
#[utoipa::path(tag = "Sign-in", request_body = Setup,
    responses((status = CREATED, description = "You are signed in", body = Caller)))]
#[post("/setup")]
async fn set_up(
    services: Data<Services>,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let settings = &services.settings;
    let (fields, address) = from_a_stranger(&request, body, settings).await?;
    let signed_in = services.accounts.first_admin.create(fields, &address).await?;
    Ok(welcome(HttpResponse::Created(), signed_in, &request, settings))
}

/// Ask who you are
#[utoipa::path(tag = "Sign-in", security(("token" = ["viewer"])), responses((status = OK, description = "You", body = Caller)))]
#[get("/session")]
async fn get_session(you: AsAnybody) -> Json<Caller> {
    Json(you.caller)
}

/// Sign in
#[utoipa::path(tag = "Sign-in", request_body = SignIn,
    responses((status = OK, description = "You are signed in, and the cookie is set", body = Caller)))]
#[post("/session")]
async fn sign_in(
    services: Data<Services>,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let settings = &services.settings;
    let (fields, address) = from_a_stranger(&request, body, settings).await?;
    let signed_in = services.accounts.sign_ins.sign_in(fields, &address).await?;
    Ok(welcome(HttpResponse::Ok(), signed_in, &request, settings))
}

/// Sign in with a link from the server's shell
#[utoipa::path(tag = "Sign-in", request_body = UseLink,
    responses((status = OK, description = "You are signed in, and the link is used up", body = Caller)))]
#[post("/session/link")]
async fn sign_in_by_link(
    services: Data<Services>,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let (fields, address) = from_a_stranger(&request, body, &services.settings).await?;
    let signed_in = services.accounts.sign_ins.use_link(fields, &address).await?;
    Ok(welcome(HttpResponse::Ok(), signed_in, &request, &services.settings))
}

/// Sign out
#[utoipa::path(tag = "Sign-in", security(("token" = ["viewer"])), responses((status = NO_CONTENT, description = "You are signed out")))]
#[delete("/session")]
async fn sign_out(
    you: AsAnybody,
    services: Data<Services>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    services.accounts.sign_ins.sign_out(you.credential).await?;
    Ok(HttpResponse::NoContent()
        .cookie(cookie((COOKIE, ""), Duration::ZERO, &request, &services.settings))
        .finish())
}

/// Change your own password
///
/// Your other sign-ins end.
#[utoipa::path(tag = "Sign-in", security(("token" = ["viewer"])), params(IdempotencyKey), request_body = ChangePassword,
    responses((status = NO_CONTENT, description = "It is changed")))]
#[put("/session/password")]
async fn change_password(
    you: AsAnybody,
    services: Data<Services>,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let address = client_address(&request, &services.settings);
    let (fields, sealed) = sealed_fields(&request, &you, body).await?;
    let users = &services.accounts.users;
    let attempt = users.change_own_password((&you, you.credential), fields, &address, sealed);
    once(&services.store, sealed.map(|sealed| sealed.key), attempt).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// The fields and the address of somebody who is signing in, whom no other site may sign in.
pub(super) async fn from_a_stranger<T: DeserializeOwned>(
    request: &HttpRequest,
    body: Body,
    settings: &Settings,
) -> Result<(T, String)> {
    check_same_origin(request, settings)?;
    Ok((body.fields().await?, client_address(request, settings)))
}

pub(super) fn welcome(
    mut response: HttpResponseBuilder,
    signed_in: SignedIn,
    request: &HttpRequest,
    settings: &Settings,
) -> HttpResponse {
    response
        .cookie(cookie((COOKIE, &signed_in.secret), signed_in.lasts, request, settings))
        .json(signed_in.caller)
}
