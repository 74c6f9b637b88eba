//! Upload jobs as their callers see them: made, listed, cancelled and retried.
//!
//! A change of state locks the template's row first, as a claim and a commit do.

use sea_orm::{FromQueryResult, Value};

use super::{Store, Transaction};
use crate::model::{
    Base, Caller, Code, HoldToken, Job, JobId, JobRequest, JobState, Page, PageRequest, Problem,
    Progress, Result, Revision, Role, TemplateId, Timestamp,
};

pub(super) const ACTIVE: &str = "state IN ('queued', 'running')";
pub(super) const JOB_COLUMNS: &str = "id, template, state, attempt, author, exclusive, files_total, \
    files_checked, files_done, files_skipped, bytes_total, bytes_done, skipped, revision, error, \
    created_at, finished_at";

pub struct NewJob {
    pub id: JobId,
    pub template: TemplateId,
    pub author: String,
    pub exclusive: bool,
    pub hold_token: Option<HoldToken>,
    pub request: JobRequest,
    pub key: Option<crate::model::Idempotency>,
}

#[derive(Clone, Copy)]
pub struct JobFilter {
    pub template: Option<TemplateId>,
    pub active_only: bool,
}

#[derive(FromQueryResult)]
pub(super) struct JobRow {
    id: JobId,
    template: TemplateId,
    state: JobState,
    attempt: i64,
    author: String,
    exclusive: bool,
    files_total: i64,
    files_checked: i64,
    files_done: i64,
    files_skipped: i64,
    bytes_total: i64,
    bytes_done: i64,
    skipped: String,
    revision: Option<i64>,
    error: Option<String>,
    created_at: Timestamp,
    finished_at: Option<Timestamp>,
}

impl JobRow {
    pub(super) fn into_job(self) -> Result<Job> {
        let error = self.error.as_deref().map(serde_json::from_str).transpose();
        Ok(Job {
            id: self.id,
            template: self.template,
            state: self.state,
            attempt: self.attempt,
            author: self.author,
            exclusive: self.exclusive,
            progress: Progress {
                files_total: self.files_total as u64,
                files_checked: self.files_checked as u64,
                files_done: self.files_done as u64,
                files_skipped: self.files_skipped as u64,
                bytes_total: self.bytes_total as u64,
                bytes_done: self.bytes_done as u64,
            },
            skipped: serde_json::from_str(&self.skipped).map_err(Problem::internal)?,
            revision: self.revision,
            error: error.map_err(Problem::internal)?,
            created_at: self.created_at,
            finished_at: self.finished_at,
        })
    }
}

impl Store {
    /// Turns an arrival into a job. `None` if a request with the same key was quicker.
    pub async fn create_job(&self, job: NewJob, queue_length: usize) -> Result<Option<Job>> {
        let transaction = self.begin().await?;
        let guard = transaction.lock_template(job.template).await?;
        let record = job
            .key
            .map(|key| super::Recorded::new(key, &serde_json::json!({"job": job.id})))
            .transpose()?;
        match transaction.record(record).await {
            Err(super::Error::KeyTaken) => return Ok(None),
            recorded => recorded?,
        }
        guard.admit(job.hold_token)?;
        transaction.check_room(job.template, queue_length).await?;
        transaction.adopt_arrival(job.id).await?;
        let sql = format!(
            "INSERT INTO jobs (id, template, author, state, exclusive, hold_token, request, created_at, queued_at)
             VALUES ($1, $2, $3, 'queued', $4, $5, $6, $7, $7) RETURNING {JOB_COLUMNS}"
        );
        let values = [
            job.id.into(),
            job.template.into(),
            job.author.into(),
            job.exclusive.into(),
            job.hold_token.into(),
            as_json(&job.request)?,
            guard.now.into(),
        ];
        let created = found(job.id, transaction.row(&sql, values).await?)?;
        transaction.commit().await.map_err(crate::model::Problem::from).map(|()| Some(created))
    }

    pub async fn job(&self, id: JobId) -> Result<Job> {
        let sql = format!("SELECT {JOB_COLUMNS} FROM jobs WHERE id = $1");
        found(id, self.reader.row(&sql, [id.into()]).await?)
    }

    /// Newest first.
    pub async fn jobs(&self, filter: JobFilter, page: &PageRequest) -> Result<Page<Job>> {
        let limit = page.limit()?;
        let before = page.cursor()?.unwrap_or(JobId(uuid::Uuid::max()));
        let mut values = vec![before.into(), (limit as i64 + 1).into()];
        let mut conditions = vec!["id < $1"];
        if let Some(template) = filter.template {
            conditions.push("template = $3");
            values.push(template.into());
        }
        conditions.extend(filter.active_only.then_some(ACTIVE));
        let conditions = conditions.join(" AND ");
        let sql =
            format!("SELECT {JOB_COLUMNS} FROM jobs WHERE {conditions} ORDER BY id DESC LIMIT $2");
        let rows: Vec<JobRow> = self.reader.rows(&sql, values).await?;
        let jobs = rows.into_iter().map(JobRow::into_job).collect::<Result<_>>()?;
        Ok(Page::from_overfetch(jobs, limit, |job| job.id))
    }

    /// How many jobs are queued and how many running, on every node.
    pub async fn count_active_jobs(&self) -> Result<Vec<(JobState, i64)>> {
        let sql = format!("SELECT state, count(*) FROM jobs WHERE {ACTIVE} GROUP BY state");
        self.reader.tuples(&sql, []).await
    }

    /// A running job's worker is fenced from this moment. Cancelling twice is no error.
    ///
    /// A job that runs under a hold is the holder's: only they and admins may cancel it.
    pub async fn cancel_job(
        &self,
        id: JobId,
        caller: &Caller,
        token: Option<HoldToken>,
    ) -> Result<Job> {
        let template = self.job(id).await?.template;
        let transaction = self.begin().await?;
        let guard = transaction.lock_template(template).await?;
        let sql = format!("SELECT author, hold_token FROM jobs WHERE id = $1 AND {ACTIVE}");
        let job: Option<(String, Option<HoldToken>)> = transaction.tuple(&sql, [id.into()]).await?;
        if let Some(((author, job_token), held)) = job.zip(guard.hold.as_ref())
            && author != *caller.name
        {
            let is_its_own = held.hold.job == Some(id);
            if caller.role < Role::Admin && (is_its_own || job_token == Some(held.token)) {
                guard.admit(token)?;
            } else if is_its_own {
                transaction.audit_broken_hold(&caller.actor(), template, &held.hold).await?;
            }
        }
        let sql = format!(
            "UPDATE jobs SET state = 'cancelled', finished_at = coalesce(finished_at, {{now}}), lease_expires_at = NULL
             WHERE id = $1 AND state IN ('queued', 'running', 'cancelled') RETURNING {JOB_COLUMNS}"
        );
        let row: JobRow = transaction.row(&sql, [id.into()]).await?.ok_or_else(|| {
            Code::WrongState
                .because("This job has already ended. If it made a revision, undo that instead.")
        })?;
        transaction.clear_job_hold(template, id).await?;
        transaction
            .commit()
            .await
            .map_err(crate::model::Problem::from)
            .and_then(|()| row.into_job())
    }

    /// Puts a failed job at the back of the queue, in the name of whoever asks.
    pub async fn retry_job(
        &self,
        id: JobId,
        (author, hold_token): (&str, Option<HoldToken>),
        seen: Option<Revision>,
        queue_length: usize,
    ) -> Result<Job> {
        let template = self.job(id).await?.template;
        let transaction = self.begin().await?;
        let guard = transaction.lock_template(template).await?;
        let sql = "SELECT state, expired, request FROM jobs WHERE id = $1 {for_update}";
        let mut request: JobRequest = match transaction.tuple(sql, [id.into()]).await? {
            Some((JobState::Failed, false, request)) => from_json(request)?,
            Some((JobState::Failed, true, _)) => Err(Code::WrongState.because(
                "This job's files are no longer kept (`upload_retention`). Upload them again.",
            ))?,
            _ => Err(Code::WrongState.because("Only a failed job can be retried."))?,
        };
        guard.admit(hold_token)?;
        seen.map_or(Ok(()), |seen| Base::Merge(seen).check(guard.revision))?;
        transaction.check_room(template, queue_length).await?;
        request.seen = seen.or(request.seen);
        let sql = format!(
            "UPDATE jobs SET state = 'queued', author = $2, hold_token = $3, request = $4, failures = 0,
                error = NULL, finished_at = NULL, queued_at = {{now}}
             WHERE id = $1 RETURNING {JOB_COLUMNS}"
        );
        let values = [id.into(), author.into(), hold_token.into(), as_json(&request)?];
        let job = found(id, transaction.row(&sql, values).await?)?;
        transaction.commit().await.map_err(crate::model::Problem::from).map(|()| job)
    }
}

impl Transaction {
    async fn check_room(&self, template: TemplateId, queue_length: usize) -> Result<()> {
        let sql = format!("SELECT count(*) FROM jobs WHERE template = $1 AND {ACTIVE}");
        if self.tuple::<i64>(&sql, [template.into()]).await?.unwrap_or(0) < queue_length as i64 {
            return Ok(());
        }
        Err(Code::Overloaded.because(format!(
            "This template already has {queue_length} uploads waiting (`upload_queue_length`). Try again when some have ended."
        )))
    }
}

fn found(id: JobId, row: Option<JobRow>) -> Result<Job> {
    let missing = || Code::NotFound.because(format!("There is no upload job {id}. Check the id."));
    row.ok_or_else(missing)?.into_job()
}

pub(super) fn as_json(value: &impl serde::Serialize) -> Result<Value> {
    serde_json::to_string(value).map(Value::from).map_err(Problem::internal)
}

pub(super) fn from_json(text: String) -> Result<JobRequest> {
    serde_json::from_str(&text).map_err(Problem::internal)
}
