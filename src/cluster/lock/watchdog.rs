//! Keeps a guard's locks, and one other lease, for as long as the work lives and makes progress.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, sleep_until, timeout_at};
use tracing::Instrument;

use super::guard::Guard;

/// What became of an attempt to renew the other lease.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Renewal {
    Renewed,
    /// A passing error. The watchdog tries again while the lease lasts.
    Failed,
    /// The lease is gone for good.
    Ended,
}

/// Why the work must stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lost {
    /// Somebody else has the lock. An outage or a vanished key alone never causes this.
    Lock,
    /// The other lease ended, or ran out before it could be renewed.
    Lease,
    /// The work reported no progress for `stall_timeout`.
    Stalled,
}

/// How the work shows that it is not stuck.
#[derive(Clone, Debug)]
pub struct Progress(Arc<Mutex<Instant>>);

impl Progress {
    pub fn tick(&self) {
        *self.0.lock() = Instant::now();
    }

    async fn stalled(&self, limit: Duration) -> Lost {
        loop {
            let deadline = *self.0.lock() + limit;
            if deadline <= Instant::now() {
                return Lost::Stalled;
            }
            sleep_until(deadline).await;
        }
    }
}

#[must_use = "dropping a watchdog releases its locks"]
pub struct Watchdog {
    progress: Progress,
    /// The only receiver. Dropping it tells the task to release the locks and end.
    lost: watch::Receiver<Option<Lost>>,
    task: JoinHandle<()>,
}

impl Guard {
    /// Renews the locks, and calls `also`, every third of the lease.
    pub fn watch<F>(mut self, also: impl FnMut() -> F + Send + 'static) -> Watchdog
    where
        F: Future<Output = Renewal> + Send + 'static,
    {
        let context = self.context.clone();
        let progress = Progress(Arc::new(Mutex::new(Instant::now())));
        let (report, lost) = watch::channel(None);
        let (work, stall_timeout) = (progress.clone(), context.stall_timeout);
        let other_lease = keep_lease(also, self.lease, self.waited);
        // The task owns the guard, so no renewal can come after the release.
        let task = async move {
            // Side by side, so that neither a hung Redis nor a hung database delays the other.
            let reason = tokio::select! {
                () = report.closed() => None,
                reason = keep_locks(&mut self) => Some(reason),
                reason = other_lease => Some(reason),
                reason = work.stalled(stall_timeout) => Some(reason),
            };
            report.send_replace(reason);
            report.closed().await;
            self.release().await;
        };
        let task = context.background.spawn_on(task.in_current_span(), &context.runtime);
        Watchdog { progress, lost, task }
    }
}

impl Watchdog {
    pub fn progress(&self) -> Progress {
        self.progress.clone()
    }

    /// Resolves once renewal has stopped. Cancel-safe.
    pub async fn lost(&self) -> Lost {
        let mut lost = self.lost.clone();
        // The channel closes early only if the task died, and then nothing renews the lease.
        lost.wait_for(Option::is_some).await.ok().and_then(|reason| *reason).unwrap_or(Lost::Lease)
    }

    pub async fn release(self) {
        drop(self.lost);
        let _ = self.task.await;
    }
}

async fn keep_locks(guard: &mut Guard) -> Lost {
    loop {
        sleep_until(guard.leased_at + guard.lease / 3).await;
        let before = guard.leased_at;
        if guard.renew(guard.locks.len()).await.is_err() {
            return Lost::Lock;
        }
        if guard.leased_at == before {
            sleep(retry_delay(guard.lease)).await;
        }
    }
}

async fn keep_lease<F>(mut renew: impl FnMut() -> F, lease: Duration, waited: bool) -> Lost
where
    F: Future<Output = Renewal>,
{
    let mut leased_at = Instant::now();
    // A wait for the lock has used up some of a lease that was taken before it.
    let mut due = if waited { leased_at } else { leased_at + lease / 3 };
    loop {
        sleep_until(due).await;
        let sent = Instant::now();
        // A process that was frozen past the lease still gets to ask whether it was overtaken.
        let deadline = (leased_at + lease).max(sent + retry_delay(lease));
        match timeout_at(deadline, renew()).await {
            Ok(Renewal::Renewed) => (leased_at, due) = (sent, sent + lease / 3),
            Ok(Renewal::Failed) if leased_at.elapsed() < lease => {
                due = Instant::now() + retry_delay(lease);
            }
            _ => return Lost::Lease,
        }
    }
}

fn retry_delay(lease: Duration) -> Duration {
    lease / 10
}
