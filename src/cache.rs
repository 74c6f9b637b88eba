//! In-process caches, bounded in bytes. None is ever the authority on who may write.
//!
//! A value that is too large for a cache is not kept, and displaces nothing.

use std::hash::Hash;
use std::sync::Arc;
use std::time::{Duration, Instant};

use bytes::Bytes;
use parking_lot::Mutex;
use quick_cache::{Options, OptionsBuilder, Weighter, sync, unsync};
use tokio::sync::RwLock;

/// How long after it was asked for a [`FreshCache`] gives an answer.
pub const FRESH_FOR: Duration = Duration::from_secs(1);
const BYTES_PER_ENTRY: usize = 256;
/// Only sizes the memory of recently evicted keys.
const USUAL_BYTES: usize = 4 << 10;

/// Weighs a value that is paired with its size.
#[derive(Clone)]
struct BySize;

impl<K, V> Weighter<K, (V, usize)> for BySize {
    fn weight(&self, _: &K, (_, bytes): &(V, usize)) -> u64 {
        (bytes + BYTES_PER_ENTRY) as u64
    }
}

/// One shard, since a value must fit in its shard and may be most of the cache.
#[allow(clippy::expect_used, reason = "it fails only if a capacity is left out")]
fn options(capacity: usize) -> Options {
    OptionsBuilder::new()
        .shards(1)
        .estimated_items_capacity(capacity.div_ceil(USUAL_BYTES))
        .weight_capacity(capacity as u64)
        .build()
        .expect("the options are complete")
}

/// Keeps the most used values that fit in a number of bytes.
pub struct SizedCache<K, V>(Mutex<unsync::Cache<K, (V, usize), BySize>>);

impl<K: Hash + Eq, V> SizedCache<K, V> {
    pub fn new(capacity: usize) -> Self {
        let (hasher, lifecycle) = Default::default();
        Self(Mutex::new(unsync::Cache::with_options(options(capacity), BySize, hasher, lifecycle)))
    }

    pub fn get(&self, key: &K) -> Option<V>
    where
        V: Clone,
    {
        self.0.lock().get(key).map(|(value, _)| value.clone())
    }

    /// For a value that is small, and quick to make.
    pub fn get_or_put(&self, key: &K, make: impl FnOnce() -> V) -> V
    where
        K: Clone,
        V: Clone,
    {
        let mut cache = self.0.lock();
        if let Some((value, _)) = cache.get(key) {
            return value.clone();
        }
        let value = make();
        cache.insert(key.clone(), (value.clone(), 0));
        value
    }

    pub fn take(&self, key: &K) -> Option<V> {
        self.0.lock().remove(key).map(|(_, (value, _))| value)
    }

    pub fn put(&self, key: K, value: V, bytes: usize) {
        self.0.lock().insert(key, (value, bytes));
    }

    fn resize(&self, key: &K, bytes: usize) {
        if let Some(mut entry) = self.0.lock().get_mut(key) {
            entry.1 = bytes;
        }
    }

    pub fn clear(&self) {
        self.0.lock().clear();
    }
}

/// Keeps values that are costly to make and never change. Each is made once, however many ask.
pub struct OnceCache<K, V>(sync::Cache<K, (V, usize), BySize>);

impl<K: Hash + Eq + Clone, V: Clone> OnceCache<K, V> {
    pub fn new(capacity: usize) -> Self {
        let (hasher, lifecycle) = Default::default();
        Self(sync::Cache::with_options(options(capacity), BySize, hasher, lifecycle))
    }

    /// `make` gives the value and its size. If it fails, the next caller in line tries.
    pub async fn get<E, F: Future<Output = Result<(V, usize), E>>>(
        &self,
        key: &K,
        make: impl FnOnce() -> F,
    ) -> Result<V, E> {
        match self.0.get(key) {
            Some((value, _)) => Ok(value),
            // Boxed, so that the common case does not carry a large future.
            None => Ok(self.0.get_or_insert_async(key, Box::pin(make())).await?.0),
        }
    }

    /// As [`Self::get`], but makes a value again once `has_expired` says so.
    pub async fn get_unexpired<E, F: Future<Output = Result<(V, usize), E>>>(
        &self,
        key: &K,
        has_expired: impl Fn(&V) -> bool,
        make: impl FnOnce() -> F,
    ) -> Result<V, E> {
        match self.0.get(key) {
            Some((value, _)) if !has_expired(&value) => return Ok(value),
            Some(_) => drop(self.0.remove_if(key, |(value, _)| has_expired(value))),
            None => {}
        }
        self.get(key, make).await
    }
}

/// Keeps small answers from the database for one second, so that a change made through any node
/// shows on this one within two. Callers that find an answer stale share one query.
pub struct FreshCache<K, V> {
    slots: SizedCache<K, Arc<Slot<V>>>,
    size_of: fn(&V) -> usize,
}

struct Slot<V> {
    answer: Mutex<Option<(Instant, V)>>,
    /// Written by whoever asks, and read by those who wait, so that they all go on at once. Passing
    /// a mutex along hundreds of them takes a busy node most of a second.
    asking: RwLock<()>,
}

impl<V: Clone> Slot<V> {
    fn fresh(&self) -> Option<V> {
        let answer = self.answer.lock();
        answer
            .as_ref()
            .filter(|(asked, _)| asked.elapsed() < FRESH_FOR)
            .map(|(_, value)| value.clone())
    }
}

impl<K: Hash + Eq + Clone, V: Clone> FreshCache<K, V> {
    pub async fn get<E, F: Future<Output = Result<V, E>>>(
        &self,
        key: &K,
        ask: impl Fn() -> F,
    ) -> Result<V, E> {
        let empty = || Slot { answer: Mutex::new(None), asking: RwLock::new(()) };
        let slot = self.slots.get_or_put(key, || Arc::new(empty()));
        match slot.fresh() {
            Some(value) => Ok(value),
            // Boxed, so that the common case does not carry a query's large future.
            None => Box::pin(self.refresh(key, &slot, ask)).await,
        }
    }

    async fn refresh<E, F: Future<Output = Result<V, E>>>(
        &self,
        key: &K,
        slot: &Slot<V>,
        ask: impl Fn() -> F,
    ) -> Result<V, E> {
        let turn = slot.asking.try_write();
        if turn.is_err() {
            // With the database away, callers must fail side by side and not one after another.
            tokio::time::timeout(Duration::from_secs(1), slot.asking.read()).await.ok();
        }
        if let Some(value) = slot.fresh() {
            return Ok(value);
        }
        let asked = Instant::now();
        let value = ask().await?;
        *slot.answer.lock() = Some((asked, value.clone()));
        self.slots.resize(key, (self.size_of)(&value));
        Ok(value)
    }

    /// A query that is under way keeps its old slot, so its answer is forgotten too.
    pub fn forget(&self, key: &K) {
        self.slots.take(key);
    }

    pub fn clear(&self) {
        self.slots.clear();
    }
}

impl<K: Hash + Eq, V> FreshCache<K, V> {
    /// For answers whose sizes differ.
    pub fn sized(capacity: usize, size_of: fn(&V) -> usize) -> Self {
        Self { slots: SizedCache::new(capacity), size_of }
    }
}

impl<K: Hash + Eq, V> Default for FreshCache<K, V> {
    fn default() -> Self {
        Self::sized(2 << 20, |_| 0)
    }
}

/// The same bytes, which keep `count`, such as a share of memory, until the last of them is dropped.
pub fn keeping(bytes: impl AsRef<[u8]> + Send + 'static, count: impl Send + 'static) -> Bytes {
    struct Counted<B, C> {
        bytes: B,
        _count: C,
    }
    impl<B: AsRef<[u8]>, C> AsRef<[u8]> for Counted<B, C> {
        fn as_ref(&self) -> &[u8] {
            self.bytes.as_ref()
        }
    }
    Bytes::from_owner(Counted { bytes, _count: count })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_that_is_too_large_displaces_only_the_one_it_replaces() {
        let cache = SizedCache::new(4000);
        cache.put('a', 1, 1000);
        cache.put('b', 2, 1000);
        cache.put('b', 3, 5000);
        cache.put('c', 4, 5000);
        assert_eq!(['a', 'b', 'c'].map(|key| cache.get(&key)), [Some(1), None, None]);
    }

    #[tokio::test]
    async fn callers_who_wait_for_a_fresh_answer_need_not_wait_for_each_other() {
        let cache = FreshCache::default();
        let ask = |value| {
            Box::pin(cache.get(&(), move || async move {
                tokio::task::yield_now().await;
                Ok::<_, ()>(value)
            }))
        };
        let (mut first, mut second, mut third) = (ask(1), ask(2), ask(3));
        for caller in [&mut first, &mut second, &mut third] {
            assert!(futures_util::poll!(caller).is_pending());
        }
        assert_eq!(first.await, Ok(1));
        assert!(futures_util::poll!(third).is_ready());
    }

    #[tokio::test]
    async fn callers_who_ask_together_share_one_value_even_if_it_is_not_kept() {
        let cache = OnceCache::new(4000);
        let ask = |value| {
            cache.get(&(), move || async move {
                tokio::task::yield_now().await;
                Ok::<_, ()>((value, 5000))
            })
        };
        assert_eq!(tokio::join!(biased; ask(1), ask(2)), (Ok(1), Ok(1)));
    }
}
