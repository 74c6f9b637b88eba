//! First-run setup, and signing in and out with a cookie.

use actix_web::cookie::{Cookie, SameSite, time};
use actix_web::web::{Data, Json};
use actix_web::{HttpRequest, HttpResponse, HttpResponseBuilder, delete, get, post, put};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use crate::accounts::{ChangePassword, Setup, SignIn, SignedIn};
use crate::http::Services;
use crate::http::auth::{AsAnybody, COOKIE};
use crate::http::body::Body;
use crate::http::idempotency::once;
use crate::http::origin::{check_same_origin, client_address, is_https};
use crate::http::write::{IdempotencyKey, sealed_fields};
use crate::model::{Caller, Result};
use crate::settings::Settings;

pub(super) fn configure(api: &mut ServiceConfig) {
    api.service(get_setup)
        .service(set_up)
        .service(get_session)
        .service(sign_in)
        .service(sign_out)
        .service(change_password);
}

#[derive(Serialize, ToSchema)]
struct SetupState {
    /// True until there is an admin.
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
    check_same_origin(&request, settings)?;
    let (fields, address) = (body.fields().await?, client_address(&request, settings));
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
    check_same_origin(&request, settings)?;
    let (fields, address) = (body.fields().await?, client_address(&request, settings));
    let signed_in = services.accounts.sign_ins.sign_in(fields, &address).await?;
    Ok(welcome(HttpResponse::Ok(), signed_in, &request, settings))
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
        .cookie(cookie(String::new(), 0, &request, &services.settings))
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

fn welcome(
    mut response: HttpResponseBuilder,
    signed_in: SignedIn,
    request: &HttpRequest,
    settings: &Settings,
) -> HttpResponse {
    response
        .cookie(cookie(signed_in.secret, signed_in.lasts.as_secs() as i64, request, settings))
        .json(signed_in.caller)
}

fn cookie(
    secret: String,
    seconds: i64,
    request: &HttpRequest,
    settings: &Settings,
) -> Cookie<'static> {
    Cookie::build(COOKIE, secret)
        .path("/")
        .http_only(true)
        .same_site(SameSite::Strict)
        .secure(is_https(request, settings))
        .max_age(time::Duration::seconds(seconds))
        .finish()
}
