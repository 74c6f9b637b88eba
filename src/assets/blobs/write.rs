//! Writing objects of any size in bounded memory.

use std::pin::{Pin, pin};

use bytes::Bytes;
use futures_util::future::try_join;
use futures_util::{FutureExt, Stream, StreamExt, TryStreamExt};
use object_store::{MultipartUpload, ObjectStoreExt, PutPayload, PutPayloadMut};

use super::{Blobs, ObjectKey, gone_is_fine};
use crate::model::Result;

/// Parts are copied into blocks, since a small chunk may keep a large network buffer alive.
const BLOCK_SIZE: usize = 64 << 10;
const COMPLETED_PER_TIMEOUT: u64 = 256 << 20;

impl Blobs {
    /// Stores `body`. If it fails, or this future is dropped, nothing of it is left.
    pub async fn write(
        &self,
        key: impl Into<ObjectKey>,
        body: impl Stream<Item = Result<Bytes>>,
    ) -> Result<()> {
        let path = key.into().path();
        let body = pin!(body.fuse());
        let mut parts = Parts { body, rest: Bytes::new(), size: self.0.part_size };
        let mut part = parts.next().await?;
        if part.content_length() < parts.size {
            return self.ask(self.0.store.put(&path, part)).await.map(drop);
        }

        let upload = self.ask(self.0.store.put_multipart(&path)).await?;
        let mut unfinished = AbortOnDrop { blobs: self, upload: None };
        let upload = unfinished.upload.insert(upload);
        let mut size = 0;
        while part.content_length() > 0 {
            size += part.content_length() as u64;
            ((), part) = try_join(self.ask(upload.put_part(part)), parts.next()).await?;
        }
        // Joining the parts, or flushing them, shows no progress and takes longer for more bytes.
        let limit = self.0.stall_timeout.saturating_mul(1 + (size / COMPLETED_PER_TIMEOUT) as u32);
        self.ask_within(limit, upload.complete()).await?;
        unfinished.upload = None;
        Ok(())
    }

    /// The most memory that writing `size` bytes takes: one part on its way, and one filling.
    pub fn memory_to_write(&self, size: u64) -> u64 {
        size.min(2 * self.0.part_size as u64)
    }
}

/// Cuts a stream into parts of one size, as some S3 servers demand.
struct Parts<'a, S> {
    body: Pin<&'a mut S>,
    rest: Bytes,
    size: usize,
}

impl<S: Stream<Item = Result<Bytes>>> Parts<'_, S> {
    /// Short, and then empty, at the end.
    async fn next(&mut self) -> Result<PutPayload> {
        let mut part = PutPayloadMut::new().with_block_size(BLOCK_SIZE);
        while part.content_length() < self.size {
            if self.rest.is_empty() {
                let Some(chunk) = self.body.try_next().await? else { break };
                self.rest = chunk;
            }
            let wanted = self.rest.len().min(self.size - part.content_length());
            part.extend_from_slice(&self.rest.split_to(wanted));
        }
        Ok(part.freeze())
    }
}

/// S3 keeps, and charges for, the parts of an upload that is neither completed nor aborted.
struct AbortOnDrop<'a> {
    blobs: &'a Blobs,
    upload: Option<Box<dyn MultipartUpload>>,
}

impl Drop for AbortOnDrop<'_> {
    fn drop(&mut self) {
        if let Some(mut upload) = self.upload.take() {
            let blobs = self.blobs.clone();
            // `ask` logs a failure, and there is nothing more to do about one.
            let abort = async move { blobs.ask(upload.abort().map(gone_is_fine)).await.ok() };
            self.blobs.0.aborts.spawn_on(abort, &self.blobs.0.runtime);
        }
    }
}
