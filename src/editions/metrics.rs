//! What claims report.

use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::histogram::{Histogram, exponential_buckets};

use super::allot::Verdict;
use super::error::{Error, Result};
use super::refusal::Refusal;
use crate::metrics::{Counters, Registry, register};
use crate::store;

/// The counters are looked up once, and not for each claim.
#[derive(Clone)]
pub(super) struct Metrics {
    made: Counter,
    held: Counter,
    sold_out: Counter,
    closed: Counter,
    overloaded: Counter,
    failed: Counter,
    pub group_size: Histogram,
}

impl Metrics {
    pub fn new(registry: &mut Registry) -> Self {
        let help = "Claims to limited editions, by how they ended";
        let claims = register(registry, "claims", help, Counters::default());
        let outcome = |outcome| claims.get_or_create_owned(&[("outcome", outcome)]);
        let help = "Claims that went to the database together";
        let sizes = Histogram::new(exponential_buckets(1.0, 2.0, 11));
        Self {
            made: outcome("made"),
            held: outcome("held"),
            sold_out: outcome("sold_out"),
            closed: outcome("closed"),
            overloaded: outcome("overloaded"),
            failed: outcome("failed"),
            group_size: register(registry, "claim_group_size", help, sizes),
        }
    }

    pub fn count(&self, verdict: &Result<Verdict>) {
        let counter = match verdict {
            Ok(Verdict::Made(_)) => &self.made,
            Ok(Verdict::Held(_)) | Err(Error::Store(store::Error::KeyTaken)) => &self.held,
            Ok(Verdict::Refused(Refusal::SoldOut)) => &self.sold_out,
            Ok(Verdict::Refused(_)) | Err(Error::NoEdition) => &self.closed,
            Err(Error::QueueFull(_) | Error::Busy) => &self.overloaded,
            Err(_) => &self.failed,
        };
        counter.inc();
    }
}
