//! Users, API tokens, sign-ins and the first-run setup link.

mod access;
mod passwords;
mod sign_in;
mod tokens;
mod users;

use std::sync::Arc;
use std::time::Duration;

pub use access::{Action, Refusal, Resource, authorize};
pub use sign_in::{ChangePassword, Setup, SignIn, SignedIn};
pub use tokens::{CreateToken, CreatedToken};
pub use users::{ChangeUser, CreateUser};

use crate::cache::FreshCache;
use crate::model::{AuditEntry, Caller, Code, Page, PageRequest, Result, Sha256};
use crate::settings::Settings;
use crate::store::Store;
use passwords::Passwords;

const MAX_NAME_CHARS: usize = 100;

/// The digest of a secret that a request carried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Credential {
    Token(Sha256),
    SignIn(Sha256),
}

#[derive(Clone)]
pub struct Accounts {
    store: Store,
    callers: Arc<FreshCache<Credential, Option<Caller>>>,
    passwords: Passwords,
    sign_in_lifetime: Duration,
}

impl Accounts {
    pub fn new(store: Store, settings: &Settings) -> Self {
        Self {
            store,
            callers: Arc::default(),
            passwords: Passwords::default(),
            sign_in_lifetime: settings.sign_in_lifetime,
        }
    }

    /// Asks the database at most once a second for each credential.
    pub async fn authenticate(&self, credential: Credential) -> Result<Caller> {
        let look_up = || async {
            match credential {
                Credential::Token(digest) => self.store.token_caller(digest).await,
                Credential::SignIn(digest) => self.store.signed_in_caller(digest).await,
            }
        };
        self.callers.get(&credential, look_up).await?.ok_or_else(|| {
            Code::Unauthenticated.because(match credential {
                Credential::Token(_) => {
                    "This token is unknown, expired or revoked. Ask an admin for a new one."
                }
                Credential::SignIn(_) => "Your sign-in has ended. Sign in again.",
            })
        })
    }

    pub async fn audit_log(&self, page: &PageRequest) -> Result<Page<AuditEntry>> {
        self.store.audit_log(page).await
    }
}

/// 256 random bits, and their digest. A fast hash is enough for a secret that cannot be guessed.
fn new_secret(prefix: &str) -> (String, Sha256) {
    let secret = format!("{prefix}{}", hex::encode(rand::random::<[u8; 32]>()));
    let digest = Sha256::of(secret.as_bytes());
    (secret, digest)
}
