//! Deletes what the database has given up: unused blobs, ZIPs of the past, bytes that are taken
//! down, and purged templates.
//!
//! An object goes before the row that names it. So whatever stops this work, any node can finish
//! it, and any number may do it at once.

use super::blobs::{self, Blobs, ObjectKey};
use crate::metrics::Counters;
use crate::model::{BlobKey, DerivedKey, Problem, Sha256, TemplateId, Timestamp};
use crate::store::{self, Store};

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error(transparent)]
    Blobs(#[from] blobs::Error),
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        match error {
            Error::Store(error) => error.into(),
            Error::Blobs(error) => error.into(),
        }
    }
}

#[derive(Clone)]
pub struct Eraser {
    pub(super) store: Store,
    pub(super) blobs: Blobs,
    /// By kind of object.
    pub(super) deleted: Counters<1>,
}

impl Eraser {
    pub fn new(store: &Store, blobs: &Blobs) -> Self {
        Self { store: store.clone(), blobs: blobs.clone(), deleted: Counters::default() }
    }

    /// Erases what was taken down by `until`. A blob keeps its row while a job has it pinned, and
    /// so is erased again, in case that job has stored it since.
    pub async fn taken_down(&self, until: Timestamp) -> Result<(), Error> {
        self.store.expire_refused_staging().await?;
        let mut after = None;
        while let page @ [.., last] = &self.store.blobs_to_erase(until, after).await?[..] {
            let hashes = self.delete_blobs(page).await?;
            self.store.discard_blobs(&hashes).await?;
            after = Some(*last);
        }
        Ok(())
    }

    pub async fn unfinished_purges(&self) -> Result<(), Error> {
        while let Some(id) = self.store.unfinished_purge().await? {
            self.purged(id).await?;
        }
        Ok(())
    }

    pub async fn purged(&self, id: TemplateId) -> Result<(), Error> {
        self.store.erase_head(id).await?;
        Ok(self.store.erase_history(id).await?)
    }

    /// The objects that takedowns, purges, jobs, rooms and releases have left without a use.
    pub async fn unused(&self) -> Result<(), Error> {
        self.unused_blobs().await?;
        self.past_zips().await
    }

    pub async fn unused_blobs(&self) -> Result<(), Error> {
        while self.store.discard_unused_blobs().await? {}
        while let discarded @ [_, ..] = &self.store.discarded_blobs().await?[..] {
            self.delete_blobs(discarded).await?;
            self.store.forget_blobs(discarded).await?;
        }
        Ok(())
    }

    /// Those of releases that are no longer live, and those that have bytes which are taken down.
    pub async fn past_zips(&self) -> Result<(), Error> {
        while self.delete_derived(self.store.derived_from_past_releases().await?).await? {}
        Ok(())
    }

    /// With all that was made from them. Returns their hashes.
    async fn delete_blobs(&self, blobs: &[BlobKey]) -> Result<Vec<Sha256>, Error> {
        self.delete("blob", blobs.iter().map(|&blob| blob.into()).collect()).await?;
        let hashes: Vec<_> = blobs.iter().map(|blob| blob.sha256).collect();
        self.delete_derived(self.store.derived_from(&hashes).await?).await?;
        Ok(hashes)
    }

    /// Returns false if there were none.
    pub(super) async fn delete_derived(&self, keys: Vec<DerivedKey>) -> Result<bool, Error> {
        if keys.is_empty() {
            return Ok(false);
        }
        let stored = keys.iter().copied().filter(|key| !key.is_source());
        self.delete("derived", stored.map(ObjectKey::Derived).collect()).await?;
        self.store.forget_derived(&keys).await?;
        Ok(true)
    }

    pub(super) async fn delete(
        &self,
        kind: &'static str,
        keys: Vec<ObjectKey>,
    ) -> Result<(), Error> {
        let count = keys.len() as u64;
        self.blobs.delete_all(keys).await?;
        self.deleted.get_or_create(&[("kind", kind)]).inc_by(count);
        Ok(())
    }
}
