//! Ownership of some locks. However a guard ends, its locks are released.

use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use tokio::time::Instant;

use super::backend::Tenure;
use super::context::Context;
use super::key::{LockKey, Owner};
use super::metrics::Outcome;

#[must_use = "dropping a guard releases its locks"]
pub struct Guard {
    pub(super) context: Arc<Context>,
    pub(super) owner: Owner,
    pub(super) lease: Duration,
    pub(super) locks: Vec<(LockKey, KeyState)>,
    pub(super) waited: bool,
    /// When the request behind the oldest lease was sent.
    pub(super) leased_at: Instant,
    work_began: Option<Instant>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum KeyState {
    /// Redis was down and has never heard of this owner.
    Skipped,
    /// Redis may have this owner as a waiter, or as the holder if an answer was lost.
    Asked,
    Granted,
}

/// Somebody else has one of the locks.
pub(super) struct TakenOver;

impl Guard {
    pub(super) fn new(context: Arc<Context>, lease: Duration, waited: bool) -> Self {
        let (owner, leased_at) = (Owner::generate(&context.node), Instant::now());
        Self { context, owner, lease, locks: Vec::new(), waited, leased_at, work_began: None }
    }

    /// Whether somebody else had a lock first, and so has probably changed what it protects.
    pub fn waited(&self) -> bool {
        self.waited
    }

    /// Never fails: a release that Redis misses is repeated later, and the lease is the backstop.
    pub async fn release(mut self) {
        release(&self.context, &self.owner, self.lease, &self.locks).await;
        // Cleared only now, so that the drop finishes a release that was cancelled.
        self.finish();
    }

    /// Notes the grant of the key that was asked for last.
    pub(super) fn granted(&mut self, sent: Instant) {
        if self.locks.iter().all(|(_, state)| *state != KeyState::Granted) {
            self.leased_at = sent;
        }
        if let Some((_, state)) = self.locks.last_mut() {
            *state = KeyState::Granted;
        }
    }

    /// Hands the guard to its work.
    pub(super) fn begin(&mut self) {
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
        let Context { backend, breaker, metrics, .. } = &*self.context;
        let (sent, mut missed_one) = (Instant::now(), false);
        for (key, state) in self.locks.iter_mut().take(count) {
            if *state == KeyState::Skipped && !breaker.is_open_for(*key) {
                *state = KeyState::Asked;
            }
            let renew = || backend.renew(*key, &self.owner, self.lease);
            let Some(tenure) = breaker.call(*key, renew(), renew).await else {
                metrics.renewed(*key, Outcome::Broken);
                missed_one = true;
                continue;
            };
            if *state == KeyState::Granted && tenure != Tenure::Kept {
                metrics.lost(*key);
            }
            if tenure == Tenure::TakenOver {
                *state = KeyState::Asked;
                metrics.renewed(*key, Outcome::Busy);
                return Err(TakenOver);
            }
            *state = KeyState::Granted;
            metrics.renewed(*key, Outcome::Acquired);
        }
        if !missed_one {
            self.leased_at = sent;
        }
        Ok(())
    }

    fn finish(&mut self) -> Vec<(LockKey, KeyState)> {
        if let (Some(began), Some((key, KeyState::Granted))) = (self.work_began, self.locks.first())
        {
            self.context.metrics.released(*key, began.elapsed());
        }
        std::mem::take(&mut self.locks)
    }
}

impl Drop for Guard {
    fn drop(&mut self) {
        let locks = self.finish();
        if !locks.is_empty() {
            let (context, owner, lease) = (self.context.clone(), self.owner.clone(), self.lease);
            let task = async move { release(&context, &owner, lease, &locks).await };
            self.context.background.spawn_on(task, &self.context.runtime);
        }
    }
}

impl fmt::Debug for Guard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Guard").field("owner", &self.owner).finish_non_exhaustive()
    }
}

async fn release(context: &Context, owner: &Owner, lease: Duration, locks: &[(LockKey, KeyState)]) {
    let known = locks.iter().filter(|(_, state)| *state != KeyState::Skipped);
    let releases: Vec<_> = known.map(|lock| release_one(context, owner, lease, *lock)).collect();
    join_all(releases).await;
}

async fn release_one(
    context: &Context,
    owner: &Owner,
    lease: Duration,
    (key, state): (LockKey, KeyState),
) {
    // A second try cannot tell a lost lock from one that the first try released.
    let mut is_repeat = false;
    let again = || {
        is_repeat = true;
        context.backend.release(key, owner)
    };
    match context.breaker.call(key, context.backend.release(key, owner), again).await {
        None => context.breaker.release_later(key, owner.clone(), lease),
        Some(false) if state == KeyState::Granted && !is_repeat => context.metrics.lost(key),
        Some(_) => {}
    }
}
