//! Which of a template's jobs runs next, and the hold that an exclusive one has meanwhile.
//!
//! Each change locks the template's row first, so a job never starts or goes on against a hold.

use std::fmt;
use std::time::Duration;

use async_trait::async_trait;
use uuid::Uuid;

use super::error::Error;
use super::metrics::Metrics;
use crate::cluster::lock::LockKey;
use crate::jobs::{Leases, Next, Setback};
use crate::model::{Actor, Denied, GrantedHold, Hold, HoldToken, TemplateId, WriteGuard};
use crate::store::{JobFence, Result, Store, Transaction};

/// One attempt at a job.
#[derive(Clone)]
pub(super) struct Claim {
    pub fence: JobFence,
    pub template: TemplateId,
    pub author: Actor,
    /// Of the uploader's hold, or of the job's own.
    pub hold_token: Option<HoldToken>,
    owns_hold: bool,
    failures: usize,
}

impl Claim {
    /// The next claim takes a job's own hold afresh, whereas the uploader's is lost for good.
    pub fn setback(&self, error: Error) -> Setback {
        match error {
            Error::Denied(Denied::HoldLost) if self.owns_hold => Error::OwnHoldLapsed.into(),
            other => other.into(),
        }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "upload {}, attempt {}", self.fence.job, self.fence.attempt)
    }
}

pub(super) struct UploadLeases {
    store: Store,
    metrics: Metrics,
}

impl UploadLeases {
    pub fn new(store: &Store, metrics: &Metrics) -> Self {
        Self { store: store.clone(), metrics: metrics.clone() }
    }
}

#[async_trait]
impl Leases for UploadLeases {
    type Line = TemplateId;
    type Claim = Claim;

    fn lock_for(template: TemplateId) -> Option<LockKey> {
        Some(LockKey::Upload(template))
    }

    fn failures(claim: &Claim) -> usize {
        claim.failures
    }

    async fn waiting(&self, except: &[Uuid], limit: usize) -> Result<Vec<(TemplateId, Uuid)>> {
        let backlog = self.store.count_active_jobs().await?;
        self.metrics.set_backlog(&backlog);
        if backlog.is_empty() {
            return Ok(Vec::new());
        }
        self.store.waiting_jobs(except, limit as u64).await
    }

    /// During a hold, only jobs with a token count. One whose token is stale is claimed all the
    /// same, so that it can fail.
    async fn claim(&self, template: TemplateId, lease: Duration) -> Result<Option<Claim>> {
        let transaction = self.store.begin().await?;
        let guard = transaction.lock_template(template).await?;
        if transaction.has_leased_job(template, guard.now).await? {
            return Ok(None);
        }
        // A job that still runs with its lease over has lost its worker.
        transaction.requeue_running_job(template).await?;
        let Some(job) = transaction.oldest_job(template, guard.hold.is_some()).await? else {
            return Ok(None);
        };
        let owns_hold = job.exclusive && job.hold_token.is_none();
        let claim = Claim {
            fence: transaction.start_attempt(&job, guard.now + lease).await?,
            template,
            author: Actor { id: job.author_id, name: job.author.into() },
            hold_token: if owns_hold { Some(HoldToken::generate()) } else { job.hold_token },
            owns_hold,
            failures: job.failures as usize,
        };
        extend_own_hold(&transaction, &claim, guard, lease).await?;
        transaction.commit().await.map(|()| Some(claim))
    }

    /// Refuses as the job's commit would be refused.
    async fn renew(&self, claim: &Claim, lease: Duration) -> Result<Result<(), Setback>> {
        let transaction = self.store.begin().await?;
        let guard = transaction.lock_template(claim.template).await?;
        if !transaction.extend_attempt(claim.fence, guard.now + lease).await? {
            return Ok(Err(claim.setback(Error::AttemptOver)));
        }
        if let Err(denied) = guard.admit(claim.hold_token) {
            return Ok(Err(claim.setback(denied.into())));
        }
        extend_own_hold(&transaction, claim, guard, lease).await?;
        transaction.commit().await.map(Ok)
    }

    async fn give_back(&self, claim: &Claim, next: Next) -> Result<bool> {
        let transaction = self.store.begin().await?;
        let now = transaction.lock_template(claim.template).await?.now;
        let was_ours = match next {
            Next::Queue { failures, pause } => {
                transaction.requeue_attempt(claim.fence, failures, now + pause).await?
            }
            Next::Fail(problem) => transaction.fail_attempt(claim.fence, &problem, now).await?,
        };
        if was_ours {
            transaction.clear_job_hold(claim.template, claim.fence.job).await?;
            transaction.commit().await?;
        }
        Ok(was_ours)
    }
}

/// An exclusive job's hold ends with its lease, so a dead node keeps nobody out for longer.
async fn extend_own_hold(
    transaction: &Transaction,
    claim: &Claim,
    at: WriteGuard,
    lease: Duration,
) -> Result<()> {
    let Some(token) = claim.hold_token.filter(|_| claim.owns_hold) else { return Ok(()) };
    let hold = Hold {
        holder: claim.author.name.to_string(),
        holder_id: claim.author.id,
        note: None,
        taken_at: at.hold.map_or(at.now, |granted| granted.hold.taken_at),
        expires_at: at.now + lease,
        job: Some(claim.fence.job),
    };
    let ttl_seconds = u32::try_from(lease.as_secs()).unwrap_or(u32::MAX).max(1);
    transaction.write_hold(claim.template, &GrantedHold { token, hold, ttl_seconds }).await
}
