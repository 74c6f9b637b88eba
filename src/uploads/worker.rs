//! One attempt at a job, from its claim to a revision, a failure or the queue.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::{Duration, Instant};

use encoding_rs::{Encoding, UTF_8};
use parking_lot::Mutex;
use tokio_util::sync::CancellationToken;

use super::batch::{Batch, Destination};
use super::tracker::Tracker;
use super::{Shared, blocking, submission, transfer};
use crate::assets::blobs::ObjectKey;
use crate::cluster::lock::{Guard, Lost, Renewal, Watchdog};
use crate::editing::Edit;
use crate::model::{Code, Problem, Result};
use crate::store::{Claim, Setback};
use crate::theme::CHAT_ROOM;

const AT_ONCE: Setback = Setback::Requeue { pause: Duration::ZERO };

pub(super) async fn run(uploads: Arc<Shared>, claim: Claim, lock: Guard, stop: CancellationToken) {
    let started = Instant::now();
    let worker = Arc::new(Worker { uploads: uploads.clone(), claim, refusal: Mutex::default() });
    let renewing = worker.clone();
    let watchdog = lock.watch(move || renewing.clone().renew());
    let job = worker.claim.fence.job;
    let announce = async || uploads.store.job(job).await.map(|job| uploads.announce(job)).ok();
    announce().await;

    let setback = worker.attempt(&watchdog, &stop).await.err();
    let succeeded = setback.is_none();
    let outcome = match setback {
        None => "succeeded",
        Some(setback) => worker.give_up(setback).await,
    };
    watchdog.release().await;
    uploads.metrics.attempt_ended(outcome, started.elapsed());
    tracing::info!(outcome, "an attempt at an upload ended");
    announce().await;
    if succeeded {
        uploads.discard_staging(job);
    }
}

struct Worker {
    uploads: Arc<Shared>,
    claim: Claim,
    /// Why the database would not renew the claim.
    refusal: Mutex<Option<Problem>>,
}

impl Worker {
    async fn attempt(&self, watchdog: &Watchdog, stop: &CancellationToken) -> Result<(), Setback> {
        if self.claim.failures >= self.uploads.settings.upload_attempts {
            return Err(self.out_of_attempts("Its node stopped while running it."));
        }
        let tracker = Arc::new(Tracker::new(self.claim.clone(), watchdog.progress()));
        let prepared = tokio::select! {
            prepared = self.prepare(&tracker) => prepared,
            refusal = tracker.keep_reporting(&self.uploads) => Err(refusal),
            lost = watchdog.lost() => Err(self.why_lost(lost).ok_or(AT_ONCE)?),
            () = stop.cancelled() => return Err(AT_ONCE),
        };
        // The last counts, and the blobs that the next attempt can skip.
        let reported = tracker.report(&self.uploads).await;
        let edit = prepared.and_then(|edit| reported.map(|()| edit)).map_err(|p| self.judge(p))?;
        // Nothing interrupts the commit. If we were overtaken, its fence refuses it.
        self.uploads.editor.submit(edit).await.map(drop).map_err(|error| match error {
            crate::editing::Error::Files(error) => Setback::Fail(error.into()),
            error => self.judge(error.into()),
        })
    }

    async fn prepare(&self, tracker: &Arc<Tracker>) -> Result<Edit> {
        let (uploads, claim) = (&*self.uploads, &self.claim);
        let destination = self.destination().await?;
        let staging = ObjectKey::Staging(claim.fence.job);
        let file = uploads.blobs.as_file(staging, || tracker.alive()).await?;
        let encoding = Encoding::for_label(claim.request.encoding.as_bytes()).unwrap_or(UTF_8);
        let limits = uploads.limits;
        let batch = blocking(move || Batch::open(file, encoding, limits)).await?;
        let skipped = batch.skipped().to_vec();
        tracker.opened(batch.totals(), &skipped);

        // A thread cannot be cancelled, so it looks whether anybody still waits for it.
        let waiting = Arc::new(tracker.clone());
        let observer = Arc::downgrade(&waiting);
        let after_each = move || {
            let abandoned = || Code::WrongState.because("Nobody waits for this check any more.");
            observer.upgrade().ok_or_else(abandoned).map(|tracker| tracker.checked_one())
        };
        let checked = blocking(move || batch.check(&destination, after_each)).await?;

        let assets = transfer::store_all(uploads, claim.fence.job, &checked, tracker).await?;

        Ok(submission::edit(
            claim,
            checked.config.as_ref().map(crate::model::Config::from_value),
            assets,
        ))
    }

    /// Also refuses a job whose hold or base is already sure to fail it.
    async fn destination(&self) -> Result<Destination> {
        let Claim { template, hold_token, request, .. } = &self.claim;
        let head = self.uploads.store.head(*template).await?;
        head.guard.admit(*hold_token)?;
        request
            .base
            .revision()
            .and(request.seen)
            .map_or(request.base, crate::model::Base::Merge)
            .check(head.guard.revision)?;
        let assets = self.uploads.store.all_assets(*template, head.guard.revision).await?;
        let mut kept: HashSet<_> = assets.into_iter().map(|asset| asset.path).collect();
        kept.retain(|path| !request.remove.contains(path));
        Ok(Destination {
            kept,
            removed: request.remove.iter().cloned().collect(),
            binds_by_name: head.schema == CHAT_ROOM,
        })
    }

    async fn renew(self: Arc<Self>) -> Renewal {
        let lease = self.uploads.settings.watchdog_lease;
        match self.uploads.store.renew_claim(&self.claim, lease).await {
            Ok(()) => Renewal::Renewed,
            Err(problem) if problem.is_passing() => Renewal::Failed,
            Err(problem) => {
                *self.refusal.lock() = Some(problem);
                Renewal::Ended
            }
        }
    }

    /// `None` if nothing is wrong with the job itself.
    fn why_lost(&self, lost: Lost) -> Option<Problem> {
        match lost {
            Lost::Lock | Lost::Lease => self.refusal.lock().take(),
            Lost::Stalled => Some(Code::Unavailable.because(format!(
                "The object store made no progress for {} (`stall_timeout`).",
                humantime::format_duration(self.uploads.settings.stall_timeout)
            ))),
        }
    }

    fn judge(&self, problem: Problem) -> Setback {
        let settings = &self.uploads.settings;
        let pause = settings.watchdog_lease / 6;
        let failures = self.claim.failures + 1;
        match problem.code {
            // The claim makes a job wait for somebody else's hold, or takes its own afresh.
            Code::TemplateHeld | Code::WrongState => AT_ONCE,
            Code::HoldLost if self.claim.owns_hold => AT_ONCE,
            Code::TemplateBusy | Code::Overloaded => Setback::Requeue { pause },
            _ if !problem.is_passing() => Setback::Fail(problem),
            _ if failures >= settings.upload_attempts => self.out_of_attempts(&problem.detail),
            _ => Setback::RequeueAsFailure { pause: pause * (1 << self.claim.failures.min(5)) },
        }
    }

    fn out_of_attempts(&self, last_cause: &str) -> Setback {
        Setback::Fail(Code::Unavailable.because(format!(
            "The job was given up after {} tries (`upload_attempts`), and changed nothing. {last_cause} Retry the job once that is mended.",
            self.uploads.settings.upload_attempts
        )))
    }

    /// Returns the outcome's name. If the database is away, the lease runs out instead.
    async fn give_up(&self, setback: Setback) -> &'static str {
        let outcome = match setback {
            Setback::Requeue { .. } => "requeued",
            Setback::RequeueAsFailure { .. } => "retried",
            Setback::Fail(_) => "failed",
        };
        match self.uploads.store.give_up_claim(&self.claim, setback).await {
            Ok(true) => outcome,
            Ok(false) | Err(_) => "lost",
        }
    }
}
