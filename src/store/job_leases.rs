//! Upload jobs as workers see them: claimed, kept and given up.
//!
//! Each claim raises the job's `attempt`, and every later write names it. So a worker that was
//! overtaken changes nothing, however long it was frozen.

use std::time::Duration;

use sea_orm::FromQueryResult;

use super::jobs::{ACTIVE, as_json, from_json};
use super::{JobFence, Store, Transaction};
use crate::model::{
    Code, GrantedHold, Hold, HoldToken, JobId, JobRequest, Problem, Progress, Result, Skipped,
    TemplateId, WriteGuard,
};

pub(super) const THIS_ATTEMPT: &str = "id = $1 AND attempt = $2 AND state = 'running'";

/// A job that one worker may run.
#[derive(Clone, Debug)]
pub struct Claim {
    pub fence: JobFence,
    pub template: TemplateId,
    pub author: String,
    pub request: JobRequest,
    /// Earlier attempts that ended in a crash, a stall or a store error.
    pub failures: usize,
    /// Of the uploader's hold, or of the job's own.
    pub hold_token: Option<HoldToken>,
    pub owns_hold: bool,
}

/// How an attempt ended without a revision.
pub enum Setback {
    /// Through no fault of the job's or the store's.
    Requeue {
        pause: Duration,
    },
    RequeueAsFailure {
        pause: Duration,
    },
    Fail(Problem),
}

#[derive(FromQueryResult)]
struct ClaimRow {
    id: JobId,
    attempt: i64,
    author: String,
    exclusive: bool,
    hold_token: Option<HoldToken>,
    request: String,
    failures: i64,
}

impl Store {
    /// The templates where a claim would now succeed, longest waiting first.
    pub async fn templates_with_work(&self, limit: usize) -> Result<Vec<TemplateId>> {
        let sql = format!(
            "SELECT template FROM jobs JOIN templates ON templates.id = template WHERE {ACTIVE}
             GROUP BY template, hold_expires_at
             HAVING coalesce(max(lease_expires_at), 0) <= {{now}}
                AND (coalesce(hold_expires_at, 0) <= {{now}} OR count(jobs.hold_token) > 0)
             ORDER BY min(queued_at) LIMIT $1"
        );
        self.reader.tuples(&sql, [(limit as i64).into()]).await
    }

    /// Takes the template's oldest job, unless another runs. During a hold, only jobs with a token
    /// count; one whose token is stale is claimed all the same, so that it can fail.
    pub async fn claim_job(&self, template: TemplateId, lease: Duration) -> Result<Option<Claim>> {
        let transaction = self.begin().await?;
        let guard = transaction.lock_template(template).await?;
        let sql = format!(
            "SELECT 1 FROM jobs WHERE template = $1 AND {ACTIVE} AND lease_expires_at > $2"
        );
        if transaction.tuple::<i32>(&sql, [template.into(), guard.now.into()]).await?.is_some() {
            return Ok(None);
        }
        // A job that still runs with its lease over has lost its worker.
        let sql = format!(
            "UPDATE jobs SET state = 'queued', failures = failures + 1
             WHERE template = $1 AND {ACTIVE} AND state = 'running'"
        );
        transaction.run(&sql, [template.into()]).await?;

        let sql = format!(
            "UPDATE jobs SET state = 'running', attempt = attempt + 1, lease_expires_at = $2
             WHERE id = (SELECT id FROM jobs WHERE template = $1 AND {ACTIVE} AND ($3 OR hold_token IS NOT NULL)
                         ORDER BY queued_at, id LIMIT 1)
             RETURNING id, attempt, author, exclusive, hold_token, request, failures"
        );
        let values = [template.into(), (guard.now + lease).into(), guard.hold.is_none().into()];
        let Some(row) = transaction.row::<ClaimRow>(&sql, values).await? else { return Ok(None) };
        let owns_hold = row.exclusive && row.hold_token.is_none();
        let claim = Claim {
            fence: JobFence { job: row.id, attempt: row.attempt },
            template,
            author: row.author,
            request: from_json(row.request)?,
            failures: row.failures as usize,
            hold_token: if owns_hold { Some(HoldToken::generate()) } else { row.hold_token },
            owns_hold,
        };
        transaction.extend_job_hold(&claim, guard, lease).await?;
        transaction.commit().await.map_err(crate::model::Problem::from).map(|()| Some(claim))
    }

    /// Extends the job's lease and its own hold, or refuses as its commit would be refused.
    pub async fn renew_claim(&self, claim: &Claim, lease: Duration) -> Result<()> {
        let transaction = self.begin().await?;
        let guard = transaction.lock_template(claim.template).await?;
        let sql = format!("UPDATE jobs SET lease_expires_at = $3 WHERE {THIS_ATTEMPT}");
        let JobFence { job, attempt } = claim.fence;
        let values = [job.into(), attempt.into(), (guard.now + lease).into()];
        still_ours(transaction.run(&sql, values).await?)?;
        guard.admit(claim.hold_token)?;
        transaction.extend_job_hold(claim, guard, lease).await?;
        transaction.commit().await.map_err(crate::model::Problem::from)
    }

    /// `skipped` stays as it is unless given.
    pub async fn record_progress(
        &self,
        fence: JobFence,
        progress: Progress,
        skipped: Option<&[Skipped]>,
    ) -> Result<()> {
        let sql = format!(
            "UPDATE jobs SET skipped = coalesce($3, skipped), files_total = $4, files_checked = $5,
                files_done = $6, files_skipped = $7, bytes_total = $8, bytes_done = $9
             WHERE {THIS_ATTEMPT}"
        );
        let skipped = skipped.map_or(Ok(None::<String>.into()), |skipped| as_json(&skipped))?;
        let counts = [
            progress.files_total,
            progress.files_checked,
            progress.files_done,
            progress.files_skipped,
            progress.bytes_total,
            progress.bytes_done,
        ];
        let values = [fence.job.into(), fence.attempt.into(), skipped].into_iter();
        still_ours(self.writer.run(&sql, values.chain(counts.map(|n| (n as i64).into()))).await?)
    }

    /// Ends the attempt and frees its hold. Returns false if it was over already.
    pub async fn give_up_claim(&self, claim: &Claim, setback: Setback) -> Result<bool> {
        let transaction = self.begin().await?;
        let now = transaction.lock_template(claim.template).await?.now;
        let (changes, value) = match setback {
            Setback::Requeue { pause } => {
                ("state = 'queued', lease_expires_at = $3", (now + pause).into())
            }
            Setback::RequeueAsFailure { pause } => (
                "state = 'queued', lease_expires_at = $3, failures = failures + 1",
                (now + pause).into(),
            ),
            Setback::Fail(problem) => (
                "state = 'failed', lease_expires_at = NULL, finished_at = {now}, error = $3",
                as_json(&problem)?,
            ),
        };
        let JobFence { job, attempt } = claim.fence;
        let sql = format!("UPDATE jobs SET {changes} WHERE {THIS_ATTEMPT}");
        if transaction.run(&sql, [job.into(), attempt.into(), value]).await? == 0 {
            return Ok(false);
        }
        transaction.clear_job_hold(claim.template, job).await?;
        transaction.commit().await.map_err(crate::model::Problem::from).map(|()| true)
    }
}

impl Transaction {
    /// An exclusive job's hold ends with its lease, so a dead node keeps nobody out for longer.
    async fn extend_job_hold(&self, claim: &Claim, at: WriteGuard, lease: Duration) -> Result<()> {
        let Some(token) = claim.hold_token.filter(|_| claim.owns_hold) else { return Ok(()) };
        let hold = Hold {
            holder: claim.author.clone(),
            holder_id: None,
            note: None,
            taken_at: at.hold.map_or(at.now, |granted| granted.hold.taken_at),
            expires_at: at.now + lease,
            job: Some(claim.fence.job),
        };
        let ttl_seconds = u32::try_from(lease.as_secs()).unwrap_or(u32::MAX).max(1);
        self.write_hold(claim.template, &GrantedHold { token, hold, ttl_seconds })
            .await
            .map_err(Problem::from)
    }
}

pub(super) fn still_ours(rows: u64) -> Result<()> {
    match rows {
        0 => Err(Code::WrongState.because("This attempt at the job is over.")),
        _ => Ok(()),
    }
}
