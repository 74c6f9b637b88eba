//! Signing in and out.

use std::time::Duration;

use serde::Deserialize;
use utoipa::ToSchema;

use super::callers::{Callers, Credential};
use super::error::{Error, Result};
use super::guesses;
use super::passwords::Passwords;
use super::secrets::random_secret;
use crate::model::{AuditAction, Caller, Sha256, User, account_name};
use crate::store::{Store, StoredUser, Transaction};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SignIn {
    pub name: String,
    pub password: String,
}

pub struct SignedIn {
    pub caller: Caller,
    /// For the cookie.
    pub secret: String,
    pub lasts: Duration,
}

#[derive(Clone)]
pub struct SignIns {
    pub(super) store: Store,
    pub(super) callers: Callers,
    pub(super) passwords: Passwords,
    pub(super) lifetime: Duration,
}

impl SignIns {
    pub async fn sign_in(&self, request: SignIn, address: &str) -> Result<SignedIn> {
        let name = account_name(&request.name).map_err(|_| Error::WrongPassword)?;
        let guess =
            guesses::check(&self.store, &self.passwords, (&name, &request.password), address);
        let StoredUser { user, password_hash } = guess.await?.ok_or(Error::WrongPassword)?;

        // The check took a while, and an admin may have shut the user out meanwhile.
        let transaction = self.store.begin().await?;
        let now = transaction.lock_user(user.id).await?;
        let now = now.filter(|now| now.password_hash == password_hash && !now.user.disabled);
        self.commit_with(transaction, now.ok_or(Error::WrongPassword)?.user, address).await
    }

    pub(super) async fn commit_with(
        &self,
        transaction: Transaction,
        user: User,
        address: &str,
    ) -> Result<SignedIn> {
        let (secret, lasts) = (random_secret(), self.lifetime);
        let caller = Caller::from(&user);
        transaction.add_sign_in(user.id, Sha256::of(secret.as_bytes()), lasts).await?;
        let detail = Some(format!("from {address}"));
        transaction.audit(&caller.actor(), AuditAction::SignedIn, &user, detail).await?;
        transaction.commit().await?;
        Ok(SignedIn { caller, secret, lasts })
    }

    pub async fn sign_out(&self, credential: Credential) -> Result<()> {
        if let Credential::SignIn(digest) = credential {
            self.store.remove_sign_in(digest).await?;
            self.callers.forget(credential);
        }
        Ok(())
    }
}
