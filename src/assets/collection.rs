//! Removes staging, blobs and derived objects that nothing needs. Any number of nodes may do so at
//! once, beside running uploads: the database gives a blob up for good before its object is deleted.

use std::pin::pin;
use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt};

use super::blobs::{self, Blobs, ObjectKey};
use crate::metrics::{Counters, Registry, register};
use crate::model::{DerivedKey, JobId};
use crate::settings::Settings;
use crate::store::{self, Store};

const STRAYS_PER_STEP: usize = 256;

#[derive(Debug, thiserror::Error)]
enum Error {
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error(transparent)]
    Blobs(#[from] blobs::Error),
}

pub struct Collector {
    store: Store,
    blobs: Blobs,
    interval: Duration,
    retention: Duration,
    collected: Counters<1>,
}

impl Collector {
    pub fn new(store: &Store, blobs: &Blobs, settings: &Settings, registry: &mut Registry) -> Self {
        let help = "Objects that this node's collector deleted";
        Self {
            store: store.clone(),
            blobs: blobs.clone(),
            interval: settings.collect_interval,
            retention: settings.upload_retention,
            collected: register(registry, "collected_objects", help, Counters::default()),
        }
    }

    /// Never returns, and may be cancelled at any time.
    pub async fn keep_collecting(self) {
        let mut shard: u8 = rand::random();
        loop {
            let outcomes = [
                self.staging().await,
                self.unused_blobs().await,
                self.strays(shard).await,
                self.past_zips().await,
                self.derived_strays(shard).await,
            ];
            for error in outcomes.into_iter().filter_map(Result::err) {
                tracing::warn!(%error, "collection will go on in the next round");
            }
            shard = shard.wrapping_add(1);
            tokio::time::sleep(self.interval).await;
        }
    }

    async fn staging(&self) -> Result<(), Error> {
        self.store.expire_staging(self.retention).await?;
        let mut staged = pin!(self.blobs.staged());
        while let Some(job) = staged.try_next().await? {
            if !self.store.needs_staging(job).await? {
                self.delete("staging", vec![ObjectKey::Staging(job)]).await?;
            }
        }
        Ok(())
    }

    async fn unused_blobs(&self) -> Result<(), Error> {
        while self.store.discard_unused_blobs().await? {}
        loop {
            let discarded = self.store.discarded_blobs().await?;
            if discarded.is_empty() {
                return Ok(());
            }
            self.delete("blob", discarded.iter().map(|&blob| blob.into()).collect()).await?;
            let sources: Vec<_> = discarded.iter().map(|blob| blob.sha256).collect();
            self.delete_derived(self.store.derived_from(&sources).await?).await?;
            self.store.forget_blobs(&discarded).await?;
        }
    }

    /// What a crash left half written, or an overtaken worker stored too late. Listing a large
    /// store is dear, so each round looks at one of its 256 shards.
    async fn strays(&self, shard: u8) -> Result<(), Error> {
        self.blobs.remove_partial_files(shard, self.retention).await?;
        let mut steps = pin!(self.blobs.old_blobs(shard, self.retention).chunks(STRAYS_PER_STEP));
        while let Some(old) = steps.next().await {
            let old = old.into_iter().collect::<Result<_, _>>()?;
            let strays = self.store.unknown_blobs(old).await?;
            self.delete("stray", strays.into_iter().map(Into::into).collect()).await?;
        }
        Ok(())
    }

    async fn past_zips(&self) -> Result<(), Error> {
        while self.delete_derived(self.store.derived_from_past_releases().await?).await? {}
        Ok(())
    }

    /// Rows whose blob has gone in any other way, and objects that have no row.
    async fn derived_strays(&self, shard: u8) -> Result<(), Error> {
        while self.delete_derived(self.store.derived_from_lost_blobs(shard).await?).await? {}
        let mut steps = pin!(self.blobs.old_derived(shard, self.retention).chunks(STRAYS_PER_STEP));
        while let Some(old) = steps.next().await {
            let mut strays = old.into_iter().collect::<Result<Vec<_>, _>>()?;
            let sources: Vec<_> = strays.iter().map(|key| key.source).collect();
            let known = self.store.derived_from(&sources).await?;
            strays.retain(|key| !known.contains(key));
            self.delete("stray", strays.into_iter().map(ObjectKey::Derived).collect()).await?;
        }
        Ok(())
    }

    /// Objects first, so that none outlives its row. Returns false if there were none.
    async fn delete_derived(&self, keys: Vec<DerivedKey>) -> Result<bool, Error> {
        if keys.is_empty() {
            return Ok(false);
        }
        let stored = keys.iter().copied().filter(|key| !key.is_source());
        self.delete("derived", stored.map(ObjectKey::Derived).collect()).await?;
        self.store.forget_derived(&keys).await?;
        Ok(true)
    }

    async fn delete(&self, kind: &'static str, keys: Vec<ObjectKey>) -> Result<(), Error> {
        let count = keys.len() as u64;
        self.blobs.delete_all(keys).await?;
        self.collected.get_or_create(&[("kind", kind)]).inc_by(count);
        Ok(())
    }
}

/// Nobody waits for this, since the store may be stalled. If it fails, the collector does it.
pub fn discard_staging(blobs: &Blobs, job: JobId) {
    let blobs = blobs.clone();
    tokio::spawn(async move { blobs.delete(ObjectKey::Staging(job)).await });
}
