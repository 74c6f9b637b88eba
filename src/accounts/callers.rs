//! Whose a credential is. The database is asked at most once a second for each.

use std::sync::Arc;

use super::error::{Error, Result};
use super::passes;
use crate::cache::FreshCache;
use crate::model::{Caller, Sha256};
use crate::store::Store;

const KNOWN_BYTES: usize = 4 << 20;
const BYTES_PER_GRANT: usize = 100;

/// The digest of a secret that a request carried.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Credential {
    Token(Sha256),
    Pass(Sha256),
    SignIn(Sha256),
}

impl Credential {
    pub fn bearer(secret: &[u8]) -> Self {
        let is_pass = secret.starts_with(passes::PREFIX.as_bytes());
        (if is_pass { Self::Pass } else { Self::Token })(Sha256::of(secret))
    }
}

#[derive(Clone)]
pub(super) struct Callers {
    store: Store,
    known: Arc<FreshCache<Credential, Option<Caller>>>,
}

impl Callers {
    pub fn new(store: Store) -> Self {
        let size_of = |caller: &Option<Caller>| {
            caller.as_ref().map_or(0, |caller| caller.grants.len() * BYTES_PER_GRANT)
        };
        Self { store, known: Arc::new(FreshCache::sized(KNOWN_BYTES, size_of)) }
    }

    pub async fn of(&self, credential: Credential) -> Result<Caller> {
        let look_up = || async {
            match credential {
                Credential::Token(digest) => self.store.token_caller(digest).await,
                Credential::Pass(digest) => Ok(self.store.pass(digest).await?.map(passes::caller)),
                Credential::SignIn(digest) => self.store.signed_in_caller(digest).await,
            }
        };
        self.known.get(&credential, look_up).await?.ok_or(match credential {
            Credential::Token(_) => Error::TokenEnded,
            Credential::Pass(_) => Error::PassEnded,
            Credential::SignIn(_) => Error::SignInEnded,
        })
    }

    /// Makes its end show at once on this node.
    pub fn forget(&self, credential: Credential) {
        self.known.forget(&credential);
    }

    pub fn forget_all(&self) {
        self.known.clear();
    }
}
