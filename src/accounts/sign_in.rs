//! Signing in and out, and becoming the first admin.

use std::time::Duration;

use serde::Deserialize;
use utoipa::ToSchema;

use super::{Accounts, Credential, MAX_NAME_CHARS, new_secret};
use crate::model::{Caller, Code, Problem, Result, Sha256, User, fold_case, single_line};
use crate::store::UserChange;

const SETUP_LINK_LASTS: Duration = Duration::from_secs(3600);
const ATTEMPT_WINDOW: Duration = Duration::from_secs(300);
/// Wrong passwords in one window. The limit on a name from one address comes first, so that one
/// guesser cannot lock the user out everywhere.
const PER_NAME_AND_ADDRESS: i64 = 10;
const PER_ADDRESS: i64 = 100;
const PER_NAME: i64 = 50;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct SignIn {
    pub name: String,
    pub password: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Setup {
    /// From the link that the server printed.
    pub token: String,
    pub name: String,
    pub password: String,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ChangePassword {
    pub current_password: String,
    #[schema(min_length = 10, max_length = 1000)]
    pub password: String,
}

pub struct SignedIn {
    pub caller: Caller,
    /// For the cookie.
    pub secret: String,
    pub lasts: Duration,
}

fn wrong_password() -> Problem {
    Code::Unauthenticated.because("The name or the password is wrong, or the account is disabled.")
}

impl Accounts {
    pub async fn needs_setup(&self) -> Result<bool> {
        Ok(!self.store.has_admin().await?)
    }

    /// The secret for a link that works for an hour, and only until there is an admin.
    pub async fn new_setup_token(&self) -> Result<String> {
        let (secret, digest) = new_secret("");
        self.store.add_setup_link(digest, SETUP_LINK_LASTS).await.map(|()| secret)
    }

    pub async fn set_up(&self, request: Setup, address: &str) -> Result<SignedIn> {
        let stale = || {
            Code::Forbidden.because("This setup link has expired or was used. Restart the server for a new one, or sign in.")
        };
        if !self.store.is_setup_link(Sha256::of(request.token.as_bytes())).await? {
            return Err(stale());
        }
        let name = single_line("name", &request.name, MAX_NAME_CHARS)?;
        let hash = self.passwords.hash(&request.password).await?;
        let user = self.store.create_first_admin(name, hash.clone()).await?.ok_or_else(stale)?;
        self.begin_sign_in(user, &hash, address).await
    }

    pub async fn sign_in(&self, request: SignIn, address: &str) -> Result<SignedIn> {
        let name =
            single_line("name", &request.name, MAX_NAME_CHARS).map_err(|_| wrong_password())?;
        let (user, hash) = self
            .check_password(&name, &request.password, address)
            .await?
            .ok_or_else(wrong_password)?;
        self.begin_sign_in(user, &hash, address).await
    }

    pub async fn sign_out(&self, credential: Credential) -> Result<()> {
        if let Credential::SignIn(digest) = credential {
            self.store.remove_sign_in(digest).await?;
            self.callers.forget(&credential);
        }
        Ok(())
    }

    /// Ends the user's other sign-ins.
    pub async fn change_own_password(
        &self,
        caller: &Caller,
        credential: Credential,
        request: ChangePassword,
        address: &str,
    ) -> Result<()> {
        let Credential::SignIn(digest) = credential else {
            return Err(Code::WrongState.because("A token has no password. Sign in as a user."));
        };
        if self.check_password(&caller.name, &request.current_password, address).await?.is_none() {
            return Err(Code::InvalidRequest.because("`current_password` is wrong."));
        }
        let password_hash = Some(self.passwords.hash(&request.password).await?);
        let change =
            UserChange { password_hash, keep_sign_in: Some(digest), ..UserChange::default() };
        self.store.change_user(caller.id, change, &caller.name).await.map(|_| self.callers.clear())
    }

    async fn begin_sign_in(
        &self,
        user: User,
        password_hash: &str,
        address: &str,
    ) -> Result<SignedIn> {
        let ((secret, digest), lasts) = (new_secret(""), self.sign_in_lifetime);
        if !self.store.add_sign_in(&user, password_hash, digest, lasts, address).await? {
            return Err(wrong_password());
        }
        Ok(SignedIn {
            caller: Caller { id: user.id, name: user.name.into(), role: user.role },
            secret,
            lasts,
        })
    }

    /// The user and their hash, if the password is right. Attempts are counted in the database
    /// before they are checked, so neither several nodes nor parallel requests get more of them.
    async fn check_password(
        &self,
        name: &str,
        password: &str,
        address: &str,
    ) -> Result<Option<(User, String)>> {
        let folded = fold_case(name);
        let limits = [
            (folded.as_str(), address, PER_NAME_AND_ADDRESS),
            ("", address, PER_ADDRESS),
            (&folded, "", PER_NAME),
        ]
        .map(|(name, address, limit)| {
            (Sha256::of_parts(&[name.as_bytes(), address.as_bytes()]), limit)
        });
        for (subject, limit) in limits {
            let (attempts, left) = self.store.count_attempt(subject, ATTEMPT_WINDOW).await?;
            if attempts > limit {
                let detail = format!(
                    "There have been too many wrong passwords. Try again in {} seconds.",
                    left.as_secs() + 1
                );
                return Err(Code::RateLimited
                    .because(detail)
                    .with(|details| details.retry_after = Some(left)));
            }
        }
        let found = self.store.user_named(name).await?;
        let matches =
            self.passwords.matches(password, found.as_ref().map(|(_, hash)| hash.clone())).await?;
        match found {
            Some((user, hash)) if matches && !user.disabled => {
                for (subject, _) in limits {
                    self.store.uncount_attempt(subject).await?;
                }
                Ok(Some((user, hash)))
            }
            Some((user, _)) => self.store.note_failed_sign_in(&user, address).await.map(|()| None),
            None => Ok(None),
        }
    }
}
