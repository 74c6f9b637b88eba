//! The locks and the bus of one node, without the rest of the server.

use std::ops::Deref;
use std::sync::Arc;
use std::time::Duration;

use themekeep::cluster::bus::Bus;
use themekeep::cluster::lock::{Guard, Health, Held, LockKey, Locks, Renewal, Watchdog};
use themekeep::cluster::redis::Redis;
use themekeep::metrics::{self, Registry};
use themekeep::model::TemplateId;
use themekeep::settings::Settings;

use crate::support::proxy::Proxy;
use crate::support::{self, DEADLINE, eventually};

pub const FOREVER: Duration = Duration::from_secs(3600);
/// Short enough to wait out. A slow machine may renew it late, so no test counts on that.
pub const LEASE: Duration = Duration::from_millis(1500);

#[derive(Clone)]
pub struct Node {
    locks: Locks,
    pub bus: Bus,
    registry: Arc<Registry>,
}

impl Node {
    /// An empty `url` keeps locks in the process. A slow machine is not mistaken for an outage.
    pub fn new(url: &str) -> Self {
        Self::with(url, &[])
    }

    pub fn with(url: &str, overrides: &[(&str, &str)]) -> Self {
        let settings =
            settings(&[&[("redis_url", url), ("redis_timeout", "10s")], overrides].concat());
        let redis = Redis::from_settings(&settings).unwrap();
        let mut registry = metrics::registry();
        let locks = Locks::new(redis.as_ref(), &settings, &mut registry);
        Self { locks, bus: Bus::new(redis.as_ref(), &settings), registry: Arc::new(registry) }
    }

    /// Two nodes that share their locks.
    pub fn pair(url: &str) -> [Self; 2] {
        let first = Self::new(url);
        [if url.is_empty() { first.clone() } else { Self::new(url) }, first]
    }

    pub async fn behind_proxy(redis: &support::redis::Redis, timeout: &str) -> (Self, Proxy) {
        let proxy = Proxy::start(redis.port.address()).await;
        let node =
            Self::with(&format!("redis://{}", proxy.address()), &[("redis_timeout", timeout)]);
        (node, proxy)
    }

    pub async fn lock(&self, key: LockKey, lease: Duration) -> Guard {
        self.acquire(&[key], lease, DEADLINE).await.expect("the lock never came free")
    }

    pub async fn lock_and_watch(&self, key: LockKey) -> Watchdog {
        self.lock(key, LEASE).await.watch(|| async { Renewal::Renewed })
    }

    pub async fn is_kept_out_of(&self, key: LockKey) -> bool {
        let Ok(guard) = self.acquire(&[key], FOREVER, Duration::ZERO).await else { return true };
        guard.release().await;
        false
    }

    /// A lock or a place in line that was left behind would outlast the deadline.
    pub async fn gets(&self, key: LockKey) {
        self.lock(key, FOREVER).await.release().await;
    }

    /// Takes `key` after a wait for it.
    pub async fn lock_after_waiting(&self, key: LockKey, lease: Duration) -> Guard {
        let first = self.lock(key, FOREVER).await;
        let release = async {
            self.has_waiters(1).await;
            first.release().await;
        };
        tokio::join!(self.lock(key, lease), release).0
    }

    pub async fn has_waiters(&self, count: usize) {
        let is_so = async || self.metric("lock_waiters", &[]) == count as f64;
        eventually(&format!("{count} are in line"), is_so).await;
    }

    /// Waits until this node lists exactly `keys` as held.
    pub async fn lists(&self, keys: &[LockKey]) -> Vec<Held> {
        let mut held = Vec::new();
        eventually("the locks are listed", async || {
            held = self.held().await;
            held.len() == keys.len() && held.iter().all(|lock| keys.contains(&lock.key))
        })
        .await;
        held
    }

    pub fn renewals(&self, outcome: &str) -> f64 {
        self.metric("lock_renewals_total", &[&format!("outcome=\"{outcome}\"")])
    }

    pub async fn becomes(&self, health: Health) {
        eventually(&format!("Redis is {health:?}"), async || self.health() == health).await;
    }

    pub fn metric(&self, name: &str, labels: &[&str]) -> f64 {
        let mut text = String::new();
        prometheus_client::encoding::text::encode(&mut text, &self.registry).unwrap();
        support::metrics::sum(&text, name, labels)
    }

    pub fn requests(&self, outcome: &str) -> f64 {
        self.metric("lock_requests_total", &[&format!("outcome=\"{outcome}\"")])
    }
}

impl Deref for Node {
    type Target = Locks;

    fn deref(&self) -> &Locks {
        &self.locks
    }
}

pub fn settings(values: &[(&str, &str)]) -> Settings {
    Settings::load(None, values.iter().map(|(name, value)| (name.to_string(), value.to_string())))
        .unwrap()
}

pub fn new_key() -> LockKey {
    LockKey::Template(TemplateId::generate())
}

/// Spelled out here, because other programs rely on it.
pub fn redis_key(key: LockKey) -> String {
    match key {
        LockKey::Template(id) => format!("themekeep:lock:template:{{{id}}}"),
        LockKey::Upload(id) => format!("themekeep:lock:upload:{{{id}}}"),
    }
}

pub fn waiters_key(key: LockKey) -> String {
    redis_key(key).replace(":lock:", ":waiters:")
}

pub async fn owner(redis: &support::redis::Redis, key: LockKey) -> Option<String> {
    redis.ask(&["GET", &redis_key(key)]).await
}

/// Waits until somebody has `key`.
pub async fn holder(redis: &support::redis::Redis, key: LockKey) -> String {
    let mut holder = None;
    eventually("the lock is taken", async || {
        holder = owner(redis, key).await;
        holder.is_some()
    })
    .await;
    holder.unwrap()
}
