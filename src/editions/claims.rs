//! Takes a claim: refuses it from memory, or puts it on its edition's queue.

use std::sync::Arc;

use tokio::runtime::Handle;

use super::allot::{Claimant, Verdict};
use super::error::{Error, Result};
use super::metrics::Metrics;
use super::sale::Sale;
use super::sold_out::{Filters, Notice};
use crate::cache::SizedCache;
use crate::groups::Queue;
use crate::metrics::Registry;
use crate::model::TemplateId;
use crate::shares::PATIENCE;
use crate::store::{self, Store};

const WAITING_PER_EDITION: usize = 16_384;
/// Room for a thousand editions. One that drops out answers what it has queued, and starts anew.
const COUNTERS_BYTES: usize = 256 << 10;

/// Where one edition is claimed on this node.
struct Counter {
    queue: Queue<Sale>,
    notice: Notice,
}

pub struct Claims {
    store: Store,
    counters: SizedCache<TemplateId, Arc<Counter>>,
    filters: Filters,
    metrics: Metrics,
    /// On a request's own thread, each of a group's round trips would wait behind the whole crowd.
    runtime: Handle,
}

impl Claims {
    pub(super) fn new(store: Store, registry: &mut Registry) -> Self {
        Self {
            counters: SizedCache::new(COUNTERS_BYTES),
            filters: Filters::new(store.clone()),
            metrics: Metrics::new(registry),
            runtime: Handle::current(),
            store,
        }
    }

    pub async fn claim(&self, template: TemplateId, claimant: Claimant) -> Result<Verdict> {
        let counter = self.counters.get_or_put(&template, || self.open(template));
        let verdict = match self.filters.refusal(&counter.notice, &claimant.user) {
            Some(refusal) => Ok(Verdict::Refused(refusal)),
            None if counter.queue.is_full() => Err(Error::QueueFull(WAITING_PER_EDITION)),
            None => {
                let answer = tokio::time::timeout(PATIENCE, counter.queue.ask(claimant)).await;
                answer.ok().flatten().unwrap_or(Err(store::Error::OutcomeUnknown.into()))
            }
        };
        self.metrics.count(&verdict);
        verdict
    }

    /// Makes a change to the edition show at once on this node.
    pub(super) fn forget(&self, template: TemplateId) {
        self.counters.take(&template);
    }

    fn open(&self, template: TemplateId) -> Arc<Counter> {
        let notice = Notice::default();
        let sale = Sale {
            template,
            store: self.store.clone(),
            notice: notice.clone(),
            filters: self.filters.clone(),
            metrics: self.metrics.clone(),
            state: None,
            look_ups: 0,
        };
        let _inside = self.runtime.enter();
        Arc::new(Counter { queue: Queue::start(WAITING_PER_EDITION, [sale]), notice })
    }
}
