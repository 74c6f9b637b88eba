//! Finds jobs for this node's workers, and sees each attempt to its end.
//!
//! The longest waiting goes first, but workers are shared out as `shares.rs` says. So one
//! caller's jobs never take the last of several.

use std::sync::Arc;
use std::time::{Duration, Instant};

use futures_util::FutureExt;
use futures_util::future::OptionFuture;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;
use tracing::Instrument;

use super::kind::{Leases, Outcome, Work};
use super::lease::Lease;
use super::retry::{Next, Retries, Setback};
use crate::cluster::bus::Subscription;
use crate::cluster::lock::{Guard, Locks};
use crate::shares::{Share, Shares, Who};
use crate::store;

/// Covers what no notice announces: a lease, a pause or a hold that ends, and a lost message.
const POLL_INTERVAL: Duration = Duration::from_millis(500);
/// Other nodes will have been quicker at some of the lines.
const SPARE_CANDIDATES: usize = 32;

#[derive(Clone, Copy)]
pub struct Rules {
    pub workers: usize,
    pub lease: Duration,
    pub stall_timeout: Duration,
    /// Before the first retry. Later pauses double.
    pub first_pause: Duration,
    pub attempts: usize,
    /// The setting behind `attempts`, for the error of a job that is given up.
    pub attempts_setting: &'static str,
}

pub struct Runner<L, W> {
    leases: L,
    work: W,
    locks: Locks,
    rules: Rules,
    workers: Shares,
}

impl<L: Leases, W: Work<L::Claim>> Runner<L, W> {
    pub fn new(leases: L, work: W, locks: &Locks, rules: Rules) -> Arc<Self> {
        let workers = Shares::new("workers", rules.workers, 0);
        Arc::new(Self { leases, work, locks: locks.clone(), rules, workers })
    }

    /// Returns once `stopping` is cancelled, and this node's jobs have ended or are queued again.
    pub async fn run(
        self: Arc<Self>,
        mut notices: Option<Subscription>,
        stopping: CancellationToken,
    ) {
        let mut running = JoinSet::new();
        while !stopping.is_cancelled() {
            if let Err(error) = self.start_jobs(&mut running, &stopping).await {
                tracing::warn!(%error, "cannot look for jobs just now");
            }
            tokio::select! {
                Some(_) = OptionFuture::from(notices.as_mut().map(Subscription::recv)) => {}
                Some(_) = running.join_next() => {}
                () = tokio::time::sleep(POLL_INTERVAL) => {}
                () = stopping.cancelled() => {}
            }
            // One look at the database answers everything that has happened so far.
            while notices.as_mut().and_then(|notices| notices.recv().now_or_never()).is_some() {}
            while running.try_join_next().is_some() {}
        }
        while running.join_next().await.is_some() {}
    }

    async fn start_jobs(
        self: &Arc<Self>,
        running: &mut JoinSet<()>,
        stopping: &CancellationToken,
    ) -> store::Result<()> {
        let Rules { workers, lease, .. } = self.rules;
        let limit = workers.saturating_add(SPARE_CANDIDATES);
        let mut have_their_share = Vec::new();
        loop {
            let candidates = self.leases.waiting(&have_their_share, limit).await?;
            let (are_all, passed_over) = (candidates.len() < limit, have_their_share.len());
            for (line, caller) in candidates {
                if self.workers.in_use() >= workers || stopping.is_cancelled() {
                    return Ok(());
                }
                let Ok(worker) = self.workers.try_take(&Who::Caller(caller), 1) else {
                    have_their_share.push(caller);
                    continue;
                };
                let key = L::lock_for(line);
                let Ok(lock) = self.locks.acquire(key.as_slice(), lease, Duration::ZERO).await
                else {
                    continue;
                };
                let Some(claim) = self.leases.claim(line, lease).await? else { continue };
                let span = tracing::info_span!("job", %claim);
                running.spawn(
                    self.clone().attempt(claim, lock, worker, stopping.clone()).instrument(span),
                );
            }
            // Otherwise one caller's long queue may be hiding the others.
            if are_all || have_their_share.len() == passed_over {
                return Ok(());
            }
        }
    }

    async fn attempt(
        self: Arc<Self>,
        claim: L::Claim,
        lock: Guard,
        _worker: Share,
        stopping: CancellationToken,
    ) {
        let (started, claim) = (Instant::now(), Arc::new(claim));
        let renewing = (self.clone(), claim.clone());
        let renew = move || {
            let (runner, claim) = renewing.clone();
            async move { runner.leases.renew(&claim, runner.rules.lease).await }
        };
        let lease = Lease::keep(lock, renew, self.rules.stall_timeout, stopping);
        // Only a lease that ran out can have brought the count this far.
        let attempted = match L::failures(&claim) >= self.rules.attempts {
            true => Err(Setback::Passing("Its node stopped while running it.".into())),
            false => self.work.attempt(&claim, &lease).await,
        };
        let outcome = match attempted {
            Ok(()) => Outcome::Succeeded,
            Err(setback) => self.give_back(&claim, setback).await,
        };
        lease.release().await;
        self.work.ended(&claim, outcome, started.elapsed()).await;
    }

    async fn give_back(&self, claim: &L::Claim, setback: Setback) -> Outcome {
        if let Setback::Passing(cause) = &setback {
            tracing::info!(?cause, "an attempt at a job met a setback");
        }
        let Rules { attempts, attempts_setting: setting, first_pause, .. } = self.rules;
        let retries = Retries { attempts, setting, first_pause };
        let next = retries.after(setback, L::failures(claim));
        let outcome = match next {
            Next::Queue { failures, .. } if failures > L::failures(claim) => Outcome::Retried,
            Next::Queue { .. } => Outcome::Requeued,
            Next::Fail(_) => Outcome::Failed,
        };
        match self.leases.give_back(claim, next).await {
            Ok(true) => outcome,
            Ok(false) | Err(_) => Outcome::Lost,
        }
    }
}
