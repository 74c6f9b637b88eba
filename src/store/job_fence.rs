//! Ends a job from the template's side: by its revision, or by the loss of its hold.

use std::sync::Arc;

use sea_orm::sea_query::Expr;
use sea_orm::{ColumnTrait, Condition, EntityTrait, QueryFilter, QuerySelect, Set};

use super::connection::any;
use super::entities::blob_pin;
use super::entities::job::{ActiveModel, Column, Entity};
use super::takedowns::refused_pins;
use super::{NewApplied, Result, Store, Transaction};
use crate::model::{Bound, JobId, JobState, Problem, Revision, Skipped, TemplateId, Warning};

/// Only the worker of a job's current attempt may write for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct JobFence {
    pub job: JobId,
    pub attempt: i64,
}

#[derive(Clone, Debug)]
pub struct JobEnd {
    pub fence: JobFence,
    pub revision: Revision,
    /// The files that the merge left out.
    pub skipped: Vec<Skipped>,
    pub bound: Vec<Bound>,
    pub warnings: Vec<Warning>,
    pub applied: Option<Arc<NewApplied>>,
}

impl JobFence {
    /// Picks the job's row, unless the attempt is over.
    pub(super) fn holds(self) -> Condition {
        is_running(self.job).add(Column::Attempt.eq(self.attempt))
    }

    /// As [`Self::holds`], unless some of the job's bytes have been taken down. The next attempt
    /// then says which.
    fn may_commit(self) -> Condition {
        self.holds().add(Expr::not_exists(any(refused_pins(self.job))))
    }
}

fn is_running(job: JobId) -> Condition {
    Condition::all().add(Column::Id.eq(job)).add(Column::State.eq(JobState::Running))
}

impl Store {
    /// False once the job has been taken over, cancelled or ended.
    pub async fn check_fence(&self, fence: JobFence) -> Result<bool> {
        self.has_job(fence.holds()).await
    }

    /// Whether the attempt's commit would pass its fence now.
    pub async fn may_commit(&self, fence: JobFence) -> Result<bool> {
        self.has_job(fence.may_commit()).await
    }

    async fn has_job(&self, condition: Condition) -> Result<bool> {
        let query = Entity::find().select_only().column(Column::Id).filter(condition);
        Ok(query.into_tuple::<JobId>().one(&self.reader).await?.is_some())
    }
}

/// Both need the template's row to be locked, as every change of a job's state does.
impl Transaction {
    /// Returns false if the attempt is over, or is an apply that another has overtaken.
    /// From here on, the revision keeps the job's blobs.
    pub(super) async fn end_job(&self, template: TemplateId, end: &JobEnd) -> Result<bool> {
        let Some(job) = Entity::find().filter(end.fence.may_commit()).one(self).await? else {
            return Ok(false);
        };
        if let Some(applied) = &end.applied
            && !self.set_applied(template, end.revision, applied).await?
        {
            return Ok(false);
        }
        let mut skipped: Vec<Skipped> = serde_json::from_str(&job.skipped)?;
        let room = Skipped::MOST_LISTED.saturating_sub(skipped.len());
        skipped.extend(end.skipped.iter().take(room).cloned());
        let succeeded = ActiveModel {
            state: Set(JobState::Succeeded),
            revision: Set(Some(end.revision)),
            lease_expires_at: Set(None),
            files_done: Set(job.files_total),
            bytes_done: Set(job.bytes_total),
            files_skipped: Set(job.files_skipped + end.skipped.len() as i64),
            skipped: Set(serde_json::to_string(&skipped)?),
            bound: Set(serde_json::to_string(&end.bound)?),
            warnings: Set(serde_json::to_string(&end.warnings)?),
            error: Set(None),
            ..Default::default()
        };
        self.finish_job(job.id, succeeded).await?;
        blob_pin::Entity::delete_many().filter(blob_pin::Column::Job.eq(job.id)).exec(self).await?;
        self.clear_job_hold(template, job.id).await.map(|()| true)
    }

    pub async fn fail_running_job(&self, job: JobId, why: &Problem) -> Result<()> {
        let failed = ActiveModel {
            state: Set(JobState::Failed),
            error: Set(Some(serde_json::to_string(why)?)),
            lease_expires_at: Set(None),
            ..Default::default()
        };
        self.finish_job(job, failed).await
    }

    async fn finish_job(&self, job: JobId, ending: ActiveModel) -> Result<()> {
        let update = Entity::update_many().set(ending).col_expr(Column::FinishedAt, self.clock());
        if update.filter(is_running(job)).exec(self).await?.rows_affected > 0 {
            self.record_upload_finished(job).await?;
        }
        Ok(())
    }
}
