//! Waiting for locks: one key after another in sorted order, oldest waiter first.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::backend::patience;
use super::guard::{Guard, WriteGuard};
use super::metrics::Outcome;
use super::{Busy, LockKey, Shared};

pub(super) async fn all(
    shared: &Arc<Shared>,
    keys: &[LockKey],
    lease: Duration,
    wait: Duration,
) -> Result<Guard, Busy> {
    let mut keys = keys.to_vec();
    keys.sort_unstable();
    keys.dedup();
    let asked = Instant::now();
    let deadline = asked + wait;
    let mut waited = false;
    loop {
        // The guard exists before anything is sent, so that its drop undoes a cancelled request.
        let mut guard = Guard::new(shared.clone(), lease, waited);
        let outcome = take_in_order(&mut guard, &keys, deadline).await;
        if !matches!(outcome, Outcome::Busy) {
            guard.begin(&keys);
        }
        let is_final = !matches!(outcome, Outcome::Busy) || deadline <= Instant::now();
        if is_final && let Some(key) = keys.first() {
            shared.metrics.requested(*key, outcome, asked.elapsed());
        }
        let Outcome::Busy = outcome else { return Ok(guard) };
        guard.release().await;
        if is_final {
            return Err(Busy);
        }
        waited = true;
    }
}

/// Answers `Busy` before the deadline only if an earlier key was lost: the caller starts again.
async fn take_in_order(guard: &mut Guard, keys: &[LockKey], deadline: Instant) -> Outcome {
    for key in keys {
        match take(guard, *key, deadline).await {
            Outcome::Acquired => {}
            other => return other,
        }
    }
    Outcome::Acquired
}

async fn take(guard: &mut Guard, key: LockKey, deadline: Instant) -> Outcome {
    let (shared, owner, lease) = (guard.shared.clone(), guard.owner.clone(), guard.lease);
    if shared.breaker.is_open() {
        return Outcome::Broken;
    }
    guard.locks.push((key, WriteGuard::Asked));
    let claim = || shared.backend.claim(key, &owner, lease);
    let mut waiter = None;
    loop {
        let sent = Instant::now();
        // A second try is always a claim, which counts our own owner as success.
        let first =
            if waiter.is_none() { shared.backend.take(key, &owner, lease) } else { claim() };
        let Some(granted) = shared.breaker.call(key, first, claim).await else {
            return Outcome::Broken;
        };
        if guard.renew_if_due().await.is_err() {
            return Outcome::Busy;
        }
        if granted && is_fresh(sent, lease) {
            guard.granted(sent);
            return Outcome::Acquired;
        }
        let left = deadline.saturating_duration_since(Instant::now());
        match &waiter {
            // A grant that came too late is not contention, so it is worth one more try.
            None if granted || !left.is_zero() => waiter = Some(shared.wakers.register(&owner)),
            _ if left.is_zero() => return Outcome::Busy,
            Some(waiter) if !granted => waiter.sleep(poll_interval(lease).min(left)).await,
            _ => {}
        }
        guard.waited = true;
    }
}

/// A lease starts no earlier than its request was sent. The margin allows for clocks that run at
/// different rates.
fn is_fresh(sent: Instant, lease: Duration) -> bool {
    sent.elapsed() < lease.mul_f64(0.99)
}

/// Polling keeps a waiter's place in line, and covers a missed wake-up or a holder that died.
fn poll_interval(lease: Duration) -> Duration {
    patience(lease).mul_f64(rand::random_range(0.1..0.2))
}
