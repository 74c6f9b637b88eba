//! Divides something scarce among callers, so that none of them can take all of it.
//!
//! A caller may hold three times what it leaves free. So one alone gets three quarters, the next
//! three quarters of the rest. A caller who holds nothing is served while anything is free, however
//! much it claims, or a stalled caller could keep every large claim out. So one claim may overdraw.
//!
//! Those who wait are served in order, past any who are over their share. Places in the queue are
//! divided in the same way.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::oneshot;
use uuid::Uuid;

use crate::model::{Code, Problem};

/// How long a request waits for its turn at anything scarce.
pub const PATIENCE: Duration = Duration::from_secs(30);
const HELD_PER_FREE: usize = 3;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Who {
    /// A user or a token.
    Caller(Uuid),
    /// Anybody at this client address who has not said who they are.
    Address(String),
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum Full {
    #[error("This node has its limit of {0}. Try again shortly.")]
    Node(Arc<str>),
    #[error("You have your share of this node's {0}. Try again when one of yours has ended.")]
    Share(Arc<str>),
}

impl From<Full> for Problem {
    fn from(error: Full) -> Self {
        Code::Overloaded.because(error.to_string())
    }
}

/// The places that a request needs to wait with its body unread: one for each `bytes_per_place`
/// that actix reads ahead all the same.
pub fn places_for_body(declared_bytes: Option<u64>, bytes_per_place: u64) -> usize {
    const READ_AHEAD_BYTES: u64 = 256 << 10;
    let buffered = declared_bytes.unwrap_or(u64::MAX).clamp(1, READ_AHEAD_BYTES);
    buffered.div_ceil(bytes_per_place) as usize
}

#[derive(Clone)]
pub struct Shares {
    limit: Arc<str>,
    pool: Arc<Mutex<Pool>>,
}

/// Gives back what it stands for when it is dropped.
pub struct Share {
    pool: Arc<Mutex<Pool>>,
    claim: Claim,
    /// Its place in the queue, if it had to wait.
    ticket: Option<u64>,
}

#[derive(Clone)]
struct Claim {
    who: Who,
    amount: usize,
    /// How much of the queue it takes while it waits.
    places: usize,
}

struct Pool {
    held: Ledger,
    places: Ledger,
    queue: BTreeMap<u64, (Claim, oneshot::Sender<()>)>,
    tickets_given: u64,
}

struct Ledger {
    capacity: usize,
    used: usize,
    by_holder: HashMap<Who, usize>,
}

impl Shares {
    /// `limit` names the bound in refusals, as in "16 uploads at once (upload_receivers)".
    /// Up to `places` claims may wait.
    pub fn new(limit: impl Into<Arc<str>>, capacity: usize, places: usize) -> Self {
        let (held, places) = (Ledger::new(capacity), Ledger::new(places));
        let pool = Pool { held, places, queue: BTreeMap::new(), tickets_given: 0 };
        Self { limit: limit.into(), pool: Arc::new(Mutex::new(pool)) }
    }

    pub fn in_use(&self) -> usize {
        self.pool.lock().held.used
    }

    pub fn held_by(&self, who: &Who) -> usize {
        self.pool.lock().held.by_holder.get(who).copied().unwrap_or(0)
    }

    pub fn try_take(&self, who: &Who, amount: usize) -> Result<Share, Full> {
        let mut pool = self.pool.lock();
        let claim = pool.held.claim(who, amount);
        match pool.held.take(&claim) {
            true => Ok(Share { pool: self.pool.clone(), claim, ticket: None }),
            false => Err(self.refusal(&pool)),
        }
    }

    /// Waits for its turn, if there is a place in the queue. It may be cancelled at any time.
    pub async fn take(&self, who: &Who, amount: usize, patience: Duration) -> Result<Share, Full> {
        self.take_with_places(who, amount, 1, patience).await
    }

    /// As [`Self::take`], for a claim that needs several places in the queue.
    pub async fn take_with_places(
        &self,
        who: &Who,
        amount: usize,
        places: usize,
        patience: Duration,
    ) -> Result<Share, Full> {
        let (share, turn) = {
            let mut pool = self.pool.lock();
            let claim = Claim { places, ..pool.held.claim(who, amount) };
            if pool.held.take(&claim) {
                return Ok(Share { pool: self.pool.clone(), claim, ticket: None });
            }
            let (ticket, turn) = pool.enqueue(&claim).ok_or_else(|| self.refusal(&pool))?;
            (Share { pool: self.pool.clone(), claim, ticket: Some(ticket) }, turn)
        };
        if tokio::time::timeout(patience, turn).await.is_ok() {
            return Ok(share);
        }
        let refusal = self.refusal(&self.pool.lock());
        Err(refusal)
    }

    /// What `load` gives, with a share of the amount that `weigh` finds it to need, if any.
    /// To wait, it lets go of the value and loads it again afterwards, so waiting takes no memory.
    pub async fn take_for<T, E: From<Full>, F: Future<Output = Result<T, E>>>(
        &self,
        who: impl FnOnce() -> Who,
        patience: Duration,
        load: impl Fn() -> F,
        weigh: impl FnOnce(&T) -> Option<usize>,
    ) -> Result<(T, Option<Share>), E> {
        let loaded = load().await?;
        let Some(amount) = weigh(&loaded) else { return Ok((loaded, None)) };
        let who = who();
        if let Ok(share) = self.try_take(&who, amount) {
            return Ok((loaded, Some(share)));
        }
        drop(loaded);
        let share = self.take(&who, amount, patience).await?;
        Ok((load().await?, Some(share)))
    }

    fn refusal(&self, pool: &Pool) -> Full {
        match pool.held.used < pool.held.capacity {
            true => Full::Share(self.limit.clone()),
            false => Full::Node(self.limit.clone()),
        }
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        let mut pool = self.pool.lock();
        match self.ticket.and_then(|ticket| pool.queue.remove(&ticket)) {
            Some(_still_waiting) => pool.places.give_back(&self.claim.place()),
            None => pool.release(&self.claim),
        }
    }
}

impl Claim {
    fn place(&self) -> Self {
        Self { amount: self.places, ..self.clone() }
    }
}

impl Pool {
    fn enqueue(&mut self, claim: &Claim) -> Option<(u64, oneshot::Receiver<()>)> {
        self.places.take(&claim.place()).then(|| {
            let (call, turn) = oneshot::channel();
            self.tickets_given += 1;
            self.queue.insert(self.tickets_given, (claim.clone(), call));
            (self.tickets_given, turn)
        })
    }

    fn release(&mut self, claim: &Claim) {
        self.held.give_back(claim);
        let served = self.queue.extract_if(.., |_, (claim, _)| self.held.take(claim));
        for (_, (claim, call)) in served {
            self.places.give_back(&claim.place());
            call.send(()).ok();
        }
    }
}

impl Ledger {
    fn new(capacity: usize) -> Self {
        Self { capacity, used: 0, by_holder: HashMap::new() }
    }

    /// More than a caller's share counts as all of that share, so that it still gets a turn.
    fn claim(&self, who: &Who, amount: usize) -> Claim {
        let most = self.capacity / (HELD_PER_FREE + 1) * HELD_PER_FREE;
        Claim { who: who.clone(), amount: amount.min(most).max(1), places: 1 }
    }

    fn take(&mut self, Claim { who, amount, .. }: &Claim) -> bool {
        if self.used >= self.capacity {
            return false;
        }
        let left = self.capacity.saturating_sub(self.used + amount);
        match self.by_holder.get_mut(who) {
            Some(held) if *held + amount > left.saturating_mul(HELD_PER_FREE) => return false,
            Some(held) => *held += amount,
            None => drop(self.by_holder.insert(who.clone(), *amount)),
        }
        self.used += amount;
        true
    }

    fn give_back(&mut self, Claim { who, amount, .. }: &Claim) {
        self.used -= amount;
        match self.by_holder.get_mut(who) {
            Some(held) if *held > *amount => *held -= amount,
            _ => drop(self.by_holder.remove(who)),
        }
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    fn who(number: u128) -> Who {
        Who::Caller(Uuid::from_u128(number))
    }

    fn all_for(shares: &Shares, who: &Who) -> Vec<Share> {
        std::iter::from_fn(|| shares.try_take(who, 1).ok()).collect()
    }

    #[test]
    fn each_caller_leaves_a_quarter_of_what_it_found() {
        let shares = Shares::new("16 things", 16, 0);
        let held = [1, 2, 3, 4].map(|number| all_for(&shares, &who(number)));
        assert_eq!(held.each_ref().map(Vec::len), [12, 3, 1, 0]);
        drop(held);
        assert_eq!(shares.in_use(), 0);
        assert!(shares.try_take(&who(1), 1000).is_ok());
    }

    #[test]
    fn a_large_claim_overdraws_once_and_never_waits_for_one_caller() {
        let shares = Shares::new("16 things", 16, 0);
        let _stalled = all_for(&shares, &who(1));
        let large = shares.try_take(&who(2), 9).unwrap();
        assert!(matches!(shares.try_take(&who(3), 1), Err(Full::Node(_))));
        drop(large);
        assert!(matches!(shares.try_take(&who(1), 9), Err(Full::Share(_))));
        assert_eq!(shares.in_use(), 12);
    }

    #[tokio::test]
    async fn a_freed_share_goes_past_a_caller_who_has_enough() {
        let (shares, greedy, modest) = (Shares::new("4 things", 4, 4), who(1), who(2));
        let (mut many, last) = (all_for(&shares, &greedy), all_for(&shares, &who(3)));
        let wait = |who| Box::pin(shares.take(who, 1, Duration::MAX));
        let (mut first, mut gives_up, mut second) = (wait(&greedy), wait(&modest), wait(&modest));
        for waiter in [&mut first, &mut gives_up, &mut second] {
            assert!(waiter.now_or_never().is_none());
        }
        drop((gives_up, last));
        let served = second.await.unwrap();
        assert!(first.as_mut().now_or_never().is_none());
        drop((served, many.pop()));
        drop((first.await.unwrap(), many));
        assert_eq!(shares.in_use(), 0);
    }
}
