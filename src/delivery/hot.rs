//! The bytes that apps ask for most, in memory: files, ZIPs, and themes without their compression.
//!
//! They are kept under their own hash, so they are never out of date. Whether a caller may have
//! them, as after a takedown, is decided before anybody looks here.

use std::pin::pin;
use std::sync::Arc;

use bytes::Bytes;
use futures_util::{Stream, TryStreamExt};
use tokio::sync::Semaphore;

use crate::cache::{SizedCache, keeping};
use crate::model::Sha256;

const CACHE_BYTES: usize = 28 << 20;
const LARGEST_BYTES: u32 = 8 << 20;

#[derive(Clone)]
pub struct Hot {
    cache: Arc<SizedCache<Sha256, Bytes>>,
    /// Also counts what is being loaded, and what the cache has let go but a slow reader has not.
    memory: Arc<Semaphore>,
}

impl Hot {
    pub(super) fn new() -> Self {
        let memory = Arc::new(Semaphore::new(CACHE_BYTES + LARGEST_BYTES as usize));
        Self { cache: Arc::new(SizedCache::new(CACHE_BYTES)), memory }
    }

    pub fn get(&self, sha256: Sha256) -> Option<Bytes> {
        self.cache.get(&sha256)
    }

    /// `open` must give the `size` bytes that have this hash, or fail. `None` if there is no room
    /// for them, and then it has not been called. No caller waits for another, whose store may stall.
    pub async fn load<E, S, F>(
        &self,
        sha256: Sha256,
        size: u64,
        open: impl FnOnce() -> F,
    ) -> Result<Option<Bytes>, E>
    where
        S: Stream<Item = Result<Bytes, E>>,
        F: Future<Output = Result<S, E>>,
    {
        let size = u32::try_from(size).ok().filter(|size| *size <= LARGEST_BYTES);
        let room = size.and_then(|size| self.memory.clone().try_acquire_many_owned(size).ok());
        let Some(room) = room else { return Ok(None) };
        let (mut chunks, size) = (pin!(open().await?), room.num_permits());
        let mut whole = Vec::with_capacity(size);
        while let Some(chunk) = chunks.try_next().await? {
            whole.extend_from_slice(&chunk);
        }
        let whole = keeping(whole, room);
        self.cache.put(sha256, whole.clone(), size);
        Ok(Some(whole))
    }
}

#[cfg(test)]
mod tests {
    use futures_util::stream;

    use super::*;

    #[tokio::test]
    async fn what_readers_still_have_counts_against_the_memory() {
        let hot = Hot::new();
        let load = async |name: u8| {
            let open = || async { Ok::<_, ()>(stream::iter([Ok(Bytes::from(vec![name]))])) };
            hot.load(Sha256([name; 32]), LARGEST_BYTES.into(), open).await.unwrap()
        };
        let held = [load(1).await, load(2).await, load(3).await, load(4).await];
        assert!(held.iter().all(Option::is_some) && load(5).await.is_none());
        drop(held);
        assert_eq!(load(5).await.unwrap(), [5][..]);
    }
}
