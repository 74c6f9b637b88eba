//! Two small in-process caches. Neither is ever the authority on who may write.

use std::hash::Hash;
use std::sync::Arc;
use std::time::{Duration, Instant};

use lru::LruCache;
use parking_lot::Mutex;

/// Keeps the most recently used values that fit in a number of bytes.
pub struct SizedCache<K, V> {
    capacity: usize,
    contents: Mutex<Contents<K, V>>,
}

struct Contents<K, V> {
    /// Each value with its size.
    entries: LruCache<K, (V, usize)>,
    used: usize,
}

impl<K: Hash + Eq, V> SizedCache<K, V> {
    const BYTES_PER_ENTRY: usize = 256;

    pub fn new(capacity: usize) -> Self {
        Self {
            capacity,
            contents: Mutex::new(Contents { entries: LruCache::unbounded(), used: 0 }),
        }
    }

    pub fn get(&self, key: &K) -> Option<V>
    where
        V: Clone,
    {
        self.contents.lock().entries.get(key).map(|(value, _)| value.clone())
    }

    pub fn take(&self, key: &K) -> Option<V> {
        let Contents { entries, used } = &mut *self.contents.lock();
        let (value, bytes) = entries.pop(key)?;
        *used -= bytes;
        Some(value)
    }

    pub fn put(&self, key: K, value: V, bytes: usize) {
        let bytes = bytes + Self::BYTES_PER_ENTRY;
        let Contents { entries, used } = &mut *self.contents.lock();
        *used += bytes;
        *used -= entries.put(key, (value, bytes)).map_or(0, |(_, replaced)| replaced);
        while *used > self.capacity
            && let Some((_, (_, evicted))) = entries.pop_lru()
        {
            *used -= evicted;
        }
    }

    pub fn clear(&self) {
        *self.contents.lock() = Contents { entries: LruCache::unbounded(), used: 0 };
    }
}

/// Keeps small answers from the database for one second, so that a change made through any node
/// shows on this one within two. Callers that find an answer stale share one query.
pub struct FreshCache<K, V>(SizedCache<K, Arc<Slot<V>>>);

struct Slot<V> {
    answer: Mutex<Option<(Instant, V)>>,
    asking: tokio::sync::Mutex<()>,
}

impl<V: Clone> Slot<V> {
    fn fresh(&self) -> Option<V> {
        const FRESH_FOR: Duration = Duration::from_secs(1);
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
        let slot = self.0.get(key).unwrap_or_else(|| {
            let slot =
                Arc::new(Slot { answer: Mutex::new(None), asking: tokio::sync::Mutex::new(()) });
            self.0.put(key.clone(), slot.clone(), 0);
            slot
        });
        match slot.fresh() {
            Some(value) => Ok(value),
            // Boxed, so that the common case does not carry a query's large future.
            None => Box::pin(Self::refresh(&slot, ask)).await,
        }
    }

    async fn refresh<E, F: Future<Output = Result<V, E>>>(
        slot: &Slot<V>,
        ask: impl Fn() -> F,
    ) -> Result<V, E> {
        // With the database away, callers must fail side by side and not one after another.
        let _turn = tokio::time::timeout(Duration::from_secs(1), slot.asking.lock()).await;
        if let Some(value) = slot.fresh() {
            return Ok(value);
        }
        let asked = Instant::now();
        let value = ask().await?;
        *slot.answer.lock() = Some((asked, value.clone()));
        Ok(value)
    }

    /// A query that is under way keeps its old slot, so its answer is forgotten too.
    pub fn forget(&self, key: &K) {
        self.0.take(key);
    }

    pub fn clear(&self) {
        self.0.clear();
    }
}

impl<K: Hash + Eq, V> Default for FreshCache<K, V> {
    fn default() -> Self {
        Self(SizedCache::new(4 << 20))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_values_make_room() {
        let cache = SizedCache::new(3000);
        cache.put('a', 1, 1000);
        cache.put('b', 2, 1000);
        cache.put('b', 3, 1000);
        cache.get(&'a');
        cache.put('c', 4, 1000);
        assert_eq!(['a', 'b', 'c'].map(|key| cache.get(&key)), [Some(1), None, Some(4)]);
    }
}
