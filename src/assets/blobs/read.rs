//! Reading objects, as streams or as local files.

use std::fs::File;
use std::io::{self, SeekFrom};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use futures_util::{StreamExt, TryStreamExt, stream};
use object_store::{GetOptions, GetResult, GetResultPayload};
use quick_cache::sync::Cache;
use tokio::io::{AsyncReadExt, AsyncSeekExt, AsyncWriteExt};
use tokio_util::io::ReaderStream;

use super::backend::Backend;
use super::checked::{self, damaged};
use super::error::{Chunks, Error, Result, if_present};
use super::key::{Content, ObjectKey};
use super::marker::{Marker, find};

/// The library reads files 8 KiB at a time, with a change of thread for each.
const FILE_CHUNK: u64 = 128 << 10;
const VERSIONS_KEPT: usize = 4096;

pub(super) struct Reader {
    backend: Arc<Backend>,
    marker: Arc<Marker>,
    /// Holds local copies of remote objects.
    scratch: PathBuf,
    /// Blobs that were hashed for the sake of a range, with the store's tag for that version.
    whole_versions: Cache<(Content, Option<String>), ()>,
}

impl Reader {
    pub fn new(backend: Arc<Backend>, marker: Arc<Marker>, scratch: PathBuf) -> Self {
        Self { backend, marker, scratch, whole_versions: Cache::new(VERSIONS_KEPT) }
    }

    pub async fn whole(&self, blob: Content, size: Option<u64>) -> Result<Chunks> {
        let found = self.get(blob.key, GetOptions::default()).await?;
        let stored_size = found.meta.size;
        if size.is_some_and(|size| size != stored_size) {
            return Err(damaged(blob));
        }
        Ok(checked::whole(self.chunks(found).await?, blob, stored_size))
    }

    pub async fn check(&self, blob: Content, on_progress: impl Fn()) -> Result<()> {
        let mut chunks = self.whole(blob, None).await?;
        while chunks.try_next().await?.is_some() {
            on_progress();
        }
        Ok(())
    }

    pub async fn download(
        &self,
        blob: Content,
        size: u64,
        range: Option<Range<u64>>,
    ) -> Result<Chunks> {
        if let Some(range) = range.filter(|range| *range != (0..size)) {
            return self.part(blob, range).await;
        }
        let chunks = self.whole(blob, Some(size)).await?;
        if size > FILE_CHUNK {
            return Ok(chunks);
        }
        let chunks: Vec<_> = chunks.try_collect().await?;
        Ok(stream::iter(chunks).map(Ok).boxed())
    }

    /// A part has no hash of its own, so the whole is hashed first, once for each version of it.
    async fn part(&self, blob: Content, range: Range<u64>) -> Result<Chunks> {
        let head = GetOptions { head: true, ..GetOptions::default() };
        let version = (blob, self.get(blob.key, head).await?.meta.e_tag);
        self.whole_versions.get_or_insert_async(&version, self.check(blob, || ())).await?;
        let size = range.end - range.start;
        let options = GetOptions { range: Some(range.into()), ..GetOptions::default() };
        let found = self.get(blob.key, options).await?;
        Ok(checked::part(self.chunks(found).await?, blob, size))
    }

    pub async fn as_file(&self, key: ObjectKey, on_progress: impl Fn()) -> Result<File> {
        let found = self.get(key, GetOptions::default()).await?;
        if let GetResultPayload::File(file, _) = found.payload {
            return Ok(file);
        }
        let scratch = self.scratch.clone();
        let create = move || {
            std::fs::create_dir_all(&scratch)?;
            tempfile::tempfile_in(&scratch)
        };
        let copy = tokio::task::spawn_blocking(create).await.map_err(io::Error::from)??;
        let mut copy = tokio::fs::File::from_std(copy);
        let mut chunks = self.chunks(found).await?;
        while let Some(chunk) = chunks.try_next().await? {
            copy.write_all(&chunk).await?;
            on_progress();
        }
        copy.flush().await?;
        Ok(copy.into_std().await)
    }

    async fn get(&self, key: ObjectKey, options: GetOptions) -> Result<GetResult> {
        let (backend, path) = (&self.backend, key.path());
        let get = || {
            backend.ask(async { if_present(backend.store.get_opts(&path, options.clone()).await) })
        };
        if let Some(found) = find(get, self.marker.confirm(backend)).await? {
            return Ok(found);
        }
        match key {
            ObjectKey::Derived(_) => tracing::info!(object = %path, "an object will be made again"),
            _ => tracing::error!(object = %path, "an object is missing from the store"),
        }
        Err(Error::Missing)
    }

    async fn chunks(&self, found: GetResult) -> Result<Chunks> {
        let file = match found.payload {
            GetResultPayload::Stream(chunks) => return Ok(self.backend.bounded(chunks)),
            GetResultPayload::File(file, _) => file,
        };
        let mut file = tokio::fs::File::from_std(file);
        if found.range.start > 0 {
            file.seek(SeekFrom::Start(found.range.start)).await?;
        }
        let length = found.range.end - found.range.start;
        let capacity = length.clamp(1, FILE_CHUNK) as usize;
        Ok(self.backend.bounded(ReaderStream::with_capacity(file.take(length), capacity).boxed()))
    }
}
