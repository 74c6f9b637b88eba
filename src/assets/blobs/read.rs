//! Reading objects, as streams or as local files.

use std::fs::File;
use std::io::SeekFrom;
use std::ops::Range;

use bytes::Bytes;
use futures_util::stream::{self, BoxStream};
use futures_util::{StreamExt, TryStreamExt};
use object_store::{GetOptions, GetResult, GetResultPayload, ObjectStoreExt};
use tokio::io::{AsyncReadExt, AsyncSeekExt, AsyncWriteExt};
use tokio_util::io::ReaderStream;

use super::{Blobs, ObjectKey, folder_error, unavailable};
use crate::model::{Problem, Result};

/// The library reads files 8 KiB at a time, with a change of thread for each.
const FILE_CHUNK: u64 = 128 << 10;

impl Blobs {
    /// Streams an object, or a part of it. A missing object fails here, before the first byte.
    pub async fn read(
        &self,
        key: impl Into<ObjectKey>,
        range: Option<Range<u64>>,
    ) -> Result<BoxStream<'static, Result<Bytes>>> {
        let options = GetOptions { range: range.map(Into::into), ..GetOptions::default() };
        let found = self.ask(self.0.store.get_opts(&key.into().path(), options)).await?;
        self.chunks(found).await
    }

    /// The object as a file that can be read in any order. A remote one is copied to a file that
    /// has no name, so not even a crash leaves it behind; `on_progress` is called as it arrives.
    pub async fn as_file(&self, key: ObjectKey, on_progress: impl Fn()) -> Result<File> {
        let found = self.ask(self.0.store.get(&key.path())).await?;
        if let GetResultPayload::File(file, _) = found.payload {
            return Ok(file);
        }
        let scratch = self.0.scratch.clone();
        let create = move || {
            std::fs::create_dir_all(&scratch)?;
            tempfile::tempfile_in(&scratch)
        };
        let copy = tokio::task::spawn_blocking(create).await.map_err(Problem::internal)?;
        let mut copy = tokio::fs::File::from_std(copy.map_err(unavailable)?);
        let mut chunks = self.chunks(found).await?;
        while let Some(chunk) = chunks.try_next().await? {
            copy.write_all(&chunk).await.map_err(unavailable)?;
            on_progress();
        }
        copy.flush().await.map_err(unavailable)?;
        Ok(copy.into_std().await)
    }

    async fn chunks(&self, found: GetResult) -> Result<BoxStream<'static, Result<Bytes>>> {
        let chunks = match found.payload {
            GetResultPayload::Stream(chunks) => chunks,
            GetResultPayload::File(file, _) => {
                let mut file = tokio::fs::File::from_std(file);
                if found.range.start > 0 {
                    file.seek(SeekFrom::Start(found.range.start)).await.map_err(unavailable)?;
                }
                let length = found.range.end - found.range.start;
                let capacity = length.clamp(1, FILE_CHUNK) as usize;
                ReaderStream::with_capacity(file.take(length), capacity)
                    .map_err(folder_error)
                    .boxed()
            }
        };
        Ok(self.bounded(chunks))
    }

    /// Bounds the wait for each item. Time that the consumer takes does not count.
    pub(super) fn bounded<T: Send + 'static>(
        &self,
        items: BoxStream<'static, object_store::Result<T>>,
    ) -> BoxStream<'static, Result<T>> {
        stream::try_unfold((self.clone(), items), |(blobs, mut items)| async move {
            let item = blobs.ask(items.try_next()).await?;
            Ok(item.map(|item| (item, (blobs, items))))
        })
        .boxed()
    }
}
