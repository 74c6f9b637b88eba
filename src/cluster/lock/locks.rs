//! What the rest of the server sees of locking: taking locks, listing them, and Redis's health.

use std::sync::Arc;
use std::time::Duration;

use tokio::runtime::Handle;
use tokio_util::task::{AbortOnDropHandle, TaskTracker};

use super::acquire::{self, Busy};
use super::backend;
use super::breaker::Breaker;
use super::context::Context;
use super::guard::Guard;
use super::key::{LockKey, Owner};
use super::metrics::Metrics;
use super::wakers::Wakers;
use crate::cluster::redis::Redis;
use crate::metrics::Registry;
use crate::settings::Settings;

#[derive(Clone)]
pub struct Locks(Arc<Context>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Health {
    InProcess,
    Up,
    /// Redis, or a shard of it.
    Down,
}

#[derive(Clone, Debug)]
pub struct Held {
    pub key: LockKey,
    /// The node, as `host:pid`.
    pub holder: String,
    /// Since the holder asked for the lock, so any wait is included.
    pub held_for: Duration,
}

impl Locks {
    /// Background work runs on the runtime that calls this, and ends with the last clone.
    pub fn new(redis: Option<&Redis>, settings: &Settings, registry: &mut Registry) -> Self {
        let host = hostname::get().unwrap_or_default();
        let node = format!("{}:{}", host.to_string_lossy(), std::process::id());
        let wakers = Arc::<Wakers>::default();
        let backend = backend::choose(redis, &settings.redis_prefix, &wakers);
        let breaker = Arc::new(Breaker::new(backend.clone(), registry));
        let redis_tasks = redis.map(|redis| {
            let probe = tokio::spawn(breaker.clone().keep_probing());
            let wake_ups = backend::hear_wake_ups(redis, &settings.redis_prefix, &node, &wakers);
            (AbortOnDropHandle::new(probe), wake_ups)
        });
        // Closing stops nothing from being spawned. It lets `wait` return whenever none is left.
        let background = TaskTracker::new();
        background.close();
        Self(Arc::new(Context {
            backend,
            breaker,
            wakers,
            metrics: Metrics::new(registry),
            node,
            stall_timeout: settings.stall_timeout,
            settle_timeout: settings.redis_timeout * 4,
            runtime: Handle::current(),
            background,
            redis_tasks,
        }))
    }

    /// Takes all of `keys` for `lease`, or none of them once `wait` has passed.
    ///
    /// Cancelling this releases whatever it had taken.
    pub async fn acquire(
        &self,
        keys: &[LockKey],
        lease: Duration,
        wait: Duration,
    ) -> Result<Guard, Busy> {
        acquire::all(&self.0, keys, lease, wait).await
    }

    /// Waits a short while for dropped guards and watchdogs to release their locks.
    pub async fn settle(&self) {
        let _ = tokio::time::timeout(self.0.settle_timeout, self.0.background.wait()).await;
    }

    pub fn health(&self) -> Health {
        match self.0.redis_tasks {
            None => Health::InProcess,
            Some(_) if self.0.breaker.is_open() => Health::Down,
            Some(_) => Health::Up,
        }
    }

    /// Every node's locks, oldest first. Those on a server that is down are left out.
    pub async fn held(&self) -> Vec<Held> {
        let mut locks = self.0.backend.list().await.unwrap_or_else(|error| {
            tracing::warn!(%error, "cannot list the locks");
            Vec::new()
        });
        locks.sort_by(|(_, a), (_, b)| a.cmp(b));
        let describe = |(key, owner): (_, Owner)| {
            let (holder, held_for) = owner.node_and_age().unwrap_or(("unknown", Duration::ZERO));
            Held { key, holder: holder.to_owned(), held_for }
        };
        locks.into_iter().map(describe).collect()
    }
}
