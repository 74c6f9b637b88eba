//! Waiting for locks: one key after another in sorted order, oldest waiter first.

use std::sync::Arc;
use std::time::Duration;

use tokio::time::Instant;

use super::backend::MIN_PATIENCE;
use super::context::Context;
use super::guard::{Guard, KeyState};
use super::key::LockKey;
use super::metrics::Outcome;

/// Somebody else kept a lock for the whole wait.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the lock is busy")]
pub struct Busy;

pub(super) async fn all(
    context: &Arc<Context>,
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
        let mut guard = Guard::new(context.clone(), lease, waited);
        let outcome = take_in_order(&mut guard, &keys, deadline).await;
        if !matches!(outcome, Outcome::Busy) {
            guard.begin();
        }
        let is_final = !matches!(outcome, Outcome::Busy) || deadline <= Instant::now();
        if is_final && let Some(key) = keys.first() {
            context.metrics.requested(*key, outcome, asked.elapsed());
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
    let mut outcome = Outcome::Acquired;
    for key in keys {
        match take(guard, *key, deadline).await {
            Outcome::Acquired => {}
            Outcome::Busy => return Outcome::Busy,
            // The other keys may be on shards that work.
            Outcome::Broken => outcome = Outcome::Broken,
        }
    }
    outcome
}

async fn take(guard: &mut Guard, key: LockKey, deadline: Instant) -> Outcome {
    let (context, owner, lease) = (guard.context.clone(), guard.owner.clone(), guard.lease);
    if context.breaker.is_open_for(key) {
        // Left for a watchdog to take.
        guard.locks.push((key, KeyState::Skipped));
        return Outcome::Broken;
    }
    guard.locks.push((key, KeyState::Asked));
    let claim = || context.backend.claim(key, &owner, lease);
    let (mut waiter, mut in_line) = (None, None);
    loop {
        let sent = Instant::now();
        // A second try is always a claim, which counts our own owner as success.
        let first =
            if waiter.is_none() { context.backend.take(key, &owner, lease) } else { claim() };
        let Some(granted) = context.breaker.call(key, first, claim).await else {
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
            None if granted || !left.is_zero() => waiter = Some(context.wakers.register(&owner)),
            _ if left.is_zero() => return Outcome::Busy,
            Some(waiter) if !granted => {
                in_line.get_or_insert_with(|| context.metrics.joined_line());
                waiter.sleep(poll_interval(lease).min(left)).await;
            }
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
    lease.min(MIN_PATIENCE).mul_f64(rand::random_range(0.1..0.2))
}
