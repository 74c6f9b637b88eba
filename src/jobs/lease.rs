//! What a running attempt knows of its lease: the watchdog keeps it while there is progress.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use super::retry::Setback;
use crate::cluster::lock::{Guard, Lost, Progress, Renewal, Watchdog};
use crate::store;

pub struct Lease {
    watchdog: Watchdog,
    /// Why the database would not renew it.
    refusal: Arc<Mutex<Option<Setback>>>,
    stall_timeout: Duration,
    stopping: CancellationToken,
}

impl Lease {
    pub(super) fn keep<F>(
        lock: Guard,
        renew: impl Fn() -> F + Send + 'static,
        stall_timeout: Duration,
        stopping: CancellationToken,
    ) -> Self
    where
        F: Future<Output = Result<Result<(), Setback>, store::Error>> + Send + 'static,
    {
        let refusal = Arc::<Mutex<Option<Setback>>>::default();
        let refusals = refusal.clone();
        let watchdog = lock.watch(move || {
            let (renewal, refusal) = (renew(), refusals.clone());
            async move {
                match renewal.await {
                    Ok(Ok(())) => Renewal::Renewed,
                    Ok(Err(setback)) => {
                        *refusal.lock() = Some(setback);
                        Renewal::Ended
                    }
                    Err(_) => Renewal::Failed,
                }
            }
        });
        Self { watchdog, refusal, stall_timeout, stopping }
    }

    /// To be ticked at least once in each `stall_timeout`.
    pub fn progress(&self) -> Progress {
        self.watchdog.progress()
    }

    /// Resolves when the attempt should stop. One that is committing need not: SQL fences it.
    pub async fn interrupted(&self) -> Setback {
        match self.stopping.run_until_cancelled(self.watchdog.lost()).await {
            None => Setback::Stopping,
            Some(Lost::Stalled) => Setback::Passing(format!(
                "It made no progress for {} (`stall_timeout`), as when the object store is silent.",
                humantime::format_duration(self.stall_timeout)
            )),
            Some(Lost::Lock | Lost::Lease) => self.refusal.lock().take().unwrap_or_else(|| {
                Setback::Passing("Its lease could not be renewed (`watchdog_lease`).".into())
            }),
        }
    }

    pub(super) async fn release(self) {
        self.watchdog.release().await;
    }
}
