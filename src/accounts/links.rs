//! Links from the server's shell, which sign a user in once with no password and no provider.

use std::time::Duration;

use serde::Deserialize;
use utoipa::ToSchema;

use super::error::{Error, Result};
use super::secrets::random_secret;
use super::sign_ins::{Proof, SignIns, SignedIn};
use crate::model::{Actor, AuditAction, Sha256, User};

const LINK_LASTS: Duration = Duration::from_secs(3600);

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct UseLink {
    /// From the link that `themekeep user sign-in-link` printed.
    pub token: String,
}

impl SignIns {
    /// Returns its secret.
    pub async fn new_link(&self, user: &User, actor: &Actor) -> Result<String> {
        if user.identity.is_some() {
            return Err(Error::FromProvider(user.name.clone()));
        }
        if user.disabled {
            return Err(Error::UserDisabled(user.name.clone()));
        }
        let (secret, transaction) = (random_secret(), self.store.begin().await?);
        transaction.add_sign_in_link(user.id, Sha256::of(secret.as_bytes()), LINK_LASTS).await?;
        transaction.audit(actor, AuditAction::SignInLinkCreated, user, None).await?;
        transaction.commit().await?;
        Ok(secret)
    }

    pub async fn use_link(&self, UseLink { token }: UseLink, address: &str) -> Result<SignedIn> {
        let digest = Sha256::of(token.as_bytes());
        let id = self.store.user_of_link(digest).await?.ok_or(Error::LinkEnded)?;
        // The user first, as whoever ends their sign-ins and links takes them.
        let transaction = self.store.begin().await?;
        let user = transaction.lock_user(id).await?.ok_or(Error::LinkEnded)?.user;
        if user.disabled || !transaction.take_sign_in_link(digest).await? {
            return Err(Error::LinkEnded);
        }
        self.commit_with(transaction, user, Proof::Link, address).await
    }
}
