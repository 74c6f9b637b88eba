//! What edits to rooms report.

use super::error::{Error, Result};
use super::state::State;
use crate::metrics::{Counters, Registry, register};
use crate::model::BadBase;
use crate::store;

const OUTCOMES: [&str; 5] = ["accepted", "conflict", "invalid", "overloaded", "failed"];

#[derive(Clone)]
pub(super) struct Metrics(Counters<1>);

impl Metrics {
    pub fn new(registry: &mut Registry) -> Self {
        let help = "Edits to rooms, by how they ended";
        let edits = register(registry, "room_edits", help, Counters::default());
        // A series that starts at zero lets an alert see its first increase.
        OUTCOMES.into_iter().for_each(|outcome| drop(edits.get_or_create(&[("outcome", outcome)])));
        Self(edits)
    }

    pub fn count(&self, verdict: &Result<State>) {
        let outcome = match verdict {
            Ok(_) => "accepted",
            Err(Error::Conflict { .. } | Error::BadBase(BadBase::Stale { .. })) => "conflict",
            Err(Error::Full(_) | Error::Crowded(_) | Error::Busy) => "overloaded",
            // A repeat, which was counted the first time.
            Err(Error::Store(store::Error::KeyTaken)) => return,
            Err(Error::Store(_) | Error::Theme(_)) => "failed",
            Err(_) => "invalid",
        };
        self.0.get_or_create(&[("outcome", outcome)]).inc();
    }
}
