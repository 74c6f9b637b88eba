//! Answers one edition's claims on this node, a group at a time.
//!
//! While the sale is open, a group locks the edition's row, and is answered once it is durable.
//! Nodes take turns on that row, so a lock in Redis would only add round trips. Before and after
//! the sale, a group only reads.

use std::time::Instant;

use super::allot::{Claimant, Facts, Verdict, allot};
use super::error::{Error, Result};
use super::metrics::Metrics;
use super::refusal::Refusal;
use super::sold_out::{BELIEVED_FOR, Filters, Notice};
use crate::groups::Worker;
use crate::model::{AppUser, EventType, Sha256, TemplateId};
use crate::store::{self, Recorded, SaleState, Store};

/// A group is decided again if another transaction takes one of its idempotency keys first.
const ATTEMPTS: usize = 8;

type Verdicts = Vec<Result<Verdict>>;

pub(super) struct Sale {
    pub template: TemplateId,
    pub store: Store,
    pub notice: Notice,
    pub filters: Filters,
    pub metrics: Metrics,
    /// As it was last read.
    pub state: Option<SaleState>,
    /// Since it sold out, or since its owners were last loaded.
    pub look_ups: i64,
}

impl Worker for Sale {
    type Job = Claimant;
    type Answer = Result<Verdict>;
    const LARGEST_GROUP: usize = 1024;
    /// Stock is not spent on somebody who would never hear of it.
    const SKIPS_ABANDONED: bool = true;

    async fn answer(&mut self, group: &[Claimant]) -> Verdicts {
        self.metrics.group_size.observe(group.len() as f64);
        // Boxed, so that an idle edition does not keep this large future.
        let verdicts = Box::pin(self.decide(group)).await;
        verdicts.unwrap_or_else(|error| vec![Err(error); group.len()])
    }
}

impl Sale {
    async fn decide(&mut self, group: &[Claimant]) -> Result<Verdicts> {
        if self.state.is_none_or(|state| Refusal::of(&state).is_some()) {
            let asked = Instant::now();
            let state = self.note(asked, self.store.sale_state(self.template).await?)?;
            if Refusal::of(&state).is_some() {
                return self.look_up(group, state).await;
            }
        }
        for _ in 0..ATTEMPTS {
            match self.sell(group).await {
                Err(Error::Store(store::Error::KeyTaken)) => {}
                verdicts => return verdicts,
            }
        }
        Err(Error::Busy)
    }

    /// Claims are read after `state`, so whoever is refused had none when that was read.
    async fn look_up(&mut self, group: &[Claimant], state: SaleState) -> Result<Verdicts> {
        let template = self.template;
        if state.edition.is_sold_out() {
            self.look_ups += group.len() as i64;
            if self.filters.load_if_worthwhile(template, state, self.look_ups) {
                self.look_ups = 0;
            }
        }
        let held =
            self.store.claims_among((template, state.edition.claimed), &users(group)).await?;
        // Only an owner can be repeating a request that succeeded.
        let keys = if held.is_empty() { Vec::new() } else { keys(group) };
        let taken_keys = self.store.taken_keys(&keys).await?;
        Ok(allot(group, Facts { template, state, held, taken_keys }))
    }

    async fn sell(&mut self, group: &[Claimant]) -> Result<Verdicts> {
        let (template, asked) = (self.template, Instant::now());
        let transaction = self.store.begin().await?;
        let state = self.note(asked, transaction.lock_edition(template).await?)?;
        let held =
            transaction.claims_among((template, state.edition.claimed), &users(group)).await?;
        let taken_keys = transaction.taken_keys(&keys(group)).await?;
        let verdicts = allot(group, Facts { template, state, held, taken_keys });

        let (mut made, mut records) = (Vec::with_capacity(group.len()), Vec::new());
        for (claimant, verdict) in group.iter().zip(&verdicts) {
            if let Ok(Verdict::Made(claim)) = verdict {
                made.push(claim);
                records.extend(claimant.key.map(|key| Recorded::new(key, claim)).transpose()?);
            }
        }
        if let Some(last) = made.last() {
            if state.is_restocked && !self.store.is_embedded() {
                // Until no other node believes that it is sold out, and would refuse these users.
                tokio::time::sleep(BELIEVED_FOR).await;
            }
            transaction.add_claims(&made, records).await?;
            transaction.record_events(EventType::ClaimMade, &made).await?;
            transaction.commit().await?;
            self.state.iter_mut().for_each(|state| state.edition.claimed = last.number);
        }
        Ok(verdicts)
    }

    /// `asked` is from before `found` was read.
    fn note(&mut self, asked: Instant, found: Option<SaleState>) -> Result<SaleState> {
        let before = std::mem::replace(&mut self.state, found);
        let state = found.ok_or(Error::NoEdition)?;
        let lost = before.map_or(0, |before| before.edition.claimed) - state.edition.claimed;
        if lost > 0 {
            let template = self.template;
            tracing::error!(%template, lost, "the database has lost claims that this node had seen; their numbers will be given out again");
        }
        self.notice.post(asked, &state);
        Ok(state)
    }
}

fn users(group: &[Claimant]) -> Vec<&AppUser> {
    group.iter().map(|claimant| &claimant.user).collect()
}

fn keys(group: &[Claimant]) -> Vec<Sha256> {
    group.iter().filter_map(|claimant| Some(claimant.key?.key)).collect()
}
