//! Removes staging, blobs and derived objects that nothing needs. Any number of nodes may do so at
//! once, beside running uploads: the database gives a blob up for good before its object is deleted.

use std::pin::pin;
use std::time::Duration;

use futures_util::{StreamExt, TryStreamExt};
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;

use super::blobs::{Blobs, ObjectKey};
use super::erasure::{Eraser, Error};
use crate::cache::FRESH_FOR;
use crate::metrics::{Registry, register};
use crate::model::JobId;
use crate::settings::Settings;
use crate::store::Store;

const STRAYS_PER_STEP: usize = 256;

pub struct Collector {
    store: Store,
    blobs: Blobs,
    eraser: Eraser,
    interval: Duration,
    retention: Duration,
    stored_bytes: Family<[(&'static str, &'static str); 1], Gauge>,
}

impl Collector {
    pub fn new(eraser: &Eraser, settings: &Settings, registry: &mut Registry) -> Self {
        let help = "Objects that this node deleted";
        register(registry, "collected_objects", help, eraser.deleted.clone());
        let help = "Bytes in the object store, as of this node's last round of collection";
        Self {
            store: eraser.store.clone(),
            blobs: eraser.blobs.clone(),
            eraser: eraser.clone(),
            interval: settings.collect_interval,
            retention: settings.upload_retention,
            stored_bytes: register(registry, "stored_bytes", help, Family::default()),
        }
    }

    /// Never returns, and may be cancelled at any time.
    pub async fn keep_collecting(self) {
        let mut shard: u8 = rand::random();
        loop {
            let outcomes = [
                self.taken_down().await,
                self.eraser.unfinished_purges().await,
                self.staging().await,
                self.eraser.unused().await,
                self.measure().await,
                self.strays(shard).await,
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
                self.eraser.delete("staging", vec![ObjectKey::Staging(job)]).await?;
            }
        }
        Ok(())
    }

    /// Finishes what a request could not. No node serves these bytes from its caches any more.
    async fn taken_down(&self) -> Result<(), Error> {
        self.eraser.taken_down(self.store.now().await? - 2 * FRESH_FOR).await
    }

    async fn measure(&self) -> Result<(), Error> {
        let (blobs, derived) = (self.store.blob_bytes().await?, self.store.derived_bytes().await?);
        for (kind, bytes) in [("blob", blobs), ("derived", derived)] {
            self.stored_bytes.get_or_create(&[("kind", kind)]).set(bytes);
        }
        Ok(())
    }

    /// What a crash left half written, or an overtaken worker stored too late. Listing a large
    /// store is dear, so each round looks at one of its 256 shards.
    async fn strays(&self, shard: u8) -> Result<(), Error> {
        self.blobs.remove_partial_files(shard, self.retention).await?;
        let mut steps = pin!(self.blobs.old_blobs(shard, self.retention).chunks(STRAYS_PER_STEP));
        while let Some(old) = steps.next().await {
            let old = old.into_iter().collect::<Result<_, _>>()?;
            let strays = self.store.unknown_blobs(old).await?;
            self.eraser.delete("stray", strays.into_iter().map(Into::into).collect()).await?;
        }
        Ok(())
    }

    /// Rows whose blob has gone in any other way, and objects that have no row.
    async fn derived_strays(&self, shard: u8) -> Result<(), Error> {
        while self.eraser.delete_derived(self.store.derived_from_lost_blobs(shard).await?).await? {}
        let mut steps = pin!(self.blobs.old_derived(shard, self.retention).chunks(STRAYS_PER_STEP));
        while let Some(old) = steps.next().await {
            let mut strays = old.into_iter().collect::<Result<Vec<_>, _>>()?;
            let sources: Vec<_> = strays.iter().map(|key| key.source).collect();
            let known = self.store.derived_from(&sources).await?;
            strays.retain(|key| !known.contains(key));
            self.eraser
                .delete("stray", strays.into_iter().map(ObjectKey::Derived).collect())
                .await?;
        }
        Ok(())
    }
}

/// Nobody waits for this, since the store may be stalled. If it fails, the collector does it.
pub fn discard_staging(blobs: &Blobs, job: JobId) {
    let blobs = blobs.clone();
    tokio::spawn(async move { blobs.delete(ObjectKey::Staging(job)).await });
}
