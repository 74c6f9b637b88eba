//! Lets a node turn the crowd away from a sold-out edition, without asking the database.
//!
//! It refuses a user only if the edition was sold out a moment ago, and the user is certainly none
//! of the owners that it had then. The first claims after a restock wait out that moment. So no
//! node ever refuses a user who has a claim.

use std::sync::Arc;
use std::time::{Duration, Instant};

use parking_lot::Mutex;
use tokio::sync::Semaphore;

use super::owners::Owners;
use super::refusal::Refusal;
use crate::cache::SizedCache;
use crate::model::{AppUser, Stamp, TemplateId};
use crate::store::{SaleState, Store};

/// How long after it asked the database a node believes that an edition is sold out.
pub(super) const BELIEVED_FOR: Duration = Duration::from_millis(250);
const FILTER_BYTES: usize = 32 << 20;
/// Loading this many owners costs about as much as looking one user up.
const OWNERS_PER_LOOK_UP: i64 = 16;

/// What a node last read of one edition, if that was sold out.
#[derive(Clone, Default)]
pub(super) struct Notice(Arc<Mutex<Option<(Instant, Stamp, Refusal)>>>);

impl Notice {
    /// `asked` is from before `state` was read.
    pub fn post(&self, asked: Instant, state: &SaleState) {
        let refusal = Refusal::of(state).filter(|_| state.edition.is_sold_out());
        *self.0.lock() = refusal.map(|refusal| (asked, state.stamp, refusal));
    }
}

/// The owners of the sold-out editions that are asked for most.
#[derive(Clone)]
pub(super) struct Filters {
    store: Store,
    by_stamp: Arc<SizedCache<Stamp, Arc<Owners>>>,
    /// One is loaded at a time.
    loading: Arc<Semaphore>,
}

impl Filters {
    pub fn new(store: Store) -> Self {
        let by_stamp = Arc::new(SizedCache::new(FILTER_BYTES));
        Self { store, by_stamp, loading: Arc::new(Semaphore::new(1)) }
    }

    /// `None` if only the database can tell.
    pub fn refusal(&self, notice: &Notice, user: &AppUser) -> Option<Refusal> {
        let (asked, stamp, refusal) = (*notice.0.lock())?;
        let owners = self.by_stamp.get(&stamp).filter(|_| asked.elapsed() < BELIEVED_FOR)?;
        (!owners.may_include(user.as_str())).then_some(refusal)
    }

    /// Begins to load the owners, once `look_ups` have cost as much as that will. So a straggler
    /// does not make a node read a million rows. Returns whether it began.
    pub fn load_if_worthwhile(&self, id: TemplateId, state: SaleState, look_ups: i64) -> bool {
        let count = state.edition.claimed;
        let is_worthwhile = look_ups * OWNERS_PER_LOOK_UP >= count && Owners::can_hold(count);
        if !is_worthwhile || self.by_stamp.get(&state.stamp).is_some() {
            return false;
        }
        let Ok(turn) = self.loading.clone().try_acquire_owned() else { return false };
        let Self { store, by_stamp, .. } = self.clone();
        tokio::spawn(async move {
            // After a failure, further look-ups lead to another try.
            if let Ok(Some(owners)) = Owners::load(&store, id, &state).await {
                let bytes = owners.bytes();
                by_stamp.put(state.stamp, Arc::new(owners), bytes);
            }
            drop(turn);
        });
        true
    }
}
