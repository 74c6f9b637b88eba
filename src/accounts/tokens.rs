//! API tokens. The secret goes only to its maker, and only its digest is kept.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::callers::Callers;
use super::error::{Error, Result};
use super::grants;
use super::secrets::{SealedKey, random_secret};
use crate::model::{
    Actor, AuditAction, Grants, Idempotency, Page, Role, Sha256, Timestamp, Token, Window,
    account_name,
};
use crate::store::Store;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CreateToken {
    /// What history calls the token's writes.
    #[schema(min_length = 1, max_length = 100)]
    pub name: String,
    pub role: Role,
    #[serde(default)]
    pub grants: Grants,
    pub expires_at: Option<Timestamp>,
}

#[derive(Serialize, ToSchema)]
pub struct CreatedToken {
    #[serde(flatten)]
    #[schema(inline)]
    pub about: Token,
    /// The secret. Only a repeat of the request, with its `Idempotency-Key`, shows it again.
    pub token: String,
}

/// What is kept under an idempotency key. It takes the maker's credential to get the secret from it.
#[derive(Clone, Serialize, Deserialize)]
pub struct TokenRecord {
    about: Token,
    nonce: String,
}

impl TokenRecord {
    /// Without a key no record is kept, so the nonce itself can be the secret.
    pub fn answer(self, sealed: Option<SealedKey>) -> CreatedToken {
        let Self { about, nonce } = self;
        let secret = sealed.map(|sealed| sealed.secret(&nonce)).unwrap_or(nonce);
        CreatedToken { about, token: format!("tk_{secret}") }
    }
}

#[derive(Clone)]
pub struct Tokens {
    pub(super) store: Store,
    pub(super) callers: Callers,
}

impl Tokens {
    pub async fn list(&self, window: Window<Uuid>) -> Result<Page<Token>> {
        Ok(self.store.tokens(window).await?)
    }

    pub async fn create(
        &self,
        request: CreateToken,
        actor: &Actor,
        sealed: Option<SealedKey>,
    ) -> Result<CreatedToken> {
        let CreateToken { name, role, grants, expires_at } = request;
        if role == Role::App && !grants.is_empty() {
            return Err(Error::AppWithGrants);
        }
        let (name, created_at) = (account_name(&name).map_err(Error::BadName)?, Timestamp::now());
        if expires_at.is_some_and(|expiry| expiry <= created_at) {
            return Err(Error::ExpiryInThePast);
        }
        let (id, created_by, created_by_id) = (Uuid::now_v7(), actor.name.to_string(), actor.id);
        let about =
            Token { id, name, role, grants, created_at, created_by, created_by_id, expires_at };
        let record = TokenRecord { about, nonce: random_secret() };
        let created = record.clone().answer(sealed);

        let transaction = self.store.begin().await?;
        transaction.add_token(&created.about, Sha256::of(created.token.as_bytes())).await?;
        grants::give(&transaction, id, &created.about.grants).await?;
        let detail = Some(grants::describe(role, &created.about.grants));
        transaction.audit(actor, AuditAction::TokenCreated, &created.about, detail).await?;
        transaction.commit_once(sealed.map(|sealed| sealed.key), &record).await?;
        Ok(created)
    }

    pub async fn revoke(&self, id: Uuid, actor: &Actor, key: Option<Idempotency>) -> Result<()> {
        let transaction = self.store.begin().await?;
        let token = transaction.remove_token(id).await?.ok_or(Error::NoToken)?;
        transaction.audit(actor, AuditAction::TokenRevoked, &token, None).await?;
        transaction.commit_once(key, &()).await?;
        self.callers.forget_all();
        Ok(())
    }
}
