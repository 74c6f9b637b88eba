//! The link that makes the first admin. It works for an hour, and only until there is one.

use std::time::Duration;

use serde::Deserialize;
use utoipa::ToSchema;

use super::error::{Error, Result};
use super::passwords::Passwords;
use super::secrets::random_secret;
use super::sign_ins::{Proof, SignIns, SignedIn};
use super::users::{CreateUser, NewUser};
use crate::model::{Actor, Grants, Role, Sha256};
use crate::store::Store;

const LINK_LASTS: Duration = Duration::from_secs(3600);

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// From the link that the server printed.
    pub token: String,
    pub name: String,
    pub password: String,
}

#[derive(Clone)]
pub struct FirstAdmin {
    pub(super) store: Store,
    pub(super) passwords: Passwords,
    pub(super) sign_ins: SignIns,
}

impl FirstAdmin {
    /// Never without passwords, since that admin could not sign in again.
    pub async fn is_needed(&self) -> Result<bool> {
        Ok(self.sign_ins.takes_passwords && self.store.count_admins().await? == 0)
    }

    /// The secret for a new link.
    pub async fn new_link(&self) -> Result<String> {
        let secret = random_secret();
        self.store.add_setup_link(Sha256::of(secret.as_bytes()), LINK_LASTS).await?;
        Ok(secret)
    }

    pub async fn create(&self, request: Setup, address: &str) -> Result<SignedIn> {
        let Setup { token, name, password } = request;
        let is_link = self.store.is_setup_link(Sha256::of(token.as_bytes())).await?;
        if !(is_link && self.is_needed().await?) {
            return Err(Error::SetupLinkEnded);
        }
        let request = CreateUser { name, role: Role::Admin, grants: Grants::default(), password };
        let admin = NewUser::prepare(request, &self.passwords).await?;

        let transaction = self.store.begin().await?;
        if transaction.lock_admins().await? > 0 {
            return Err(Error::SetupLinkEnded);
        }
        transaction.remove_setup_links().await?;
        let admin = admin.add(&transaction, &Actor::named("setup link")).await?;
        self.sign_ins.commit_with(transaction, admin, Proof::Password, address).await
    }
}
