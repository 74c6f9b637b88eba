//! Looks keys up as they are now. Those that are asked for while a query runs share the next one.

use std::collections::HashMap;
use std::hash::Hash;

use futures_util::future::BoxFuture;

use super::{Error, Result, Store};
use crate::groups::{Queue, Worker};
use crate::shares::PATIENCE;

const QUERIES_AT_ONCE: usize = 2;

type Find<K, V> = for<'a> fn(&'a Store, &'a [K]) -> BoxFuture<'a, Result<HashMap<K, V>>>;

#[derive(Clone)]
pub struct SharedReads<K: Key, V: Found>(Queue<Query<K, V>>);

pub trait Key: Hash + Eq + Send + Sync + 'static {}
impl<K: Hash + Eq + Send + Sync + 'static> Key for K {}

pub trait Found: Clone + Send + 'static {}
impl<V: Clone + Send + 'static> Found for V {}

impl<K: Key, V: Found> SharedReads<K, V> {
    pub fn start(store: &Store, find: Find<K, V>) -> Self {
        let queries = [(); QUERIES_AT_ONCE].map(|()| Query(store.clone(), find));
        Self(Queue::start(8 * Query::<K, V>::LARGEST_GROUP, queries))
    }

    pub async fn read(&self, key: K) -> Result<Option<V>> {
        let found = tokio::time::timeout(PATIENCE, self.0.ask(key)).await;
        found.ok().flatten().unwrap_or(Err(Error::Unreachable))
    }
}

struct Query<K, V>(Store, Find<K, V>);

impl<K: Key, V: Found> Worker for Query<K, V> {
    type Job = K;
    type Answer = Result<Option<V>>;
    const LARGEST_GROUP: usize = 128;
    const SKIPS_ABANDONED: bool = true;

    async fn answer(&mut self, keys: &[K]) -> Vec<Self::Answer> {
        match self.1(&self.0, keys).await {
            Ok(found) => keys.iter().map(|key| Ok(found.get(key).cloned())).collect(),
            Err(error) => vec![Err(error); keys.len()],
        }
    }
}
