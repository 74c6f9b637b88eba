//! Users, tokens and the audit log, without their secrets.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};
use uuid::Uuid;

use super::{Caller, Grants, Identity, Result, Role, Timestamp, single_line};

/// A user's or token's name, as it is stored.
pub fn account_name(typed: &str) -> Result<String> {
    single_line("name", typed, 100)
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct User {
    pub id: Uuid,
    pub name: String,
    pub role: Role,
    #[serde(default)]
    #[schema(required)]
    pub grants: Grants,
    pub disabled: bool,
    /// Set for a user who comes by single sign-on, and so has no password.
    #[schema(required)]
    pub identity: Option<Identity>,
    pub created_at: Timestamp,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Token {
    pub id: Uuid,
    pub name: String,
    pub role: Role,
    #[serde(default)]
    #[schema(required)]
    pub grants: Grants,
    pub created_at: Timestamp,
    pub created_by: String,
    /// The user's or token's id. Null for the command line, or if one from before version 0.2.0 is gone.
    #[schema(required)]
    pub created_by_id: Option<Uuid>,
    #[schema(required)]
    pub expires_at: Option<Timestamp>,
}

impl From<&User> for Caller {
    fn from(user: &User) -> Self {
        let (grants, has_password) = (user.grants.clone(), user.identity.is_none());
        Self { grants, has_password, ..Self::new(user.id, &user.name, user.role) }
    }
}

impl From<Token> for Caller {
    fn from(Token { id, name, role, grants, created_by_id, .. }: Token) -> Self {
        Self { grants, maker: created_by_id, ..Self::new(id, &name, role) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub enum AuditAction {
    #[serde(rename = "user.signed_in")]
    SignedIn,
    #[serde(rename = "user.sign_in_failed")]
    SignInFailed,
    #[serde(rename = "user.sign_in_link_created")]
    SignInLinkCreated,
    #[serde(rename = "user.created")]
    UserCreated,
    #[serde(rename = "user.role_changed")]
    RoleChanged,
    #[serde(rename = "user.grants_changed")]
    GrantsChanged,
    #[serde(rename = "user.renamed")]
    UserRenamed,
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
    #[serde(rename = "webhook.created")]
    WebhookCreated,
    #[serde(rename = "webhook.deleted")]
    WebhookDeleted,
    #[serde(rename = "webhook.resent")]
    WebhookResent,
    #[serde(rename = "release.published")]
    Published,
    #[serde(rename = "release.scheduled")]
    Scheduled,
    #[serde(rename = "release.cancelled")]
    ReleaseCancelled,
    #[serde(rename = "release.withdrawn")]
    Withdrawn,
    #[serde(rename = "release.submitted")]
    ReleaseSubmitted,
    #[serde(rename = "release.approved")]
    ReleaseApproved,
    #[serde(rename = "release.rejected")]
    ReleaseRejected,
    #[serde(rename = "preview.created")]
    PreviewCreated,
    #[serde(rename = "preview.revoked")]
    PreviewRevoked,
    #[serde(rename = "template.trashed")]
    Trashed,
    #[serde(rename = "template.restored")]
    Restored,
    #[serde(rename = "template.purged")]
    Purged,
    #[serde(rename = "template.variants_updated")]
    VariantsUpdated,
    #[serde(rename = "template.parent_set")]
    ParentSet,
    #[serde(rename = "template.moved")]
    Moved,
    #[serde(rename = "collection.stored")]
    CollectionStored,
    #[serde(rename = "collection.deleted")]
    CollectionDeleted,
    #[serde(rename = "blob.taken_down")]
    TakenDown,
    #[serde(rename = "hold.broken")]
    HoldBroken,
    #[serde(rename = "schema.stored")]
    SchemaStored,
    #[serde(rename = "edition.stored")]
    EditionStored,
    #[serde(rename = "edition.deleted")]
    EditionDeleted,
    #[serde(rename = "room.reset")]
    RoomReset,
    #[serde(rename = "room.deleted")]
    RoomDeleted,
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
    /// The name of a user, token, collection or schema, the id of a template or room, the SHA-256 of a file, or a webhook's origin.
    pub subject: String,
    /// The id of a subject that is a user, a token or a webhook. Null for a token from before version 0.2.0.
    #[schema(required)]
    pub subject_id: Option<Uuid>,
    #[schema(required)]
    pub detail: Option<String>,
}

/// An entry must match all that are given.
#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct AuditFilter {
    #[param(inline)]
    pub action: Option<AuditAction>,
    /// An entry's `actor` or `actor_id`, exactly.
    pub actor: Option<String>,
    /// An entry's `subject` or `subject_id`, exactly.
    pub subject: Option<String>,
}

/// What an entry in the audit log is about.
pub struct AuditSubject {
    pub name: String,
    pub id: Option<Uuid>,
}

impl From<&User> for AuditSubject {
    fn from(user: &User) -> Self {
        Self { name: user.name.clone(), id: Some(user.id) }
    }
}

impl From<&Token> for AuditSubject {
    fn from(token: &Token) -> Self {
        Self { name: token.name.clone(), id: Some(token.id) }
    }
}

impl From<&str> for AuditSubject {
    fn from(name: &str) -> Self {
        Self { name: name.to_owned(), id: None }
    }
}
