//! The one transaction that makes revisions, and the guards that fence it.
//!
//! A commit lands only if each of its templates still stands as it did when the commit was
//! planned, its idempotency keys are free, and its job is still on the same attempt.

use std::collections::HashMap;

use sea_orm::Value;

use super::connection::ROWS_PER_STATEMENT;
use super::entities::revision;
use super::job_leases::{THIS_ATTEMPT, still_ours};
use super::{FileWrite, KeyRecord, NewRevision, Store, Transaction};
use crate::model::{Config, JobId, Result, Revision, TemplateId, WriteGuard, fold_case};

/// Lands whole or not at all.
#[derive(Debug, Default)]
pub struct Commit {
    pub writes: Vec<TemplateWrite>,
    pub keys: Vec<KeyRecord>,
}

#[derive(Debug)]
pub struct TemplateWrite {
    pub planned_on: WriteGuard,
    /// Absent if there are no revisions.
    pub head: Option<NewHead>,
    pub revisions: Vec<NewRevision>,
    pub files: Vec<FileWrite>,
    pub jobs: Vec<JobEnd>,
}

#[derive(Debug)]
pub struct NewHead {
    pub name: String,
    pub config: Config,
}

/// Only the worker of a job's current attempt may commit it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JobFence {
    pub job: JobId,
    pub attempt: i64,
}

#[derive(Clone, Copy, Debug)]
pub struct JobEnd {
    pub fence: JobFence,
    pub revision: Revision,
}

impl Commit {
    pub fn is_empty(&self) -> bool {
        self.keys.is_empty()
            && self.writes.iter().all(|write| write.revisions.is_empty() && write.jobs.is_empty())
    }

    /// Whether it is quick, and cannot fail in a way that would spoil a transaction for others.
    pub fn can_share(&self) -> bool {
        matches!(&self.writes[..], [write] if write.files.is_empty() && write.jobs.is_empty())
    }
}

/// A transaction that has locked some templates' rows.
pub struct Reservation {
    transaction: Transaction,
    guards: HashMap<TemplateId, WriteGuard>,
}

impl Reservation {
    /// Returns false if a guard missed: nothing was written, and the caller should decide again.
    pub async fn commit(self, commit: Commit) -> Result<bool> {
        Ok(self.commit_each(vec![commit]).await?.contains(&true))
    }

    async fn commit_each(mut self, commits: Vec<Commit>) -> Result<Vec<bool>> {
        let all_missed = vec![false; commits.len()];
        let (mut landed, mut writes, mut keys) = (Vec::new(), Vec::new(), Vec::new());
        for commit in commits {
            // A guard is used up, so a second commit to the same template misses.
            let unchanged = |write: &TemplateWrite| {
                let locked = self.guards.remove(&write.planned_on.id);
                locked.is_some_and(|locked| locked.same_as(&write.planned_on))
            };
            let guards_hold = commit.writes.iter().all(unchanged);
            if guards_hold {
                writes.extend(commit.writes);
                keys.extend(commit.keys);
            }
            landed.push(guards_hold);
        }
        if writes.is_empty() || !self.transaction.record_keys(&keys).await? {
            return Ok(all_missed);
        }
        for write in &writes {
            for job in &write.jobs {
                if !self.transaction.end_job(write.planned_on.id, *job).await? {
                    return Ok(all_missed);
                }
            }
        }
        self.transaction.write_revisions(writes).await?;
        self.transaction.commit().await.map_err(crate::model::Problem::from).map(|()| landed)
    }
}

impl Store {
    /// Waits its turn for the templates' rows.
    pub async fn reserve(&self, ids: &[TemplateId]) -> Result<Reservation> {
        self.reserve_rows(ids, false).await
    }

    /// Lands several commits with one disk flush, and says for each whether its guards held.
    /// A template whose row is locked counts as a miss, so that it does not hold up the others.
    pub async fn commit_together(&self, commits: Vec<Commit>) -> Result<Vec<bool>> {
        let writes = commits.iter().flat_map(|commit| &commit.writes);
        let ids: Vec<TemplateId> = writes.map(|write| write.planned_on.id).collect();
        self.reserve_rows(&ids, !self.is_embedded()).await?.commit_each(commits).await
    }

    async fn reserve_rows(&self, ids: &[TemplateId], skip_locked: bool) -> Result<Reservation> {
        let transaction = self.begin().await?;
        let locked = transaction.lock_templates(ids, skip_locked).await?;
        let guards = locked.into_iter().map(|guard| (guard.id, guard)).collect();
        Ok(Reservation { transaction, guards })
    }

    /// Refuses a worker whose job has been taken over, cancelled or ended.
    pub async fn check_fence(&self, fence: JobFence) -> Result<()> {
        let sql = format!("SELECT 1 FROM jobs WHERE {THIS_ATTEMPT}");
        let found: Vec<i32> =
            self.reader.tuples(&sql, [fence.job.into(), fence.attempt.into()]).await?;
        still_ours(found.len() as u64)
    }
}

impl Transaction {
    async fn write_revisions(&self, writes: Vec<TemplateWrite>) -> Result<()> {
        let mut heads: Vec<[Value; 8]> = Vec::new();
        let mut revisions = Vec::new();
        for write in writes {
            let id = write.planned_on.id;
            if let (Some(head), Some(last)) = (write.head, write.revisions.last()) {
                heads.push([
                    id.into(),
                    last.revision.into(),
                    last.assets_revision.into(),
                    last.at.into(),
                    last.author.name.as_ref().into(),
                    fold_case(&head.name).into(),
                    head.name.into(),
                    head.config.as_str().into(),
                ]);
            }
            for revision in write.revisions {
                revisions.push(revision.into_row(id)?);
            }
            for files in write.files {
                self.write_files(id, files).await?;
            }
        }
        let mut heads = heads.into_iter();
        while heads.len() > 0 {
            let rows = heads.len().min(ROWS_PER_STATEMENT);
            let sql = format!(
                "WITH new (id, revision, assets_revision, at, author, folded_name, name, config) AS (VALUES {})
                 UPDATE templates SET revision = new.revision, assets_revision = new.assets_revision,
                    updated_at = new.at, updated_by = new.author, folded_name = new.folded_name,
                    name = new.name, config = new.config
                 FROM new WHERE templates.id = new.id",
                self.placeholders(1, rows, 8)
            );
            let values: Vec<Value> = heads.by_ref().take(rows).flatten().collect();
            self.run(&sql, values).await?;
        }
        Ok(self.insert_all::<revision::ActiveModel>(revisions).await?)
    }

    /// Returns false if the attempt is over. From here on, the revision keeps the job's blobs.
    async fn end_job(
        &self,
        template: TemplateId,
        JobEnd { fence, revision }: JobEnd,
    ) -> Result<bool> {
        let sql = "UPDATE jobs SET state = 'succeeded', revision = $3, finished_at = {now}, lease_expires_at = NULL,
                files_done = files_total, bytes_done = bytes_total, error = NULL
            WHERE id = $1 AND attempt = $2 AND state = 'running'";
        if self.run(sql, [fence.job.into(), fence.attempt.into(), revision.into()]).await? == 0 {
            return Ok(false);
        }
        self.run("DELETE FROM blob_pins WHERE job = $1", [fence.job.into()]).await?;
        self.clear_job_hold(template, fence.job).await?;
        Ok(true)
    }
}
