//! Keeps a guard's locks, and one other lease, for as long as the work lives and makes progress.

use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, sleep_until, timeout_at};
use tracing::Instrument;

use super::guard::Guard;
use super::term::{Renewal, Term, retry_delay};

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
    let mut term = Term::new(lease, Instant::now(), waited);
    loop {
        sleep_until(term.due).await;
        let sent = Instant::now();
        let answer = timeout_at(term.deadline(sent), renew()).await.unwrap_or(Renewal::Ended);
        match term.after(answer, sent, Instant::now()) {
            Some(next) => term = next,
            None => return Lost::Lease,
        }
    }
}
