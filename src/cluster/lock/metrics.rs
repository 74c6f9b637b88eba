//! What operators see of locking. `lock` is `template` or `upload`.

use std::time::Duration;

use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;

use super::key::LockKey;
use crate::metrics::{Counters, Registry, register, seconds_histogram};
use crate::model::TemplateId;

type Histograms = Family<[(&'static str, &'static str); 1], Histogram, fn() -> Histogram>;

#[derive(Clone, Copy)]
pub(super) enum Outcome {
    Acquired,
    /// Somebody else kept the lock for the whole wait.
    Busy,
    /// Redis is down, and the work went on unlocked.
    Broken,
}

impl Outcome {
    fn label(self) -> (&'static str, &'static str) {
        let word = match self {
            Self::Acquired => "acquired",
            Self::Busy => "busy",
            Self::Broken => "broken",
        };
        ("outcome", word)
    }
}

/// Counts as a waiter until it is dropped.
pub(super) struct InLine(Gauge);

impl Drop for InLine {
    fn drop(&mut self) {
        self.0.dec();
    }
}

pub(super) struct Metrics {
    requests: Counters<2>,
    waiters: Gauge,
    wait: Histograms,
    hold: Histograms,
    renewals: Counters<2>,
    lost: Counters<1>,
}

impl Metrics {
    pub fn new(registry: &mut Registry) -> Self {
        let times = || Histograms::new_with_constructor(seconds_histogram);
        let metrics = Self {
            requests: register(
                registry,
                "lock_requests",
                "Requests for a lock: acquired, busy for the whole wait, or broken (Redis is down)",
                Counters::default(),
            ),
            waiters: register(
                registry,
                "lock_waiters",
                "Requests that are in line for a lock",
                Gauge::default(),
            ),
            wait: register(registry, "lock_wait_seconds", "Time taken to get an answer", times()),
            hold: register(registry, "lock_hold_seconds", "Time from grant to release", times()),
            renewals: register(
                registry,
                "lock_renewals",
                "Attempts to extend a lease: acquired, busy (taken over) or broken",
                Counters::default(),
            ),
            lost: register(
                registry,
                "lock_leases_lost",
                "Locks that ran out, vanished or were taken over before their release",
                Counters::default(),
            ),
        };
        // Prometheus cannot see the first increase of a series that did not start at zero.
        for kind in [LockKey::Template, LockKey::Upload] {
            let lock = label(kind(TemplateId(uuid::Uuid::nil())));
            drop(metrics.lost.get_or_create(&[lock]));
            for outcome in [Outcome::Acquired, Outcome::Busy, Outcome::Broken] {
                drop(metrics.requests.get_or_create(&[lock, outcome.label()]));
                drop(metrics.renewals.get_or_create(&[lock, outcome.label()]));
            }
        }
        metrics
    }

    pub fn requested(&self, key: LockKey, outcome: Outcome, waited: Duration) {
        self.requests.get_or_create(&[label(key), outcome.label()]).inc();
        self.wait.get_or_create(&[label(key)]).observe(waited.as_secs_f64());
    }

    pub fn joined_line(&self) -> InLine {
        self.waiters.inc();
        InLine(self.waiters.clone())
    }

    pub fn released(&self, key: LockKey, held: Duration) {
        self.hold.get_or_create(&[label(key)]).observe(held.as_secs_f64());
    }

    pub fn renewed(&self, key: LockKey, outcome: Outcome) {
        self.renewals.get_or_create(&[label(key), outcome.label()]).inc();
    }

    pub fn lost(&self, key: LockKey) {
        tracing::warn!(lock = %key, "a lock was lost before its release");
        self.lost.get_or_create(&[label(key)]).inc();
    }
}

fn label(key: LockKey) -> (&'static str, &'static str) {
    ("lock", key.kind())
}
