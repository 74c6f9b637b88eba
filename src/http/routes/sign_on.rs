//! Single sign-on, as the admin UI drives it.
//!
//! The provider sends the browser back to a page, which posts the answer here. That request is
//! from our own site, so every cookie can be `SameSite=Strict`.

use std::time::Duration;

use actix_web::cookie::Cookie;
use actix_web::web::{Data, Json};
use actix_web::{HttpRequest, HttpResponse, get, post};
use serde::{Deserialize, Serialize};
use url::Url;
use utoipa::ToSchema;
use utoipa_actix_web::service_config::ServiceConfig;

use super::session::{from_a_stranger, welcome};
use crate::http::body::Body;
use crate::http::origin::own_origin;
use crate::http::{Services, cookies};
use crate::model::{Caller, Code, Result};
use crate::settings::Settings;
use crate::sign_on::{self, Attempt, ProviderAnswer};

/// Each attempt has a cookie, so that one tab's does not replace another's.
const COOKIE_PREFIX: &str = "themekeep_sign_on_";
const ATTEMPTS_KEPT: usize = 8;
const ATTEMPT_LASTS: Duration = Duration::from_secs(30 * 60);

pub(super) fn configure(api: &mut ServiceConfig) {
    api.service(get_ways_in).service(start_sign_on).service(finish_sign_on);
}

#[derive(Serialize, ToSchema)]
struct WaysIn {
    single_sign_on: bool,
    password: bool,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct StartSignOn {
    /// Has the provider ask who is there, even if it knows.
    #[serde(default)]
    afresh: bool,
}

#[derive(Serialize, ToSchema)]
struct StartedSignOn {
    /// Where to send the browser.
    url: String,
}

/// Ask how people sign in
#[utoipa::path(tag = "Sign-in", responses((status = OK, description = "The ways that are on", body = WaysIn)))]
#[get("/sign-on")]
async fn get_ways_in(services: Data<Services>) -> Json<WaysIn> {
    let password = services.settings.password_sign_in;
    Json(WaysIn { single_sign_on: services.sign_on.is_some(), password })
}

/// Start a single sign-on
#[utoipa::path(tag = "Sign-in", request_body = StartSignOn,
    responses((status = OK, description = "A cookie ties the attempt to this browser", body = StartedSignOn)))]
#[post("/sign-on")]
async fn start_sign_on(
    services: Data<Services>,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let settings = &services.settings;
    let (StartSignOn { afresh }, _) = from_a_stranger(&request, body, settings).await?;
    let sign_on = services.sign_on.as_ref().ok_or(sign_on::Error::NotOffered)?;
    let (attempt, url) = sign_on.start(way_back(&request, settings)?, afresh).await?;

    let mut response = HttpResponse::Ok();
    // Browsers send the oldest first.
    for old in attempts(&request).iter().rev().skip(ATTEMPTS_KEPT - 1) {
        response.cookie(cookie_of(old, Duration::ZERO, &request, settings));
    }
    response.cookie(cookie_of(&attempt, ATTEMPT_LASTS, &request, settings));
    Ok(response.json(StartedSignOn { url: url.into() }))
}

/// Finish a single sign-on, with what the provider sent the browser back with
#[utoipa::path(tag = "Sign-in", request_body = ProviderAnswer,
    responses((status = OK, description = "You are signed in, and the cookie is set", body = Caller)))]
#[post("/sign-on/finish")]
async fn finish_sign_on(
    services: Data<Services>,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let settings = &services.settings;
    let (answer, address) = from_a_stranger(&request, body, settings).await?;
    let sign_on = services.sign_on.as_ref().ok_or(sign_on::Error::NotOffered)?;
    let attempt = attempts(&request).into_iter().find(|attempt| attempt.led_to(&answer));
    let attempt = attempt.ok_or(sign_on::Error::Stale)?;
    let (identities, back) = (&services.accounts.identities, way_back(&request, settings)?);
    let signed_in = sign_on.finish(identities, (&attempt, answer), back, &address).await?;

    let mut response = HttpResponse::Ok();
    response.cookie(cookie_of(&attempt, Duration::ZERO, &request, settings));
    Ok(welcome(response, signed_in, &request, settings))
}

/// The admin UI's page for the provider's answer. A provider sends people only to a registered one.
fn way_back(request: &HttpRequest, settings: &Settings) -> Result<Url> {
    Url::parse(&format!("{}/sign-on", own_origin(request, settings)))
        .map_err(|_| Code::InvalidRequest.because("`Host` is not valid. Set `public_url`."))
}

fn attempts(request: &HttpRequest) -> Vec<Attempt> {
    let ours =
        cookies::sent(request).filter(|(name, _)| name.starts_with(COOKIE_PREFIX.as_bytes()));
    ours.filter_map(|(_, secret)| Attempt::from_secret(secret)).collect()
}

fn cookie_of(
    attempt: &Attempt,
    lasts: Duration,
    request: &HttpRequest,
    settings: &Settings,
) -> Cookie<'static> {
    let name = COOKIE_PREFIX.to_owned() + &attempt.label();
    let mut cookie = cookies::cookie((&name, &attempt.secret()), lasts, request, settings);
    cookie.set_path("/api/v1/sign-on");
    cookie
}
