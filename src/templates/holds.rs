//! Holds: one operator or job keeps a template, until a time on the database's clock.

use std::time::Duration;

use super::{Error, Result};
use crate::events::Feed;
use crate::model::{
    Actor, Code, Denied, GrantedHold, Hold, HoldToken, Idempotency, TemplateId, Timestamp,
};
use crate::store::{Store, Transaction};

const DEFAULT_SECONDS: u32 = 300;

#[derive(Clone)]
pub struct Holds {
    store: Store,
    feed: Feed,
}

impl Holds {
    pub(super) fn new(store: Store, feed: Feed) -> Self {
        Self { store, feed }
    }

    pub async fn take(
        &self,
        id: TemplateId,
        (ttl_seconds, note): (Option<u32>, Option<String>),
        holder: &Actor,
        key: Option<Idempotency>,
    ) -> Result<GrantedHold> {
        let transaction = self.store.begin().await?;
        let guard = transaction.lock_template(id).await?;
        guard.admit(None)?;
        let ttl_seconds = ttl_seconds.unwrap_or(DEFAULT_SECONDS);
        let hold = Hold {
            holder: holder.name.to_string(),
            holder_id: holder.id,
            note,
            taken_at: guard.now,
            expires_at: guard.now + Duration::from_secs(ttl_seconds.into()),
            job: None,
        };
        let granted = GrantedHold { token: HoldToken::generate(), hold, ttl_seconds };
        transaction.write_hold(id, &granted).await?;
        self.commit(id, transaction, key, granted).await
    }

    pub async fn renew(
        &self,
        id: TemplateId,
        token: HoldToken,
        ttl_seconds: Option<u32>,
        key: Option<Idempotency>,
    ) -> Result<GrantedHold> {
        let transaction = self.store.begin().await?;
        let guard = transaction.lock_template(id).await?;
        guard.admit(Some(token))?;
        let mut granted = guard.hold.ok_or(Denied::HoldLost)?;
        granted.ttl_seconds = ttl_seconds.unwrap_or(granted.ttl_seconds);
        granted.hold.expires_at = guard.now + Duration::from_secs(granted.ttl_seconds.into());
        transaction.write_hold(id, &granted).await?;
        self.commit(id, transaction, key, granted).await
    }

    pub async fn release(
        &self,
        id: TemplateId,
        token: Option<HoldToken>,
        key: Option<Idempotency>,
    ) -> Result<()> {
        let transaction = self.store.begin().await?;
        transaction.lock_template(id).await?.admit(token)?;
        transaction.clear_hold(id).await?;
        self.commit(id, transaction, key, ()).await
    }

    /// Ends somebody else's hold, and records that. An exclusive upload fails with its hold.
    pub async fn break_hold(
        &self,
        id: TemplateId,
        taken_at: Option<Timestamp>,
        actor: &Actor,
        key: Option<Idempotency>,
    ) -> Result<()> {
        let transaction = self.store.begin().await?;
        if let Some(GrantedHold { hold, .. }) = transaction.lock_existing(id).await?.hold {
            if taken_at.is_some_and(|meant| meant != hold.taken_at) {
                return Err(Error::AnotherHold(hold.holder));
            }
            transaction.clear_hold(id).await?;
            if let Some(job) = hold.job {
                let why = format!(
                    "{} broke this upload's hold. Retry the job when they are done.",
                    actor.name
                );
                transaction.fail_running_job(job, &Code::HoldLost.because(why)).await?;
            }
            transaction.audit_broken_hold(actor, id, &hold).await?;
        }
        self.commit(id, transaction, key, ()).await
    }

    async fn commit<T: serde::Serialize>(
        &self,
        id: TemplateId,
        transaction: Transaction,
        key: Option<Idempotency>,
        answer: T,
    ) -> Result<T> {
        transaction.commit_once(key, &answer).await?;
        self.feed.changed(id);
        Ok(answer)
    }
}
