//! What uploads report to Prometheus.

use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;

use crate::jobs::Outcome;
use crate::metrics::{Counters, Registry, register, seconds_histogram};
use crate::model::JobState;

#[derive(Clone)]
pub(super) struct Metrics {
    pub received_bytes: Counter,
    jobs: Family<[(&'static str, &'static str); 1], Gauge>,
    attempts: Counters<1>,
    attempt_seconds: Histogram,
    blobs: Counters<1>,
}

impl Metrics {
    pub fn new(registry: &mut Registry) -> Self {
        let metrics = Self {
            received_bytes: register(
                registry,
                "upload_received_bytes",
                "Bytes of batches that this node received",
                Counter::default(),
            ),
            jobs: register(
                registry,
                "upload_jobs",
                "Jobs that are queued or running on all nodes together",
                Family::default(),
            ),
            attempts: register(
                registry,
                "upload_attempts",
                "Attempts at jobs on this node, by how they ended",
                Counters::default(),
            ),
            attempt_seconds: register(
                registry,
                "upload_attempt_seconds",
                "How long an attempt at a job took",
                seconds_histogram(),
            ),
            blobs: register(
                registry,
                "upload_blobs",
                "Contents in batches: stored now, or known already",
                Counters::default(),
            ),
        };
        // An alert cannot see a counter rise from nothing.
        for outcome in Outcome::ALL.map(Outcome::as_str) {
            metrics.attempts.get_or_create(&[("outcome", outcome)]).inc_by(0);
        }
        metrics
    }

    pub fn set_backlog(&self, counts: &[(JobState, i64)]) {
        for state in [JobState::Queued, JobState::Running] {
            let count = counts.iter().find(|(counted, _)| *counted == state).map_or(0, |row| row.1);
            self.jobs.get_or_create(&[("state", state.as_str())]).set(count);
        }
    }

    pub fn attempt_ended(&self, outcome: Outcome, took: Duration) {
        self.attempts.get_or_create(&[("outcome", outcome.as_str())]).inc();
        self.attempt_seconds.observe(took.as_secs_f64());
    }

    pub fn count_blobs(&self, outcome: &'static str, count: u64) {
        self.blobs.get_or_create(&[("outcome", outcome)]).inc_by(count);
    }
}
