//! Claims to limited editions. Pages on any origin may call these, with a token or a pass.

use std::sync::LazyLock;

use actix_web::http::StatusCode;
use actix_web::http::header::{self, HeaderValue};
use actix_web::web::{Data, Json, Query};
use actix_web::{HttpRequest, HttpResponse, get, post};
use bytes::Bytes;
use serde::Deserialize;
use utoipa::ToSchema;

use super::params::{TemplatePath, UserQuery};
use crate::accounts::acting_user;
use crate::editions::{Claimant, Refusal, Verdict};
use crate::http::auth::{AsClaimant, AsClaimsReader, AsOwnClaimsReader};
use crate::http::body::Body;
use crate::http::idempotency::once_or;
use crate::http::slugs::template_of;
use crate::http::write::{self, IdempotencyKey};
use crate::http::{Services, problem};
use crate::model::{AppUser, Caller, Claim, Code, Page, PageRequest, Problem, Result};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
struct MakeClaim {
    /// The app's own id for the person. A pass may leave it out.
    #[schema(min_length = 1, max_length = 200)]
    user: Option<String>,
}

/// Claim a limited edition for a user
///
/// Each user gets one number. Whoever has one always gets it again, so a claim is safe to repeat.
/// Anybody else may get 409 `sold_out` or `edition_closed`.
#[utoipa::path(tag = "Editions", security(("token" = ["admin"]), ("token" = ["app"]), ("pass" = [])),
    params(TemplatePath, IdempotencyKey), request_body = MakeClaim,
    responses((status = CREATED, description = "The claim is new, and durable", body = Claim),
        (status = OK, description = "The user had it already", body = Claim)))]
#[post("/claims")]
pub(super) async fn make_claim(
    caller: AsClaimant,
    services: Data<Services>,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let id = template_of(&request, &caller, &services).await?;
    let (MakeClaim { user }, bytes) = body.flat_fields_and_bytes().await?;
    let user = needed_user(&caller, user.map(AppUser::try_from).transpose()?)?;
    let key = write::idempotency(&request, &caller, &bytes)?;
    let attempt = services.editions.claims.claim(id, Claimant { user, key });
    let again = async |claim| Ok(Verdict::Made(claim));
    match once_or(&services.store, key, attempt, again).await? {
        Verdict::Made(claim) => Ok(HttpResponse::Created().json(claim)),
        Verdict::Held(claim) => Ok(HttpResponse::Ok().json(claim)),
        Verdict::Refused(Refusal::SoldOut) => Ok(sold_out()),
        Verdict::Refused(refusal) => Err(refusal.into()),
    }
}

/// List an edition's claims, newest first
#[utoipa::path(tag = "Editions", security(("token" = ["publisher"]), ("token" = ["app"])), params(TemplatePath, UserQuery, PageRequest),
    responses((status = OK, description = "The claims. With `user`, only that user's.", body = Page<Claim>)))]
#[get("/claims")]
pub(super) async fn list_claims(
    caller: AsClaimsReader,
    services: Data<Services>,
    Query(UserQuery { user }): Query<UserQuery>,
    page: Query<PageRequest>,
    request: HttpRequest,
) -> Result<Json<Page<Claim>>> {
    let id = template_of(&request, &caller, &services).await?;
    Ok(Json(services.editions.claims_of(id, user, page.window()?).await?))
}

/// List one user's claims to all editions, newest first
#[utoipa::path(tag = "Editions", security(("token" = ["publisher"]), ("token" = ["app"]), ("pass" = [])), params(UserQuery, PageRequest),
    responses((status = OK, description = "The claims", body = Page<Claim>)))]
#[get("")]
pub(super) async fn list_claims_of_user(
    caller: AsOwnClaimsReader,
    services: Data<Services>,
    Query(UserQuery { user }): Query<UserQuery>,
    page: Query<PageRequest>,
) -> Result<Json<Page<Claim>>> {
    let user = needed_user(&caller, user)?;
    Ok(Json(services.store.claims_of_user(&user, page.window()?).await?))
}

fn needed_user(caller: &Caller, named: Option<AppUser>) -> Result<AppUser> {
    acting_user(caller, named)?.ok_or_else(|| {
        Code::InvalidRequest.because("`user` is missing. Give the app's own id for the person.")
    })
}

/// Most of a rush gets this, so it is rendered once.
fn sold_out() -> HttpResponse {
    static BODY: LazyLock<Vec<u8>> =
        LazyLock::new(|| serde_json::to_vec(&Problem::from(Refusal::SoldOut)).unwrap_or_default());
    let mut response = HttpResponse::with_body(StatusCode::CONFLICT, Bytes::from_static(&BODY));
    let content_type = const { HeaderValue::from_static(problem::CONTENT_TYPE) };
    response.headers_mut().insert(header::CONTENT_TYPE, content_type);
    response.map_into_boxed_body()
}
