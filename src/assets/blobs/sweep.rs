//! Listing and deleting objects, for collection.

use std::time::Duration;

use futures_util::future::ready;
use futures_util::stream::{self, BoxStream};
use futures_util::{FutureExt, Stream, StreamExt, TryStreamExt};
use object_store::path::Path;
use object_store::{ObjectMeta, ObjectStoreExt};

use super::key::{BLOBS, STAGING};
use super::{Blobs, ObjectKey, gone_is_fine, unavailable};
use crate::model::{BlobKey, JobId, Result, Timestamp};

const DELETES_AT_ONCE: usize = 16;

impl Blobs {
    /// Deleting what is already gone succeeds.
    pub async fn delete(&self, key: ObjectKey) -> Result<()> {
        self.ask(self.0.store.delete(&key.path()).map(gone_is_fine)).await
    }

    pub async fn delete_all(&self, keys: Vec<ObjectKey>) -> Result<()> {
        let keys = stream::iter(keys).map(Ok);
        keys.try_for_each_concurrent(DELETES_AT_ONCE, |key| self.delete(key)).await
    }

    /// Every staged batch.
    pub fn staged(&self) -> impl Stream<Item = Result<JobId>> + use<> {
        self.list(STAGING).try_filter_map(|object| {
            ready(Ok(match ObjectKey::from_path(&object.location) {
                Some(ObjectKey::Staging(job)) => Some(job),
                _ => None,
            }))
        })
    }

    /// The blobs whose hash starts with the byte `shard`, and that are older than `age`.
    pub fn old_blobs(
        &self,
        shard: u8,
        age: Duration,
    ) -> impl Stream<Item = Result<BlobKey>> + use<> {
        let before = Timestamp::now() - age;
        self.list(&format!("{BLOBS}/{shard:02x}")).try_filter_map(move |object| {
            let is_old = Timestamp(object.last_modified.timestamp_millis()) < before;
            ready(Ok(match ObjectKey::from_path(&object.location) {
                Some(ObjectKey::Blob(blob)) if is_old => Some(blob),
                _ => None,
            }))
        })
    }

    /// Removes what a crash left half written, in staging and in one shard of a local store.
    /// Such files end in `#` and a number, and the library neither lists nor deletes them.
    pub async fn remove_partial_files(&self, shard: u8, age: Duration) -> Result<()> {
        let Some(root) = &self.0.folder else { return Ok(()) };
        for folder in [root.join(STAGING), root.join(BLOBS).join(format!("{shard:02x}"))] {
            let Ok(mut files) = tokio::fs::read_dir(folder).await else { continue };
            while let Some(file) = files.next_entry().await.map_err(unavailable)? {
                if !file.file_name().as_encoded_bytes().contains(&b'#') {
                    continue;
                }
                let written = file.metadata().await.and_then(|metadata| metadata.modified());
                if written.is_ok_and(|at| at.elapsed().is_ok_and(|elapsed| elapsed > age)) {
                    // Another node may have been quicker.
                    tokio::fs::remove_file(file.path()).await.ok();
                }
            }
        }
        Ok(())
    }

    fn list(&self, prefix: &str) -> BoxStream<'static, Result<ObjectMeta>> {
        self.bounded(self.0.store.list(Some(&Path::from(prefix))))
    }
}
