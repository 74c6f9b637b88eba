//! Which blobs exist, who needs them, and which may go.
//!
//! Pinning and discarding both lock a blob's row, always in the order of hashes. So either the
//! collector sees the pin, or the pin finds the row gone and makes a new generation.

use sea_orm::{FromQueryResult, Value};
use uuid::Uuid;

use super::Store;
use super::staging::MAY_RUN;
use crate::model::{AssetPath, BlobKey, JobId, Result, Revision, Sha256, TemplateId};

/// Few enough that an edit never waits long behind one transaction.
const BLOBS_PER_STEP: usize = 256;

pub struct PinnedBlob {
    pub key: BlobKey,
    pub stored: bool,
}

/// A place where history names a blob.
#[derive(FromQueryResult)]
pub struct NamedBlob {
    pub template: TemplateId,
    pub path: AssetPath,
    pub since: Revision,
}

impl Store {
    /// Keeps these blobs for the job, whether or not they are stored yet. `hashes` are distinct
    /// and sorted.
    pub async fn pin_blobs(&self, job: JobId, hashes: &[Sha256]) -> Result<Vec<PinnedBlob>> {
        let mut pinned = Vec::with_capacity(hashes.len());
        for hashes in hashes.chunks(BLOBS_PER_STEP) {
            let transaction = self.begin().await?;
            // The update changes nothing. It is there to lock the row, and to return it.
            let sql = format!(
                "INSERT INTO blobs (sha256, generation, stored) VALUES {}
                 ON CONFLICT (sha256) DO UPDATE SET stored = blobs.stored
                 RETURNING sha256, generation, stored",
                transaction.placeholders(1, hashes.len(), 3)
            );
            let row = |hash: &Sha256| [(*hash).into(), Uuid::new_v4().into(), false.into()];
            let values: Vec<Value> = hashes.iter().flat_map(row).collect();
            let rows = transaction.tuples(&sql, values).await?.into_iter();
            pinned.extend(rows.map(|(sha256, generation, stored)| PinnedBlob {
                key: BlobKey { sha256, generation },
                stored,
            }));

            let pins = transaction.placeholders(1, hashes.len(), 2);
            let sql = format!("INSERT INTO blob_pins VALUES {pins} ON CONFLICT DO NOTHING");
            let values: Vec<Value> =
                hashes.iter().flat_map(|hash| [job.into(), (*hash).into()]).collect();
            transaction.run(&sql, values).await?;
            transaction.commit().await?;
        }
        Ok(pinned)
    }

    /// No job stores a blob again once it is marked as stored.
    pub async fn mark_blobs(&self, blobs: &[BlobKey], stored: bool) -> Result<()> {
        for blobs in blobs.chunks(BLOBS_PER_STEP) {
            let (hashes, generations): (Vec<_>, Vec<_>) =
                blobs.iter().map(|blob| (blob.sha256, blob.generation)).unzip();
            let (hashes, hash_values) = self.writer.list(2, &hashes);
            let (generations, more) = self.writer.list(2 + hash_values.len(), &generations);
            let values = [vec![stored.into()], hash_values, more].concat();
            let sql = format!(
                "UPDATE blobs SET stored = $1 WHERE sha256 IN (SELECT sha256 FROM blobs
                    WHERE sha256 IN {hashes} AND generation IN {generations} ORDER BY sha256 {{for_update}})"
            );
            self.writer.run(&sql, values).await?;
        }
        Ok(())
    }

    /// Drops some pins of jobs that will never run again, and discards the blobs that nothing else
    /// names. Returns false when there were none.
    ///
    /// No other blob can be unused: a job that succeeds hands all of its own to history.
    pub async fn discard_unused_blobs(&self) -> Result<bool> {
        let sql = format!(
            "SELECT sha256 FROM blob_pins JOIN jobs ON id = job WHERE NOT {MAY_RUN} LIMIT {BLOBS_PER_STEP}"
        );
        let hashes: Vec<Sha256> = self.reader.tuples(&sql, []).await?;
        if hashes.is_empty() {
            return Ok(false);
        }
        let transaction = self.begin().await?;
        let (list, values) = transaction.list(1, &hashes);
        let lock = format!(
            "SELECT sha256 FROM blobs WHERE sha256 IN {list} ORDER BY sha256 {{for_update}}"
        );
        // Another collector may have removed some rows, and a job may be making them again.
        let locked: Vec<Sha256> = transaction.tuples(&lock, values).await?;
        if locked.is_empty() {
            return Ok(false);
        }
        let (list, values) = transaction.list(1, &locked);
        let unused = format!(
            "FROM blobs WHERE sha256 IN {list}
             AND NOT EXISTS (SELECT 1 FROM blob_pins WHERE blob_pins.sha256 = blobs.sha256)
             AND NOT EXISTS (SELECT 1 FROM assets WHERE assets.sha256 = blobs.sha256)"
        );
        // Statements of their own, so that they see every pin that was made before the lock.
        for sql in [
            format!(
                "DELETE FROM blob_pins WHERE sha256 IN {list}
                 AND NOT EXISTS (SELECT 1 FROM jobs WHERE id = job AND {MAY_RUN})"
            ),
            format!("INSERT INTO discarded_blobs SELECT sha256, generation {unused}"),
            format!(
                "DELETE FROM blobs WHERE sha256 IN {list} AND EXISTS (SELECT 1 FROM discarded_blobs AS gone
                    WHERE gone.sha256 = blobs.sha256 AND gone.generation = blobs.generation)"
            ),
        ] {
            transaction.run(&sql, values.clone()).await?;
        }
        transaction.commit().await.map_err(crate::model::Problem::from).map(|()| true)
    }

    /// Some of the blobs whose objects are still to be deleted.
    pub async fn discarded_blobs(&self) -> Result<Vec<BlobKey>> {
        let sql = format!("SELECT sha256, generation FROM discarded_blobs LIMIT {BLOBS_PER_STEP}");
        Ok(keys(self.reader.tuples(&sql, []).await?))
    }

    /// For blobs from [`Self::discarded_blobs`], once their objects are gone.
    pub async fn forget_blobs(&self, blobs: &[BlobKey]) -> Result<()> {
        let generations: Vec<Uuid> = blobs.iter().map(|blob| blob.generation).collect();
        let (list, values) = self.writer.list(1, &generations);
        let sql = format!("DELETE FROM discarded_blobs WHERE generation IN {list}");
        self.writer.run(&sql, values).await.map(drop)
    }

    /// Those of `blobs` that the database knows nothing of.
    pub async fn unknown_blobs(&self, mut blobs: Vec<BlobKey>) -> Result<Vec<BlobKey>> {
        let hashes: Vec<Sha256> = blobs.iter().map(|blob| blob.sha256).collect();
        for table in ["blobs", "assets"] {
            let (list, values) = self.reader.list(1, &hashes);
            let sql =
                format!("SELECT DISTINCT sha256, generation FROM {table} WHERE sha256 IN {list}");
            let known = keys(self.reader.tuples(&sql, values).await?);
            blobs.retain(|blob| !known.contains(blob));
        }
        Ok(blobs)
    }

    /// A page of the blobs that some revision names, in order.
    pub async fn named_blobs(&self, after: Option<BlobKey>) -> Result<Vec<BlobKey>> {
        let sql = format!(
            "SELECT DISTINCT sha256, generation FROM assets WHERE sha256 > $1 ORDER BY sha256 LIMIT {BLOBS_PER_STEP}"
        );
        let after = after.map(|blob| blob.sha256.0.to_vec()).unwrap_or_default();
        Ok(keys(self.reader.tuples(&sql, [after.into()]).await?))
    }

    pub async fn uses_of_blob(&self, blob: BlobKey) -> Result<Vec<NamedBlob>> {
        let sql = "SELECT template, path, since FROM assets WHERE sha256 = $1 AND generation = $2
            ORDER BY template, path, since";
        self.reader.rows(sql, [blob.sha256.into(), blob.generation.into()]).await
    }
}

fn keys(rows: Vec<(Sha256, Uuid)>) -> Vec<BlobKey> {
    rows.into_iter().map(|(sha256, generation)| BlobKey { sha256, generation }).collect()
}
