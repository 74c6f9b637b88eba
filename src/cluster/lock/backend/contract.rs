//! What every back end does.

use std::time::Duration;

use async_trait::async_trait;

use crate::cluster::lock::key::{LockKey, Owner};
use crate::cluster::redis::HostPort;

pub const MIN_PATIENCE: Duration = Duration::from_millis(500);

/// The member of a cluster that has a key. `None` is all of a Redis that has no shards.
pub type Shard = Option<HostPort>;

/// An error means broken, never busy. The command may still have run.
pub type Answer<T> = redis::RedisResult<T>;

/// What a renewal found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tenure {
    Kept,
    /// The lock was free, and is the owner's again.
    Retaken,
    TakenOver,
}

#[async_trait]
pub trait Backend: Send + Sync {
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

    fn shard_of(&self, _key: LockKey) -> Shard {
        None
    }
}

/// How long a silent waiter keeps its place. However many die, this is all that they cost.
/// It grows with a long lease, which is set where nodes are expected to pause for long.
pub fn patience(lease: Duration) -> Duration {
    lease.min(MIN_PATIENCE).max(lease / 10)
}
