//! API tokens. The secret is shown once, and only its digest is kept.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Accounts, MAX_NAME_CHARS, new_secret};
use crate::model::{Code, Page, PageRequest, Result, Role, Timestamp, Token, single_line};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CreateToken {
    /// What history calls the token's writes.
    #[schema(min_length = 1, max_length = 100)]
    pub name: String,
    pub role: Role,
    pub expires_at: Option<Timestamp>,
}

#[derive(Serialize, ToSchema)]
pub struct CreatedToken {
    #[serde(flatten)]
    #[schema(inline)]
    pub about: Token,
    /// The secret. It is never shown again.
    pub token: String,
}

impl Accounts {
    pub async fn create_token(&self, request: CreateToken, actor: &str) -> Result<CreatedToken> {
        let CreateToken { name, role, expires_at } = request;
        let (name, created_at) = (single_line("name", &name, MAX_NAME_CHARS)?, Timestamp::now());
        if expires_at.is_some_and(|expiry| expiry <= created_at) {
            return Err(Code::InvalidRequest
                .because("`expires_at` is in the past. Give a later time, or leave it out."));
        }
        let about = Token {
            id: Uuid::now_v7(),
            name,
            role,
            created_at,
            created_by: actor.to_owned(),
            expires_at,
        };
        let (token, digest) = new_secret("tk_");
        self.store.create_token(&about, digest).await?;
        Ok(CreatedToken { about, token })
    }

    pub async fn tokens(&self, page: &PageRequest) -> Result<Page<Token>> {
        self.store.tokens(page).await
    }

    pub async fn revoke_token(&self, id: Uuid, actor: &str) -> Result<()> {
        self.store.revoke_token(id, actor).await.inspect(|()| self.callers.clear())
    }
}
