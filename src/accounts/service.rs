//! The parts of this module, put together.

use uuid::Uuid;

use super::callers::{Callers, Credential};
use super::error::Result;
use super::identities::Identities;
use super::passes::Passes;
use super::passwords::Passwords;
use super::setup::FirstAdmin;
use super::sign_ins::SignIns;
use super::tokens::Tokens;
use super::users::Users;
use crate::model::{AuditEntry, AuditFilter, Caller, Page, Window};
use crate::settings::Settings;
use crate::store::Store;

#[derive(Clone)]
pub struct Accounts {
    pub users: Users,
    pub tokens: Tokens,
    pub passes: Passes,
    pub sign_ins: SignIns,
    pub identities: Identities,
    pub first_admin: FirstAdmin,
    callers: Callers,
    store: Store,
}

impl Accounts {
    pub fn new(store: Store, settings: &Settings) -> Self {
        let (callers, passwords) = (Callers::new(store.clone()), Passwords::default());
        let sign_ins = SignIns {
            store: store.clone(),
            callers: callers.clone(),
            passwords: passwords.clone(),
            lifetime: settings.sign_in_lifetime,
            provider_lifetime: settings.oidc_sign_in_lifetime,
            takes_passwords: settings.password_sign_in,
        };
        Self {
            users: Users {
                store: store.clone(),
                callers: callers.clone(),
                passwords: passwords.clone(),
            },
            tokens: Tokens { store: store.clone(), callers: callers.clone() },
            passes: Passes { store: store.clone() },
            identities: Identities { store: store.clone(), sign_ins: sign_ins.clone() },
            first_admin: FirstAdmin { store: store.clone(), passwords, sign_ins: sign_ins.clone() },
            sign_ins,
            callers,
            store,
        }
    }

    pub async fn authenticate(&self, credential: Credential) -> Result<Caller> {
        Ok(self.sign_ins.as_known_here(self.callers.of(credential).await?))
    }

    /// Makes a change to rights show at once on this node.
    pub fn forget_callers(&self) {
        self.callers.forget_all();
    }

    pub async fn audit_log(
        &self,
        filter: AuditFilter,
        window: Window<Uuid>,
    ) -> Result<Page<AuditEntry>> {
        Ok(self.store.audit_log(filter, window).await?)
    }
}
