//! Users, tokens and the audit log, for admins.

use actix_web::web::{Data, Json, Path, Query};
use actix_web::{HttpRequest, HttpResponse, delete, get, patch, post};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use crate::accounts::{ChangeUser, CreateToken, CreateUser, CreatedToken, TokenRecord};
use crate::http::Services;
use crate::http::auth::AsAdmin;
use crate::http::body::Body;
use crate::http::idempotency::{once, once_or};
use crate::http::write::{IdempotencyKey, idempotency, sealed_fields};
use crate::model::{AuditEntry, AuditFilter, Page, PageRequest, Result, Token, User};

pub(super) fn configure(api: &mut ServiceConfig) {
    api.service(list_users)
        .service(create_user)
        .service(change_user)
        .service(list_tokens)
        .service(create_token)
        .service(revoke_token)
        .service(list_audit);
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
struct AccountPath {
    id: Uuid,
}

/// List users, oldest first
#[utoipa::path(tag = "Accounts", security(("token" = ["admin"])), params(PageRequest),
    responses((status = OK, description = "The users", body = Page<User>)))]
#[get("/users")]
async fn list_users(
    _: AsAdmin,
    services: Data<Services>,
    page: Query<PageRequest>,
) -> Result<Json<Page<User>>> {
    Ok(Json(services.accounts.users.list(page.window()?).await?))
}

/// Create a user
#[utoipa::path(tag = "Accounts", security(("token" = ["admin"])), params(IdempotencyKey), request_body = CreateUser,
    responses((status = CREATED, description = "The user", body = User)))]
#[post("/users")]
async fn create_user(
    admin: AsAdmin,
    services: Data<Services>,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let ((fields, sealed), actor) = (sealed_fields(&request, &admin, body).await?, admin.actor());
    let attempt = services.accounts.users.create(fields, &actor, sealed);
    let user = once(&services.store, sealed.map(|sealed| sealed.key), attempt).await?;
    Ok(HttpResponse::Created().json(user))
}

/// Change a user's role or grants, disable them, or reset their password
///
/// The last admin can be neither disabled nor given another role.
#[utoipa::path(tag = "Accounts", security(("token" = ["admin"])), params(AccountPath, IdempotencyKey), request_body = ChangeUser,
    responses((status = OK, description = "The user", body = User)))]
#[patch("/users/{id}")]
async fn change_user(
    admin: AsAdmin,
    services: Data<Services>,
    at: Path<AccountPath>,
    request: HttpRequest,
    body: Body,
) -> Result<Json<User>> {
    let ((fields, sealed), actor) = (sealed_fields(&request, &admin, body).await?, admin.actor());
    let attempt = services.accounts.users.change(at.id, fields, &actor, sealed);
    once(&services.store, sealed.map(|sealed| sealed.key), attempt).await.map(Json)
}

/// List API tokens, newest first
#[utoipa::path(tag = "Accounts", security(("token" = ["admin"])), params(PageRequest),
    responses((status = OK, description = "The tokens, without their secrets", body = Page<Token>)))]
#[get("/tokens")]
async fn list_tokens(
    _: AsAdmin,
    services: Data<Services>,
    page: Query<PageRequest>,
) -> Result<Json<Page<Token>>> {
    Ok(Json(services.accounts.tokens.list(page.window()?).await?))
}

/// Create an API token
#[utoipa::path(tag = "Accounts", security(("token" = ["admin"])), params(IdempotencyKey), request_body = CreateToken,
    responses((status = CREATED, description = "The token, with its secret", body = CreatedToken)))]
#[post("/tokens")]
async fn create_token(
    admin: AsAdmin,
    services: Data<Services>,
    request: HttpRequest,
    body: Body,
) -> Result<HttpResponse> {
    let ((fields, sealed), actor) = (sealed_fields(&request, &admin, body).await?, admin.actor());
    let attempt = services.accounts.tokens.create(fields, &actor, sealed);
    let replay = async |record: TokenRecord| Ok(record.answer(sealed));
    let token = once_or(&services.store, sealed.map(|sealed| sealed.key), attempt, replay).await?;
    Ok(HttpResponse::Created().json(token))
}

/// Revoke an API token
#[utoipa::path(tag = "Accounts", security(("token" = ["admin"])), params(AccountPath, IdempotencyKey),
    responses((status = NO_CONTENT, description = "It stops working on every node within two seconds")))]
#[delete("/tokens/{id}")]
async fn revoke_token(
    admin: AsAdmin,
    services: Data<Services>,
    at: Path<AccountPath>,
    request: HttpRequest,
) -> Result<HttpResponse> {
    let (key, actor) = (idempotency(&request, &admin, &[])?, admin.actor());
    once(&services.store, key, services.accounts.tokens.revoke(at.id, &actor, key)).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Read the audit log, newest first
#[utoipa::path(tag = "Accounts", security(("token" = ["admin"])), params(AuditFilter, PageRequest),
    responses((status = OK, description = "What history does not show", body = Page<AuditEntry>)))]
#[get("/audit")]
async fn list_audit(
    _: AsAdmin,
    services: Data<Services>,
    filter: Query<AuditFilter>,
    page: Query<PageRequest>,
) -> Result<Json<Page<AuditEntry>>> {
    Ok(Json(services.accounts.audit_log(filter.into_inner(), page.window()?).await?))
}
