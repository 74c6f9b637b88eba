//! Gives up the blobs that nothing needs, and lists them until their objects are deleted.

use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QuerySelect};

use super::blobs::{BLOBS_PER_STEP, is_kept};
use super::connection::{Transaction, any};
use super::database::Store;
use super::entities::{arrival, blob, blob_pin, discarded_blob, job};
use super::error::Result;
use super::staging::may_run;
use crate::model::{BlobKey, Sha256};

impl Store {
    /// Drops some pins of jobs that will never run again, and discards the blobs that nothing else
    /// names. Returns false when there were none.
    ///
    /// A job that succeeds hands all of its blobs to history, which only a purge or a takedown
    /// takes them from.
    pub async fn discard_unused_blobs(&self) -> Result<bool> {
        let owner = || blob_pin::Column::Job.into_expr();
        let job = job::Entity::find().filter(job::Column::Id.into_expr().eq(owner()));
        // A room's picture pins its blob as an arrival, and never becomes a job.
        let arrival = arrival::Entity::find().filter(arrival::Column::Id.into_expr().eq(owner()));
        let is_stale =
            Expr::not_exists(any(job.filter(may_run()))).and(Expr::not_exists(any(arrival)));
        let stale = blob_pin::Entity::find().filter(is_stale.clone()).limit(BLOBS_PER_STEP as u64);
        let stale = stale.all(&self.reader).await?;
        if stale.is_empty() {
            return Ok(false);
        }
        let transaction = self.begin().await?;
        // Another collector may have removed some rows, and a job may be making them again.
        let locked = transaction.lock_blobs(stale.into_iter().map(|pin| pin.sha256)).await?;
        if locked.is_empty() {
            return Ok(false);
        }

        // Statements of their own, so that they see every pin that was made before the lock.
        let pins = blob_pin::Entity::delete_many().filter(is_stale);
        pins.filter(blob_pin::Column::Sha256.is_in(locked.clone())).exec(&transaction).await?;
        transaction.discard_if_unused(locked).await?;
        transaction.commit().await.map(|()| true)
    }

    /// Discards those of the blobs that no job has pinned, and no revision or room keeps.
    pub async fn discard_blobs(&self, hashes: &[Sha256]) -> Result<()> {
        let transaction = self.begin().await?;
        let locked = transaction.lock_blobs(hashes.iter().copied()).await?;
        transaction.discard_if_unused(locked).await?;
        transaction.commit().await
    }

    /// Some of the blobs whose objects are still to be deleted.
    pub async fn discarded_blobs(&self) -> Result<Vec<BlobKey>> {
        let some = discarded_blob::Entity::find().limit(BLOBS_PER_STEP as u64);
        self.keys(some, [discarded_blob::Column::Sha256, discarded_blob::Column::Generation]).await
    }

    /// For blobs from [`Self::discarded_blobs`], once their objects are gone.
    pub async fn forget_blobs(&self, blobs: &[BlobKey]) -> Result<()> {
        let these =
            discarded_blob::Column::Generation.is_in(blobs.iter().map(|blob| blob.generation));
        Ok(discarded_blob::Entity::delete_many()
            .filter(these)
            .exec(&self.writer)
            .await
            .map(drop)?)
    }
}

impl Transaction {
    pub(super) async fn discard_if_unused(&self, locked: Vec<Sha256>) -> Result<()> {
        let pins = blob_pin::Entity::find()
            .filter(blob::Column::Sha256.into_expr().eq(blob_pin::Column::Sha256.into_expr()));
        let unused = blob::Entity::find()
            .filter(blob::Column::Sha256.is_in(locked))
            .filter(Expr::not_exists(any(pins)))
            .filter(is_kept().not())
            .all(self)
            .await?;
        let rows = blob::Column::Sha256.is_in(unused.iter().map(|blob| blob.sha256));
        blob::Entity::delete_many().filter(rows).exec(self).await?;
        let discarded =
            |blob::Model { sha256, generation, .. }| discarded_blob::Model { sha256, generation };
        let discarded = unused.into_iter().map(discarded).collect();
        Ok(self.insert_all::<discarded_blob::ActiveModel>(discarded).await?)
    }
}
