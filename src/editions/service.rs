//! Reads, stores and removes editions, and lists their claims.

use serde::{Deserialize, Serialize};

use super::claims::Claims;
use super::error::{Error, Result};
use super::terms::{Terms, check_seen};
use crate::delivery::Delivery;
use crate::metrics::Registry;
use crate::model::{
    Actor, AppUser, AuditAction, Claim, Edition, Expected, Idempotency, Page, TemplateId, Window,
};
use crate::store::{SaleState, Store, Transaction};

#[derive(Serialize, Deserialize)]
pub struct Stored {
    /// A purge finds a key's record by this.
    template: TemplateId,
    pub is_new: bool,
    pub edition: Edition,
}

pub struct Editions {
    pub claims: Claims,
    store: Store,
    delivery: Delivery,
}

impl Editions {
    pub fn new(store: &Store, delivery: &Delivery, registry: &mut Registry) -> Self {
        let claims = Claims::new(store.clone(), registry);
        Self { claims, store: store.clone(), delivery: delivery.clone() }
    }

    pub async fn get(&self, id: TemplateId) -> Result<Edition> {
        let state = self.store.sale_state(id).await?;
        // One in the trash is never live.
        if !state.is_some_and(|state| state.is_live) {
            self.store.existing(id).await?;
        }
        Ok(state.ok_or(Error::NoEdition)?.edition)
    }

    /// For the app's users, to whom a theme that is not live has no edition.
    pub async fn published(&self, id: TemplateId) -> Result<Edition> {
        let state = self.store.sale_state(id).await?.filter(|state| state.is_live);
        Ok(state.ok_or(Error::NoEdition)?.edition)
    }

    pub async fn put(
        &self,
        id: TemplateId,
        (terms, expected): (Terms, Expected),
        actor: &Actor,
        key: Option<Idempotency>,
    ) -> Result<Stored> {
        terms.check()?;
        let (transaction, state) = self.lock(id).await?;
        let before = state.map(|state| state.edition);
        let edition = terms.applied_to(before, &expected)?;
        if before != Some(edition) {
            let is_restocked = state.is_some_and(|it| it.is_restocked || it.edition.is_sold_out());
            transaction.put_edition(id, edition, is_restocked).await?;
            let detail = Some(terms.describe());
            transaction.audit_template(actor, AuditAction::EditionStored, id, detail).await?;
        }
        let stored = Stored { template: id, is_new: before.is_none(), edition };
        self.commit(transaction, id, key, &stored).await.map(|()| stored)
    }

    pub async fn remove(
        &self,
        id: TemplateId,
        expected: Expected,
        actor: &Actor,
        key: Option<Idempotency>,
    ) -> Result<()> {
        let (transaction, state) = self.lock(id).await?;
        let edition = state.ok_or(Error::NoEdition)?.edition;
        check_seen(Some(edition), &expected)?;
        if edition.claimed > 0 {
            return Err(Error::HasClaims(edition.claimed));
        }
        transaction.remove_edition(id).await?;
        transaction.audit_template(actor, AuditAction::EditionDeleted, id, None).await?;
        self.commit(transaction, id, key, &()).await
    }

    /// Newest first, or only that of `user`.
    pub async fn claims_of(
        &self,
        id: TemplateId,
        user: Option<AppUser>,
        window: Window<i64>,
    ) -> Result<Page<Claim>> {
        let edition = (id, self.get(id).await?.claimed);
        Ok(match user {
            Some(user) => Page::whole(self.store.claims_among(edition, &[&user]).await?),
            None => self.store.claims_of_edition(edition, window).await?,
        })
    }

    /// The template's row too, since an edition that is yet to be made has none to lock.
    async fn lock(&self, id: TemplateId) -> Result<(Transaction, Option<SaleState>)> {
        let transaction = self.store.begin().await?;
        transaction.lock_existing(id).await?;
        let state = transaction.lock_edition(id).await?;
        Ok((transaction, state))
    }

    async fn commit(
        &self,
        transaction: Transaction,
        id: TemplateId,
        key: Option<Idempotency>,
        outcome: &impl Serialize,
    ) -> Result<()> {
        let committed = transaction.commit_once(key, outcome).await;
        // Also after an error, which may have come after the write.
        self.claims.forget(id);
        self.delivery.forget(&[id]);
        Ok(committed?)
    }
}
