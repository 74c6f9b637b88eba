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

/// How somebody showed who they are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Proof {
    Password,
    Link,
    Provider,
}

#[derive(Clone)]
pub struct SignIns {
    pub(super) store: Store,
    pub(super) callers: Callers,
    pub(super) passwords: Passwords,
    pub(super) lifetime: Duration,
    pub(super) provider_lifetime: Duration,
    pub(super) takes_passwords: bool,
}

impl SignIns {
    pub async fn sign_in(&self, request: SignIn, address: &str) -> Result<SignedIn> {
        if !self.takes_passwords {
            return Err(Error::PasswordsOff);
        }
        let name = account_name(&request.name).map_err(|_| Error::WrongPassword)?;
        let guess =
            guesses::check(&self.store, &self.passwords, (&name, &request.password), address);
        let StoredUser { user, password_hash } = guess.await?.ok_or(Error::WrongPassword)?;

        // The check took a while, and an admin may have shut the user out meanwhile.
        let transaction = self.store.begin().await?;
        let now = transaction.lock_user(user.id).await?;
        let now = now.filter(|now| now.password_hash == password_hash && !now.user.disabled);
        self.commit_with(
            transaction,
            now.ok_or(Error::WrongPassword)?.user,
            Proof::Password,
            address,
        )
        .await
    }

    pub(super) async fn commit_with(
        &self,
        transaction: Transaction,
        user: User,
        proof: Proof,
        address: &str,
    ) -> Result<SignedIn> {
        let (lasts, how) = match proof {
            Proof::Password => (self.lifetime, ""),
            Proof::Link => (self.lifetime, ", by a link"),
            Proof::Provider => (self.provider_lifetime.min(self.lifetime), ", by single sign-on"),
        };
        let (secret, caller) = (random_secret(), self.as_known_here(Caller::from(&user)));
        let digest = Sha256::of(secret.as_bytes());
        transaction.add_sign_in(user.id, digest, lasts, proof == Proof::Password).await?;
        let detail = Some(format!("from {address}{how}"));
        transaction.audit(&caller.actor(), AuditAction::SignedIn, &user, detail).await?;
        transaction.commit().await?;
        Ok(SignedIn { caller, secret, lasts })
    }

    /// A password that cannot be used is as good as none.
    pub(super) fn as_known_here(&self, caller: Caller) -> Caller {
        Caller { has_password: caller.has_password && self.takes_passwords, ..caller }
    }

    /// For a start, so that turning passwords off also shuts out whoever came in with one.
    pub async fn end_those_turned_off(&self) -> Result<()> {
        if !self.takes_passwords {
            self.store.remove_sign_ins_by_password().await?;
        }
        Ok(())
    }

    pub async fn sign_out(&self, credential: Credential) -> Result<()> {
        if let Credential::SignIn(digest) = credential {
            self.store.remove_sign_in(digest).await?;
            self.callers.forget(credential);
        }
        Ok(())
    }
}
