//! The rules for a template's queue of jobs: what joins it, who cancels, and what is retried.
//!
//! Each change locks the template's row first, as a claim and a commit do.

use serde::{Deserialize, Serialize};

use super::announcer::Announcer;
use super::error::{Error, Result};
use crate::accounts::{Action, Resource, authorize};
use crate::assets::blobs::Blobs;
use crate::assets::discard_staging;
use crate::model::{
    BadBase, Base, Caller, HoldToken, Idempotency, Job, JobId, JobState, Page, Revision,
    TemplateId, Window, WriteGuard,
};
use crate::settings::Settings;
use crate::store::{JobFilter, JobStatus, NewJob, Store, Transaction};

/// A page ends early once its jobs' lists add up to this.
const LIST_BYTES_PER_PAGE: i64 = 2 << 20;

/// What an `Idempotency-Key` keeps of an upload, a cancel or a retry.
#[derive(Serialize, Deserialize)]
pub struct JobRecord {
    pub job: JobId,
}

#[derive(Clone)]
pub struct Queue {
    store: Store,
    blobs: Blobs,
    announcer: Announcer,
    longest: usize,
}

impl Queue {
    pub(super) fn new(
        store: &Store,
        blobs: &Blobs,
        announcer: &Announcer,
        settings: &Settings,
    ) -> Self {
        let (store, blobs, announcer) = (store.clone(), blobs.clone(), announcer.clone());
        Self { store, blobs, announcer, longest: settings.upload_queue_length }
    }

    pub async fn job(&self, id: JobId) -> Result<Job> {
        self.store.job(id).await?.ok_or(Error::NoJob(id))
    }

    /// Newest first.
    pub async fn jobs(&self, filter: JobFilter<'_>, page: Window<JobId>) -> Result<Page<Job>> {
        if let Some(template) = filter.template {
            self.store.existing(template).await?;
        }
        let found = self.store.job_sizes(filter, page.cursor, page.limit + 1).await?;
        let (mut ids, mut bytes) = (Vec::new(), 0);
        for (id, size) in found.iter().take(page.limit as usize) {
            if bytes < LIST_BYTES_PER_PAGE {
                ids.push(*id);
                bytes += size;
            }
        }
        let next_cursor = ids.last().filter(|_| ids.len() < found.len()).map(JobId::to_string);
        Ok(Page { items: self.store.jobs(&ids).await?, next_cursor })
    }

    /// Turns a batch that has been staged into a job.
    pub(super) async fn add(&self, job: NewJob, key: Option<Idempotency>) -> Result<Job> {
        let (id, transaction) = (job.id, self.store.begin().await?);
        let guard = transaction.lock_template(job.template).await?;
        guard.admit(job.hold_token)?;
        self.check_room(&transaction, job.template).await?;
        if !transaction.adopt_arrival(id).await? {
            return Err(Error::ArrivedTooLate);
        }
        transaction.insert_job(job, guard.now).await?;
        self.commit(transaction, id, key).await
    }

    /// A running job's worker is fenced from this moment. Cancelling twice is no error.
    pub async fn cancel(
        &self,
        id: JobId,
        caller: &Caller,
        token: Option<HoldToken>,
        key: Option<Idempotency>,
    ) -> Result<Job> {
        let (transaction, guard, JobStatus { state, author_id, hold_token, .. }) =
            self.lock(id).await?;
        match state {
            JobState::Succeeded | JobState::Failed => return Err(Error::AlreadyEnded),
            JobState::Cancelled => {}
            JobState::Queued | JobState::Running => {
                let collection = &transaction.placement(guard.id).await?.collection;
                let job = Resource::Job { id, author_id, hold_token, template: &guard, collection };
                authorize(caller, Action::CancelJob(token), job)?;
                if let Some(own) = guard.hold.as_ref().filter(|held| held.hold.job == Some(id)) {
                    if author_id != Some(caller.id) {
                        transaction.audit_broken_hold(&caller.actor(), guard.id, &own.hold).await?;
                    }
                    transaction.clear_job_hold(guard.id, id).await?;
                }
                transaction.cancel_job(id, guard.now).await?;
            }
        }
        let job = self.commit(transaction, id, key).await?;
        discard_staging(&self.blobs, id);
        Ok(job)
    }

    /// Puts a failed job at the back of the queue, in the name of whoever asks. With `seen`, its
    /// changes win over the values of that revision.
    pub async fn retry(
        &self,
        id: JobId,
        seen: Option<Revision>,
        caller: &Caller,
        token: Option<HoldToken>,
        key: Option<Idempotency>,
    ) -> Result<Job> {
        if let Some(seen) = seen {
            let guard = self.store.write_guard(self.job(id).await?.template).await?;
            self.check_base(&guard, Base::Merge(seen)).await?;
        }
        let (transaction, guard, status) = self.lock(id).await?;
        match status {
            JobStatus { state: JobState::Failed, expired: false, .. } => {}
            JobStatus { state: JobState::Failed, .. } => return Err(Error::Expired),
            _ => return Err(Error::NotFailed),
        }
        guard.admit(token)?;
        self.check_room(&transaction, guard.id).await?;
        transaction.queue_job_again(id, &caller.actor(), token, seen, guard.now).await?;
        self.commit(transaction, id, key).await
    }

    /// Refuses now what the job's commit would be sure to refuse, such as a base that a restore lost.
    pub(super) async fn check_base(&self, guard: &WriteGuard, base: Base) -> Result<()> {
        base.check(guard.revision)?;
        match base {
            Base::Merge(base) if self.store.stamp_of(guard.id, base).await?.is_none() => {
                Err(BadBase::Unknown { base, current: guard.revision }.into())
            }
            _ => Ok(()),
        }
    }

    async fn lock(&self, id: JobId) -> Result<(Transaction, WriteGuard, JobStatus)> {
        let template = self.job(id).await?.template;
        let transaction = self.store.begin().await?;
        let guard = transaction.lock_template(template).await?;
        let status = transaction.lock_job(id).await?.ok_or(Error::NoJob(id))?;
        Ok((transaction, guard, status))
    }

    async fn check_room(&self, transaction: &Transaction, template: TemplateId) -> Result<()> {
        match transaction.queue_length(template).await? < self.longest {
            true => Ok(()),
            false => Err(Error::QueueFull(self.longest)),
        }
    }

    async fn commit(
        &self,
        transaction: Transaction,
        id: JobId,
        key: Option<Idempotency>,
    ) -> Result<Job> {
        let job = transaction.job(id).await?.ok_or(Error::NoJob(id))?;
        transaction.commit_once(key, &JobRecord { job: id }).await?;
        self.announcer.changed(job.clone());
        Ok(job)
    }
}
