//! Writing objects of any size in bounded memory.

use std::sync::Arc;

use bytes::Bytes;
use futures_util::future::try_join;
use futures_util::{FutureExt, Stream, StreamExt, TryFutureExt, TryStreamExt};
use object_store::{MultipartUpload, ObjectStoreExt, PutPayload, PutPayloadMut};
use tokio::runtime::{Handle, TryCurrentError};
use tokio_util::task::TaskTracker;

use super::backend::{Backend, within};
use super::error::{Error, Result, if_present};
use super::key::ObjectKey;

/// Parts are copied into blocks, since a small chunk may keep a large network buffer alive.
const BLOCK_SIZE: usize = 64 << 10;
const COMPLETED_PER_TIMEOUT: u64 = 256 << 20;

pub(super) struct Writer {
    backend: Arc<Backend>,
    aborts: TaskTracker,
    /// Aborts run here, since a request's own runtime may be ending.
    runtime: Handle,
}

impl Writer {
    pub fn new(backend: Arc<Backend>) -> Result<Self, TryCurrentError> {
        Ok(Self { backend, aborts: TaskTracker::new(), runtime: Handle::try_current()? })
    }

    pub async fn write<E: From<Error>>(
        &self,
        key: ObjectKey,
        body: impl Stream<Item = Result<Bytes, E>> + Unpin,
    ) -> Result<(), E> {
        let (backend, path) = (&self.backend, key.path());
        let mut parts = Parts { body: body.fuse(), rest: Bytes::new(), size: backend.part_size };
        let mut part = parts.next().await?;
        if part.content_length() < parts.size {
            backend.ask(backend.store.put(&path, part)).await?;
            return Ok(());
        }

        let upload = backend.ask(backend.store.put_multipart(&path)).await?;
        let mut unfinished = AbortOnDrop { writer: self, upload: None };
        let upload = unfinished.upload.insert(upload);
        let mut size = 0;
        while part.content_length() > 0 {
            size += part.content_length() as u64;
            let sent = backend.ask(upload.put_part(part)).map_err(E::from);
            ((), part) = try_join(sent, parts.next()).await?;
        }
        // Joining the parts, or flushing them, shows no progress and takes longer for more bytes.
        let limit = backend.stall_timeout.saturating_mul(1 + (size / COMPLETED_PER_TIMEOUT) as u32);
        within(limit, upload.complete()).await?;
        unfinished.upload = None;
        Ok(())
    }

    pub async fn settle(&self) {
        self.aborts.close();
        self.aborts.wait().await;
    }
}

/// Cuts a stream into parts of one size, as some S3 servers demand.
struct Parts<S> {
    body: S,
    rest: Bytes,
    size: usize,
}

impl<E, S: Stream<Item = Result<Bytes, E>> + Unpin> Parts<S> {
    /// Short, and then empty, at the end.
    async fn next(&mut self) -> Result<PutPayload, E> {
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
    writer: &'a Writer,
    upload: Option<Box<dyn MultipartUpload>>,
}

impl Drop for AbortOnDrop<'_> {
    fn drop(&mut self) {
        if let Some(mut upload) = self.upload.take() {
            let backend = self.writer.backend.clone();
            // `ask` logs a failure, and there is nothing more to do about one.
            let abort = async move { backend.ask(upload.abort().map(if_present)).await.ok() };
            self.writer.aborts.spawn_on(abort, &self.writer.runtime);
        }
    }
}
