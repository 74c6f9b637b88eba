//! What the write path reports.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};

use super::Error;
use crate::metrics::{Counters, Registry, register};
use crate::model::{BadBase, Denied};
use crate::store;

const OUTCOMES: [&str; 7] =
    ["accepted", "conflict", "held", "invalid", "busy", "overloaded", "failed"];

pub(super) struct Metrics {
    edits: Counters<1>,
    pub queue_depth: Gauge,
    pub group_size: Histogram,
    pub guard_misses: Counter,
}

impl Metrics {
    pub fn new(registry: &mut Registry) -> Self {
        let edits = register(registry, "edits", "Edits, by how they ended", Counters::default());
        // A series that starts at zero lets an alert see its first increase.
        OUTCOMES.into_iter().for_each(|outcome| drop(edits.get_or_create(&[("outcome", outcome)])));
        let group_size = Histogram::new(exponential_buckets(1.0, 2.0, 11));
        Self {
            edits,
            queue_depth: register(
                registry,
                "edit_queue_depth",
                "Edits that await an answer",
                Gauge::default(),
            ),
            group_size: register(
                registry,
                "edit_group_size",
                "Edits decided under one lock",
                group_size,
            ),
            guard_misses: register(
                registry,
                "edit_guard_misses",
                "Groups decided again because the template had changed in the database",
                Counter::default(),
            ),
        }
    }

    /// Counts an edit that ended in `error`, or else was accepted.
    pub fn count(&self, error: Option<&Error>) {
        let outcome = match error {
            None => "accepted",
            Some(Error::In(_, error)) => return self.count(Some(error)),
            // A repeat, which was counted the first time.
            Some(Error::Store(store::Error::KeyTaken)) => return,
            Some(Error::Conflict { .. } | Error::BadBase(BadBase::Stale { .. })) => "conflict",
            Some(Error::Denied(Denied::Held { .. } | Denied::HoldLost)) => "held",
            Some(Error::Busy) => "busy",
            Some(error) if error.is_crowded_out() => "overloaded",
            Some(Error::Store(store::Error::NoTemplate(_))) => "invalid",
            Some(Error::Store(_)) => "failed",
            Some(_) => "invalid",
        };
        self.edits.get_or_create(&[("outcome", outcome)]).inc();
    }
}
