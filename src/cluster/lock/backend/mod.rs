//! Where locks are kept. A back end answers at once and never waits; the rest is built above it.

mod memory;
mod quorum;
mod redis;

use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;

use super::LockKey;
use super::key::Owner;
use super::wakers::Wakers;
use crate::cluster::redis::Redis;
use memory::Memory;
use quorum::Quorum;
use redis::RedisLocks;
pub(super) use redis::hear_wake_ups;

/// An error means broken, never busy. The command may still have run.
pub(super) type Answer<T> = ::redis::RedisResult<T>;

/// What a renewal found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Tenure {
    Kept,
    /// The lock was free, and is the owner's again.
    Retaken,
    TakenOver,
}

#[async_trait]
pub(super) trait Backend: Send + Sync {
    /// Takes the lock if it is free. The caller follows this with `claim` or `release`.
    async fn take(&self, key: LockKey, owner: &Owner, lease: Duration) -> Answer<bool>;

    /// Starts a full lease if the lock is `owner`'s already, or is free with no older waiter.
    /// Otherwise `owner` waits in line for its [`patience`].
    async fn claim(&self, key: LockKey, owner: &Owner, lease: Duration) -> Answer<bool>;

    async fn renew(&self, key: LockKey, owner: &Owner, lease: Duration) -> Answer<Tenure>;

    /// Takes `owner` out of line, and says whether it had the lock. If so, the oldest waiter is
    /// woken, and the lock is kept for it for the rest of its patience.
    async fn release(&self, key: LockKey, owner: &Owner) -> Answer<bool>;

    /// Checks that a lock could be written where `key` lives, and leaves nothing there.
    async fn probe(&self, key: LockKey) -> Answer<()>;

    async fn list(&self) -> Answer<Vec<(LockKey, Owner)>>;
}

/// How long a silent waiter keeps its place. However many die, this is all that they cost.
pub(super) fn patience(lease: Duration) -> Duration {
    lease.min(Duration::from_millis(500))
}

pub(super) fn choose(
    redis: Option<&Redis>,
    prefix: &str,
    wakers: &Arc<Wakers>,
) -> Arc<dyn Backend> {
    let on = |server| RedisLocks::new(server, prefix);
    match redis.map(Redis::servers) {
        None => Arc::new(Memory::new(wakers.clone())),
        Some([server]) => Arc::new(on(server)),
        Some(servers) => Arc::new(Quorum::new(servers.iter().map(on))),
    }
}
