//! Users, tokens and the audit log, without their secrets.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Role, Timestamp};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct User {
    pub id: Uuid,
    pub name: String,
    pub role: Role,
    pub disabled: bool,
    pub created_at: Timestamp,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Token {
    pub id: Uuid,
    pub name: String,
    pub role: Role,
    pub created_at: Timestamp,
    pub created_by: String,
    #[schema(required)]
    pub expires_at: Option<Timestamp>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub enum AuditAction {
    #[serde(rename = "user.signed_in")]
    SignedIn,
    #[serde(rename = "user.sign_in_failed")]
    SignInFailed,
    #[serde(rename = "user.created")]
    UserCreated,
    #[serde(rename = "user.role_changed")]
    RoleChanged,
    #[serde(rename = "user.disabled")]
    UserDisabled,
    #[serde(rename = "user.enabled")]
    UserEnabled,
    #[serde(rename = "user.password_changed")]
    PasswordChanged,
    #[serde(rename = "token.created")]
    TokenCreated,
    #[serde(rename = "token.revoked")]
    TokenRevoked,
    #[serde(rename = "release.published")]
    Published,
    #[serde(rename = "release.scheduled")]
    Scheduled,
    #[serde(rename = "release.cancelled")]
    ReleaseCancelled,
    #[serde(rename = "release.withdrawn")]
    Withdrawn,
    #[serde(rename = "template.trashed")]
    Trashed,
    #[serde(rename = "template.restored")]
    Restored,
    #[serde(rename = "hold.broken")]
    HoldBroken,
    #[serde(rename = "schema.stored")]
    SchemaStored,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct AuditEntry {
    pub id: Uuid,
    pub at: Timestamp,
    pub actor: String,
    /// The user's or token's id. Null for the command line, and from before version 0.2.0.
    #[schema(required)]
    pub actor_id: Option<Uuid>,
    pub action: AuditAction,
    /// The name of a user, token or schema, or the id of a template.
    pub subject: String,
    #[schema(required)]
    pub detail: Option<String>,
}
