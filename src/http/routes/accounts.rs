//! Users, tokens and the audit log, for admins.

use actix_web::web::{Data, Json, Path, Query};
use actix_web::{HttpResponse, delete, get, patch, post};
use serde::Deserialize;
use utoipa::IntoParams;
use utoipa_actix_web::service_config::ServiceConfig;
use uuid::Uuid;

use crate::accounts::{ChangeUser, CreateToken, CreateUser, CreatedToken};
use crate::http::Services;
use crate::http::auth::AsAdmin;
use crate::http::body::Body;
use crate::model::{AuditEntry, Page, PageRequest, Result, Token, User};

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
    services.accounts.users(&page).await.map(Json)
}

/// Create a user
#[utoipa::path(tag = "Accounts", security(("token" = ["admin"])), request_body = CreateUser,
    responses((status = CREATED, description = "The user", body = User)))]
#[post("/users")]
async fn create_user(admin: AsAdmin, services: Data<Services>, body: Body) -> Result<HttpResponse> {
    let user = services.accounts.create_user(body.fields().await?, &admin.name).await?;
    Ok(HttpResponse::Created().json(user))
}

/// Change a user's role, disable them, or reset their password
///
/// The last admin can be neither disabled nor given another role.
#[utoipa::path(tag = "Accounts", security(("token" = ["admin"])), params(AccountPath), request_body = ChangeUser,
    responses((status = OK, description = "The user", body = User)))]
#[patch("/users/{id}")]
async fn change_user(
    admin: AsAdmin,
    services: Data<Services>,
    at: Path<AccountPath>,
    body: Body,
) -> Result<Json<User>> {
    services.accounts.change_user(at.id, body.fields().await?, &admin.name).await.map(Json)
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
    services.accounts.tokens(&page).await.map(Json)
}

/// Create an API token
#[utoipa::path(tag = "Accounts", security(("token" = ["admin"])), request_body = CreateToken,
    responses((status = CREATED, description = "The token, with its secret", body = CreatedToken)))]
#[post("/tokens")]
async fn create_token(
    admin: AsAdmin,
    services: Data<Services>,
    body: Body,
) -> Result<HttpResponse> {
    let token = services.accounts.create_token(body.fields().await?, &admin.name).await?;
    Ok(HttpResponse::Created().json(token))
}

/// Revoke an API token
#[utoipa::path(tag = "Accounts", security(("token" = ["admin"])), params(AccountPath),
    responses((status = NO_CONTENT, description = "It stops working on every node within two seconds")))]
#[delete("/tokens/{id}")]
async fn revoke_token(
    admin: AsAdmin,
    services: Data<Services>,
    at: Path<AccountPath>,
) -> Result<HttpResponse> {
    services.accounts.revoke_token(at.id, &admin.name).await?;
    Ok(HttpResponse::NoContent().finish())
}

/// Read the audit log, newest first
#[utoipa::path(tag = "Accounts", security(("token" = ["admin"])), params(PageRequest),
    responses((status = OK, description = "What history does not show", body = Page<AuditEntry>)))]
#[get("/audit")]
async fn list_audit(
    _: AsAdmin,
    services: Data<Services>,
    page: Query<PageRequest>,
) -> Result<Json<Page<AuditEntry>>> {
    services.accounts.audit_log(&page).await.map(Json)
}
