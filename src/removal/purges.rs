//! Erases a template that is in the trash.

use std::time::Duration;

use futures_util::TryFutureExt;

use super::error::{Error, Result};
use crate::assets::erasure::Eraser;
use crate::model::{Actor, Idempotency, TemplateId};
use crate::store::Store;

/// Less than proxies wait for an answer.
const LONGEST_WAIT: Duration = Duration::from_secs(10);

pub struct Purges {
    store: Store,
    eraser: Eraser,
}

impl Purges {
    pub fn new(store: &Store, eraser: &Eraser) -> Self {
        Self { store: store.clone(), eraser: eraser.clone() }
    }

    /// From here on, the template cannot leave the trash. Taking it out locks the same row.
    pub async fn begin(
        &self,
        id: TemplateId,
        actor: &Actor,
        key: Option<Idempotency>,
    ) -> Result<()> {
        let transaction = self.store.begin().await?;
        if !transaction.lock_template(id).await?.trashed {
            return Err(Error::NotTrashed);
        }
        transaction.begin_purge(id, actor).await?;
        Ok(transaction.commit_once(key, &()).await?)
    }

    /// No request finds the template once this returns. A long history may take longer to erase.
    pub async fn finish(&self, id: TemplateId) -> Result<()> {
        self.store.erase_head(id).await?;
        let eraser = self.eraser.clone();
        let rest = async move {
            eraser.purged(id).await?;
            eraser.unused().await
        };
        let rest = rest.unwrap_or_else(move |error| {
            tracing::warn!(template = %id, %error, "the collector will finish a purge");
        });
        tokio::time::timeout(LONGEST_WAIT, tokio::spawn(rest)).await.ok();
        Ok(())
    }
}
