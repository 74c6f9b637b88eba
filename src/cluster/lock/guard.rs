//! Ownership of some locks. However a guard ends, its locks are released.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use tokio::time::Instant;

use super::backend::Tenure;
use super::key::Owner;
use super::metrics::Outcome;
use super::{LockKey, Shared};

#[must_use = "dropping a guard releases its locks"]
pub struct Guard {
    pub(super) shared: Arc<Shared>,
    pub(super) owner: Owner,
    pub(super) lease: Duration,
    pub(super) locks: Vec<(LockKey, WriteGuard)>,
    pub(super) waited: bool,
    /// When the request behind the oldest lease was sent.
    pub(super) leased_at: Instant,
    work_began: Option<Instant>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WriteGuard {
    /// Redis was down and has never heard of this owner.
    Skipped,
    /// Redis may have this owner as a waiter, or as the holder if an answer was lost.
    Asked,
    Granted,
}

/// Somebody else has one of the locks.
pub(super) struct TakenOver;

impl Guard {
    pub(super) fn new(shared: Arc<Shared>, lease: Duration, waited: bool) -> Self {
        let (owner, leased_at) = (Owner::generate(&shared.node), Instant::now());
        Self { shared, owner, lease, locks: Vec::new(), waited, leased_at, work_began: None }
    }

    /// Whether somebody else had a lock first, and so has probably changed what it protects.
    pub fn waited(&self) -> bool {
        self.waited
    }

    /// Never fails: a release that Redis misses is repeated later, and the lease is the backstop.
    pub async fn release(mut self) {
        release(&self.shared, &self.owner, &self.locks).await;
        // Cleared only now, so that the drop finishes a release that was cancelled.
        self.finish();
    }

    /// Notes the grant of the key that was asked for last.
    pub(super) fn granted(&mut self, sent: Instant) {
        if self.locks.len() == 1 {
            self.leased_at = sent;
        }
        if let Some((_, guard)) = self.locks.last_mut() {
            *guard = WriteGuard::Granted;
        }
    }

    /// Hands the guard to its work. Keys that an outage skipped are left for a watchdog to take.
    pub(super) fn begin(&mut self, keys: &[LockKey]) {
        let skipped = keys.iter().skip(self.locks.len());
        self.locks.extend(skipped.map(|key| (*key, WriteGuard::Skipped)));
        self.work_began = Some(Instant::now());
    }

    /// Keeps the earlier keys while a later one is awaited.
    pub(super) async fn renew_if_due(&mut self) -> Result<(), TakenOver> {
        match self.locks.len().saturating_sub(1) {
            earlier @ 1.. if self.leased_at.elapsed() >= self.lease / 3 => {
                self.renew(earlier).await
            }
            _ => Ok(()),
        }
    }

    /// Extends the first `count` locks, and takes again any that is free. An outage is no error;
    /// it leaves `leased_at` as it was.
    pub(super) async fn renew(&mut self, count: usize) -> Result<(), TakenOver> {
        let Shared { backend, breaker, metrics, .. } = &*self.shared;
        let sent = Instant::now();
        for (key, guard) in self.locks.iter_mut().take(count) {
            if *guard == WriteGuard::Skipped && !breaker.is_open() {
                *guard = WriteGuard::Asked;
            }
            let renew = || backend.renew(*key, &self.owner, self.lease);
            let Some(tenure) = breaker.call(*key, renew(), renew).await else {
                metrics.renewed(*key, Outcome::Broken);
                return Ok(());
            };
            if *guard == WriteGuard::Granted && tenure != Tenure::Kept {
                metrics.lost(*key);
            }
            if tenure == Tenure::TakenOver {
                *guard = WriteGuard::Asked;
                metrics.renewed(*key, Outcome::Busy);
                return Err(TakenOver);
            }
            *guard = WriteGuard::Granted;
            metrics.renewed(*key, Outcome::Acquired);
        }
        self.leased_at = sent;
        Ok(())
    }

    fn finish(&mut self) -> Vec<(LockKey, WriteGuard)> {
        if let (Some(began), Some((key, WriteGuard::Granted))) =
            (self.work_began, self.locks.first())
        {
            self.shared.metrics.released(*key, began.elapsed());
        }
        std::mem::take(&mut self.locks)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        let locks = self.finish();
        if !locks.is_empty() {
            let (shared, owner) = (self.shared.clone(), self.owner.clone());
            let task = async move { release(&shared, &owner, &locks).await };
            self.shared.background.spawn_on(task, &self.shared.runtime);
        }
    }
}

impl fmt::Debug for Guard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Guard").field("owner", &self.owner).finish_non_exhaustive()
    }
}

async fn release(shared: &Shared, owner: &Owner, locks: &[(LockKey, WriteGuard)]) {
    let known = locks.iter().filter(|(_, guard)| *guard != WriteGuard::Skipped);
    let releases: Vec<_> = known.map(|lock| release_one(shared, owner, *lock)).collect();
    join_all(releases).await;
}

async fn release_one(shared: &Shared, owner: &Owner, (key, guard): (LockKey, WriteGuard)) {
    // A second try cannot tell a lost lock from one that the first try released.
    let mut is_repeat = false;
    let again = || {
        is_repeat = true;
        shared.backend.release(key, owner)
    };
    match shared.breaker.call(key, shared.backend.release(key, owner), again).await {
        None => shared.breaker.release_later(key, owner.clone()),
        Some(false) if guard == WriteGuard::Granted && !is_repeat => shared.metrics.lost(key),
        Some(_) => {}
    }
}
