//! Passes: short-lived tokens with which one of an app's users dresses one room.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::error::{Error, Result};
use super::secrets::{SealedKey, random_secret};
use crate::model::{AppUser, Caller, PassScope, Role, Sha256, Timestamp};
use crate::store::{PassRow, Store};

/// Tells a pass from an API token.
pub(super) const PREFIX: &str = "tkp_";
const USUAL_SECONDS: u64 = 3600;
const MOST_SECONDS: u64 = 7 * 24 * 3600;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CreatePass {
    /// The app's own id for the person. The room's other hosts see it in a conflict.
    #[schema(min_length = 1, max_length = 200)]
    user: String,
    #[schema(minimum = 1, maximum = 604800, default = 3600)]
    ttl_seconds: Option<u64>,
}

#[derive(Serialize, ToSchema)]
pub struct CreatedPass {
    /// A bearer token for this room alone.
    token: String,
    expires_at: Timestamp,
}

/// What is kept under an idempotency key. It takes the maker's credential to get the pass from it.
#[derive(Clone, Serialize, Deserialize)]
pub struct PassRecord {
    pass_nonce: String,
    expires_at: Timestamp,
}

impl PassRecord {
    pub fn answer(self, sealed: Option<SealedKey>) -> CreatedPass {
        let Self { pass_nonce, expires_at } = self;
        let secret = sealed.map(|sealed| sealed.secret(&pass_nonce)).unwrap_or(pass_nonce);
        CreatedPass { token: format!("{PREFIX}{secret}"), expires_at }
    }
}

#[derive(Clone)]
pub struct Passes {
    pub(super) store: Store,
}

impl Passes {
    pub async fn create(
        &self,
        PassScope { room, salt }: PassScope,
        CreatePass { user, ttl_seconds }: CreatePass,
        issuer: &Caller,
        sealed: Option<SealedKey>,
    ) -> Result<CreatedPass> {
        let holder = AppUser::try_from(user)?.as_str().to_owned();
        let seconds @ 1..=MOST_SECONDS = ttl_seconds.unwrap_or(USUAL_SECONDS) else {
            return Err(Error::BadPassLifetime(MOST_SECONDS));
        };
        let transaction = self.store.begin().await?;
        let expires_at = transaction.now().await? + Duration::from_secs(seconds);
        let record = PassRecord { pass_nonce: random_secret(), expires_at };
        let created = record.clone().answer(sealed);
        let (digest, issuer) = (Sha256::of(created.token.as_bytes()), issuer.id);
        transaction.add_pass(PassRow { digest, room, salt, holder, issuer, expires_at }).await?;
        transaction.commit_once(sealed.map(|sealed| sealed.key), &record).await?;
        Ok(created)
    }
}

/// All of a user's passes for a room are one caller. So a retry with a new pass still meets its
/// idempotency key, and a new pass brings no new allowance of requests.
pub(super) fn caller(PassRow { room, salt, holder, .. }: PassRow) -> Caller {
    let parts = [room.0.as_bytes(), &salt.0.to_be_bytes()[..], holder.as_bytes()];
    let id = Uuid::from_u128(Sha256::of_parts(&parts).first_half());
    Caller { pass: Some(PassScope { room, salt }), ..Caller::new(id, &holder, Role::App) }
}
