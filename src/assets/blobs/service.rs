//! What the rest of the server may do with the object store.

use std::fs::File;
use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::{Stream, StreamExt, TryStreamExt, stream};

use super::backend::Backend;
use super::error::{Chunks, Error, Result};
use super::key::{Content, ObjectKey};
use super::marker::{self, Marker};
use super::read::Reader;
use super::write::Writer;
use super::{bulk, open, sweep};
use crate::model::{BlobKey, DerivedKey, JobId};
use crate::settings::Settings;

const DELETES_AT_ONCE: usize = 16;

#[derive(Clone)]
pub struct Blobs {
    backend: Arc<Backend>,
    marker: Arc<Marker>,
    reader: Arc<Reader>,
    writer: Arc<Writer>,
    flushes_whole: bool,
}

impl Blobs {
    pub fn open(settings: &Settings) -> anyhow::Result<Self> {
        let (backend, marker) = (Arc::new(open::backend(settings)?), Arc::<Marker>::default());
        let reader = Reader::new(backend.clone(), marker.clone(), settings.data_dir.clone());
        Ok(Self {
            reader: Arc::new(reader),
            writer: Arc::new(Writer::new(backend.clone())?),
            flushes_whole: backend.folder.as_deref().is_some_and(bulk::flushes_whole),
            backend,
            marker,
        })
    }

    /// The folder or the bucket, for messages to whoever runs the server.
    pub fn name(&self) -> &str {
        &self.backend.name
    }

    /// The text that says which database this store belongs to.
    pub async fn read_marker(&self) -> Result<Option<String>> {
        marker::read(&self.backend).await
    }

    pub async fn write_marker(&self, text: &str) -> Result<()> {
        marker::write(&self.backend, text).await
    }

    /// From now on, a store that lacks this marker is [`Error::Detached`].
    pub fn expect_marker(&self, text: String) {
        self.marker.0.get_or_init(|| text);
    }

    /// Fails while the store is a folder whose mount is lost.
    pub async fn confirm_mount(&self) -> Result<()> {
        self.marker.confirm_mount(&self.backend).await
    }

    /// Streams a blob. One that is missing, or not of `size`, fails here; one that was altered
    /// fails in place of its last chunk.
    pub async fn read(&self, blob: BlobKey, size: Option<u64>) -> Result<Chunks> {
        self.reader.whole(blob.into(), size).await
    }

    /// As [`Self::read`], for an HTTP answer. With a range or a small file, any damage fails here,
    /// while the answer can still say so.
    pub async fn download(
        &self,
        content: Content,
        size: u64,
        range: Option<Range<u64>>,
    ) -> Result<Chunks> {
        self.reader.download(content, size, range).await
    }

    /// Reads and hashes a blob.
    pub async fn check(&self, blob: BlobKey) -> Result<()> {
        self.reader.check(blob.into(), || ()).await
    }

    /// As [`Self::check`], but fails only if the store does.
    pub async fn is_whole(&self, blob: BlobKey, on_progress: impl Fn()) -> Result<bool> {
        match self.reader.check(blob.into(), on_progress).await {
            Err(error) if error.is_loss() => Ok(false),
            checked => checked.map(|()| true),
        }
    }

    /// The object as a file that can be read in any order. A remote one is copied to a file that
    /// has no name, so not even a crash leaves it behind; `on_progress` is called as it arrives.
    pub async fn as_file(&self, key: ObjectKey, on_progress: impl Fn()) -> Result<File> {
        self.reader.as_file(key, on_progress).await
    }

    /// Stores `body`. If that breaks off, or this future is dropped, nothing of it is left.
    pub async fn write<E: From<Error>>(
        &self,
        key: impl Into<ObjectKey>,
        body: impl Stream<Item = Result<Bytes, E>>,
    ) -> Result<(), E> {
        // Boxed, or each future that wraps the body would hold room for another copy of it.
        self.while_mounted(self.writer.write(key.into(), Box::pin(body))).await
    }

    /// The most memory that writing `size` bytes takes: one part on its way, and one filling.
    pub fn memory_to_write(&self, size: u64) -> u64 {
        size.min(2 * self.backend.part_size as u64)
    }

    /// Whether [`Self::write_together`] is quicker than writing in parallel.
    pub fn gains_from_bulk(&self) -> bool {
        self.flushes_whole
    }

    /// Stores all of `blobs`. After a failure, some of them may be there.
    pub async fn write_together(&self, blobs: Vec<(BlobKey, Bytes)>) -> Result<()> {
        if let Some(root) = self.backend.folder.clone().filter(|_| self.flushes_whole) {
            return self.while_mounted(bulk::write(root, blobs, self.backend.stall_timeout)).await;
        }
        for (key, bytes) in blobs {
            self.write::<Error>(key, stream::iter([Ok(bytes)])).await?;
        }
        Ok(())
    }

    /// Deleting what is already gone succeeds.
    pub async fn delete(&self, key: ObjectKey) -> Result<()> {
        self.delete_all(vec![key]).await
    }

    pub async fn delete_all(&self, keys: Vec<ObjectKey>) -> Result<()> {
        let delete = |key| sweep::delete(&self.backend, key);
        let all = stream::iter(keys).map(Ok).try_for_each_concurrent(DELETES_AT_ONCE, delete);
        self.while_mounted(all).await
    }

    /// Every staged batch.
    pub fn staged(&self) -> impl Stream<Item = Result<JobId>> + use<> {
        sweep::staged(&self.backend)
    }

    /// The blobs whose hash starts with the byte `shard`, and that are older than `age`.
    pub fn old_blobs(
        &self,
        shard: u8,
        age: Duration,
    ) -> impl Stream<Item = Result<BlobKey>> + use<> {
        sweep::old_blobs(&self.backend, shard, age)
    }

    /// As [`Self::old_blobs`], for what was derived from sources in that shard.
    pub fn old_derived(
        &self,
        shard: u8,
        age: Duration,
    ) -> impl Stream<Item = Result<DerivedKey>> + use<> {
        sweep::old_derived(&self.backend, shard, age)
    }

    /// Removes what a crash left half written, in staging and in one shard of a local store.
    pub async fn remove_partial_files(&self, shard: u8, age: Duration) -> Result<()> {
        let Some(root) = &self.backend.folder else { return Ok(()) };
        sweep::remove_partial_files(root, shard, age).await
    }

    /// Waits until every abandoned multipart upload has been aborted. For shutdown.
    pub async fn settle(&self) {
        self.writer.settle().await;
    }

    /// Looks before, so that nothing lands in a bare mount point, and after, so that a change
    /// which went there all the same does not count as made.
    async fn while_mounted<E: From<Error>>(
        &self,
        change: impl Future<Output = Result<(), E>>,
    ) -> Result<(), E> {
        self.confirm_mount().await?;
        change.await?;
        Ok(self.confirm_mount().await?)
    }
}
