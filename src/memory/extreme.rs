//! The few legal requests that take a large part of a node's memory run one at a time, whatever
//! their kind: a megabyte of tiny values, a hundred such configs, or 20,000 names of a kilobyte.

use tokio::sync::{Semaphore, SemaphorePermit};

use super::Crowded;
use super::thrift::Thrift;
use crate::shares::PATIENCE;

/// More than a megabyte of ordinary config takes, or the largest batch of ordinary names.
const ORDINARY_BYTES: usize = 32 << 20;

static ONE_AT_A_TIME: Semaphore = Semaphore::const_new(1);

tokio::task_local! {
    static HAS_THE_TURN: bool;
}

/// The turn, if the work needs it.
pub struct Extreme(Option<(Thrift, SemaphorePermit<'static>)>);

impl Extreme {
    pub async fn turn(bytes: usize) -> Result<Self, Crowded> {
        if bytes <= ORDINARY_BYTES {
            return Ok(Self(None));
        }
        tokio::time::timeout(PATIENCE, Self::turn_however_late(bytes)).await.map_err(|_| Crowded)
    }

    /// For work that no request waits for.
    pub async fn turn_however_late(bytes: usize) -> Self {
        match bytes <= ORDINARY_BYTES || Self::is_ours() {
            true => Self(None),
            false => Self(ONE_AT_A_TIME.acquire().await.ok().map(|turn| (Thrift::begin(), turn))),
        }
    }

    /// The steps of `work` share this turn.
    pub fn during<F: Future>(&self, work: F) -> impl Future<Output = F::Output> {
        Self::lent(self.0.is_some(), work)
    }

    /// Whether this task is in [`Self::during`] a turn.
    pub fn is_ours() -> bool {
        HAS_THE_TURN.try_get().unwrap_or(false)
    }

    /// For work on one task that another waits for, which has the turn if `is_lent`.
    pub fn lent<F: Future>(is_lent: bool, work: F) -> impl Future<Output = F::Output> {
        HAS_THE_TURN.scope(is_lent, work)
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn extreme_work_waits_for_other_such_work_but_not_for_itself() {
        let may_start = |bytes| Extreme::turn(bytes).now_or_never().is_some();
        let first = Extreme::turn(usize::MAX).await.unwrap();
        assert_eq!([ORDINARY_BYTES, usize::MAX].map(may_start), [true, false]);
        assert!(first.during(async { may_start(usize::MAX) }).await);
        drop(first);
        assert!(may_start(usize::MAX));
    }
}
