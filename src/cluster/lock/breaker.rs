//! Keeps work from waiting on a Redis that is down, and notices when it is back.
//!
//! A call that fails twice in a row opens the breaker; a busy lock is an answer, not a failure.
//! Only the background probe closes it, so no edit pays for finding out.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt, stream};
use parking_lot::Mutex;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use tokio::time::{Instant, sleep};

use super::LockKey;
use super::backend::{Answer, Backend};
use super::key::Owner;
use crate::metrics::{Registry, register};
use crate::model::TemplateId;

const PROBE_INTERVAL: Duration = Duration::from_secs(1);
const PROBE_INTERVAL_WHILE_OPEN: Duration = Duration::from_millis(250);
const MAX_STRANDED: usize = 4096;

pub(super) struct Breaker {
    open: Gauge,
    errors: Counter,
    /// The last key that failed. The probe goes to the member of a cluster that has it.
    suspect: Mutex<LockKey>,
    stranded: Mutex<Vec<Stranded>>,
}

/// A lock whose release did not reach Redis.
struct Stranded {
    key: LockKey,
    owner: Owner,
}

impl Breaker {
    pub fn new(registry: &mut Registry) -> Self {
        let open = "1 while Redis is down and work goes on under the SQL guards alone";
        let errors = "Lock commands and probes that Redis refused or did not answer";
        Self {
            open: register(registry, "lock_breaker_open", open, Gauge::default()),
            errors: register(registry, "lock_redis_errors", errors, Counter::default()),
            suspect: Mutex::new(LockKey::Template(TemplateId::generate())),
            stranded: Mutex::default(),
        }
    }

    pub fn is_open(&self) -> bool {
        self.open.get() == 1
    }

    /// Runs `first`, and `again` if that fails. `None` means that Redis is down.
    pub async fn call<T, F: Future<Output = Answer<T>>>(
        &self,
        key: LockKey,
        first: F,
        again: impl FnOnce() -> F,
    ) -> Option<T> {
        if self.is_open() {
            return None;
        }
        if let Ok(answer) = first.await {
            return Some(answer);
        }
        // One failure may be no more than a connection that was closed while idle.
        self.errors.inc();
        if self.is_open() {
            return None;
        }
        let error = match again().await {
            Ok(answer) => return Some(answer),
            Err(error) => error,
        };
        self.errors.inc();
        *self.suspect.lock() = key;
        if self.open.set(1) == 0 {
            tracing::warn!(%error, "Redis is down; work goes on under the SQL guards alone");
        }
        None
    }

    /// Releases this lock when Redis is back, so that nobody has to wait out its lease.
    pub fn release_later(&self, key: LockKey, owner: Owner) {
        let mut stranded = self.stranded.lock();
        if stranded.len() < MAX_STRANDED {
            stranded.push(Stranded { key, owner });
        }
    }

    pub async fn keep_probing(self: Arc<Self>, backend: Arc<dyn Backend>) {
        let mut due = Instant::now();
        loop {
            let key = *self.suspect.lock();
            if self.is_open() {
                if backend.probe(key).await.is_ok() {
                    self.release_stranded(&*backend).await;
                    self.open.set(0);
                    tracing::info!("Redis is back; locking has resumed");
                }
            } else if due <= Instant::now() {
                self.call(key, backend.probe(key), || backend.probe(key)).await;
                due = Instant::now() + PROBE_INTERVAL;
            } else {
                self.release_stranded(&*backend).await;
            }
            sleep(PROBE_INTERVAL_WHILE_OPEN).await;
        }
    }

    async fn release_stranded(&self, backend: &dyn Backend) {
        let stranded = std::mem::take(&mut *self.stranded.lock());
        stream::iter(stranded)
            .for_each_concurrent(256, |Stranded { key, owner }| async move {
                // If this fails too, the lease ends the lock.
                let _ = backend.release(key, &owner).await;
            })
            .await;
    }
}
