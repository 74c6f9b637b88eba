//! What the write path reports.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};

use crate::metrics::{Counters, Registry, register};
use crate::model::{Code, Result};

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

    pub fn count<T>(&self, answer: &Result<T>) {
        let outcome = match answer.as_ref().map_err(|problem| problem.code) {
            Ok(_) => "accepted",
            Err(Code::EditConflict | Code::RevisionMismatch) => "conflict",
            Err(Code::TemplateHeld | Code::HoldLost) => "held",
            Err(Code::TemplateBusy) => "busy",
            Err(Code::Overloaded) => "overloaded",
            Err(code) if code.status() < 500 => "invalid",
            Err(_) => "failed",
        };
        self.edits.get_or_create(&[("outcome", outcome)]).inc();
    }
}
