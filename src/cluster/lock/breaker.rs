//! Keeps work from waiting on a Redis that is down, and notices when it is back.
//!
//! A call that fails twice in a row opens the breaker for its key's shard, which outside a cluster
//! is all of Redis. A busy lock is an answer, and an error that concerns one key opens nothing.
//! Only the background probe closes the breaker, so no edit pays for finding out.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use parking_lot::Mutex;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use redis::RedisError;
use tokio::time::{Instant, sleep};

use super::backend::{Answer, Backend, Shard};
use super::key::{LockKey, Owner};
use crate::cluster::redis::concerns_only_its_key;
use crate::metrics::{Registry, register};
use crate::model::TemplateId;

const PROBE_INTERVAL: Duration = Duration::from_secs(1);
const PROBE_INTERVAL_WHILE_OPEN: Duration = Duration::from_millis(250);
const WARNING_INTERVAL: Duration = Duration::from_secs(60);
const MAX_STRANDED: usize = 4096;

pub(super) struct Breaker {
    backend: Arc<dyn Backend>,
    /// The shards that are down, each with a key by which the probe reaches it.
    down: Mutex<HashMap<Shard, LockKey>>,
    open: Gauge,
    errors: Counter,
    warned_of_a_key: Mutex<Option<Instant>>,
    stranded: Mutex<Vec<Stranded>>,
}

/// A lock whose release did not reach Redis.
struct Stranded {
    key: LockKey,
    owner: Owner,
    lease_ends: Instant,
}

impl Breaker {
    pub fn new(backend: Arc<dyn Backend>, registry: &mut Registry) -> Self {
        let open = "1 while Redis or a shard is down, and work goes on under the SQL guards alone";
        let errors = "Lock commands and probes that Redis refused or did not answer";
        Self {
            backend,
            down: Mutex::default(),
            open: register(registry, "lock_breaker_open", open, Gauge::default()),
            errors: register(registry, "lock_redis_errors", errors, Counter::default()),
            warned_of_a_key: Mutex::default(),
            stranded: Mutex::default(),
        }
    }

    /// For any shard.
    pub fn is_open(&self) -> bool {
        self.open.get() == 1
    }

    pub fn is_open_for(&self, key: LockKey) -> bool {
        self.is_open() && self.down.lock().contains_key(&self.backend.shard_of(key))
    }

    /// Runs `first`, and `again` if that fails. `None` means that `key` cannot be locked now.
    pub async fn call<T, F: Future<Output = Answer<T>>>(
        &self,
        key: LockKey,
        first: F,
        again: impl FnOnce() -> F,
    ) -> Option<T> {
        if self.is_open_for(key) {
            return None;
        }
        if let Ok(answer) = first.await {
            return Some(answer);
        }
        // One failure may be no more than a connection that was closed while idle.
        self.errors.inc();
        if self.is_open_for(key) {
            return None;
        }
        again().await.inspect_err(|error| self.failed_twice(key, error)).ok()
    }

    /// Releases this lock when Redis is back, so that nobody has to wait out its lease.
    pub fn release_later(&self, key: LockKey, owner: Owner, lease: Duration) {
        self.strand(Stranded { key, owner, lease_ends: Instant::now() + lease });
    }

    pub async fn keep_probing(self: Arc<Self>) {
        let mut due = Instant::now();
        loop {
            let down = self.down.lock().clone();
            if down.is_empty() && due <= Instant::now() {
                // A new key each time, so that every shard is asked before long.
                let key = LockKey::Template(TemplateId::generate());
                self.call(key, self.backend.probe(key), || self.backend.probe(key)).await;
                due = Instant::now() + PROBE_INTERVAL;
            }
            join_all(down.into_iter().map(|(shard, key)| self.close_if_back(shard, key))).await;
            self.release_stranded().await;
            sleep(PROBE_INTERVAL_WHILE_OPEN).await;
        }
    }

    fn failed_twice(&self, key: LockKey, error: &RedisError) {
        self.errors.inc();
        if concerns_only_its_key(error) {
            let mut warned = self.warned_of_a_key.lock();
            if warned.is_none_or(|at| at.elapsed() > WARNING_INTERVAL) {
                *warned = Some(Instant::now());
                tracing::warn!(lock = %key, %error, "Redis refuses this lock; its work goes on under the SQL guards alone");
            }
            return;
        }
        let (shard, mut down) = (self.backend.shard_of(key), self.down.lock());
        self.open.set(1);
        if down.insert(shard.clone(), key).is_none() {
            let shard = shard.map(|(host, port)| format!("{host}:{port}"));
            tracing::warn!(shard, %error, "Redis is down; work goes on under the SQL guards alone");
        }
    }

    async fn close_if_back(&self, shard: Shard, key: LockKey) {
        if self.backend.probe(key).await.is_err() {
            self.errors.inc();
            return;
        }
        let mut down = self.down.lock();
        down.remove(&shard);
        self.open.set((!down.is_empty()).into());
        tracing::info!("Redis is back; locking has resumed");
    }

    fn strand(&self, lock: Stranded) {
        let mut stranded = self.stranded.lock();
        if stranded.len() < MAX_STRANDED && Instant::now() < lock.lease_ends {
            stranded.push(lock);
        }
    }

    async fn release_stranded(&self) {
        let stranded = std::mem::take(&mut *self.stranded.lock());
        stream::iter(stranded)
            .for_each_concurrent(256, |lock| async move {
                let may_work_later = |error| !concerns_only_its_key(&error);
                if self.is_open_for(lock.key)
                    || self.backend.release(lock.key, &lock.owner).await.is_err_and(may_work_later)
                {
                    self.strand(lock);
                }
            })
            .await;
    }
}
