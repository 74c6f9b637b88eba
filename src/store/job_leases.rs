//! Upload jobs as workers see them: found, leased, and put back.
//!
//! Each lease raises the job's `attempt`, and every later write names it. So a worker that was
//! overtaken changes nothing, however long it was frozen. Such writes return false.

use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{
    ColumnTrait, Condition, DerivePartialModel, EntityTrait, QueryFilter, QueryOrder, QuerySelect,
    QueryTrait, Set, UpdateMany,
};
use uuid::Uuid;

use super::connection::Transaction;
use super::database::Store;
use super::entities::job::{ActiveModel, Column, Entity};
use super::entities::template;
use super::error::Result;
use super::job_fence::JobFence;
use super::jobs::{active_at, is_active, update};
use super::write_guard::byte_length;
use crate::model::{
    HoldToken, JobId, JobRequest, JobState, Problem, Progress, Revision, Skipped, TemplateId,
    Timestamp,
};

#[derive(DerivePartialModel)]
#[sea_orm(entity = "Entity")]
pub struct QueuedJob {
    pub id: JobId,
    pub attempt: i64,
    pub failures: i64,
    pub author: String,
    pub author_id: Option<Uuid>,
    pub exclusive: bool,
    pub hold_token: Option<HoldToken>,
}

impl Store {
    /// Who waits at which template, longest first, where no lease or pause is running. At a held
    /// template only jobs with a token count. An author who is not known is the nil id.
    pub async fn waiting_jobs(
        &self,
        except: &[Uuid],
        limit: u64,
    ) -> Result<Vec<(TemplateId, Uuid)>> {
        let now = || self.reader.clock();
        let leased = Entity::find()
            .filter(is_active())
            .filter(Column::LeaseExpiresAt.into_expr().gt(now()))
            .select_only()
            .column(Column::Template);
        let held = template::Entity::find()
            .filter(template::Column::Id.into_expr().eq(Column::Template.into_expr()))
            .filter(template::Column::HoldExpiresAt.into_expr().gt(now()))
            .select_only()
            .column(template::Column::Id);
        let may_write = Condition::any()
            .add(Column::HoldToken.is_not_null())
            .add(Expr::not_exists(held.into_query()));
        let author = Column::AuthorId.into_expr().if_null(Uuid::nil());
        let waiting = Entity::find()
            .filter(is_active())
            .filter(Column::Template.not_in_subquery(leased.into_query()))
            .filter(may_write)
            .filter(author.clone().is_not_in(except.iter().copied()))
            .select_only()
            .column(Column::Template)
            .expr(author)
            .group_by(Column::Template)
            .group_by(Column::AuthorId)
            .order_by_asc(Column::QueuedAt.min());
        Ok(waiting.limit(limit).into_tuple().all(&self.reader).await?)
    }

    /// How much [`Self::job_request`] would read.
    pub async fn job_request_bytes(&self, id: JobId) -> Result<usize> {
        let size = Entity::find_by_id(id).select_only().expr(byte_length(Column::Request));
        Ok(size.into_tuple::<i64>().one(&self.reader).await?.unwrap_or(0) as usize)
    }

    pub async fn job_request(&self, id: JobId) -> Result<Option<JobRequest>> {
        let row = Entity::find_by_id(id).select_only().columns([Column::Request, Column::Seen]);
        let row: Option<(String, Option<Revision>)> = row.into_tuple().one(&self.reader).await?;
        let Some((request, seen)) = row else { return Ok(None) };
        let request: JobRequest = serde_json::from_str(&request)?;
        Ok(Some(JobRequest { seen: seen.or(request.seen), ..request }))
    }

    /// `skipped` stays as it is unless given.
    pub async fn record_progress(
        &self,
        fence: JobFence,
        progress: Progress,
        skipped: Option<&[Skipped]>,
    ) -> Result<bool> {
        let counts = ActiveModel {
            skipped: skipped.map(serde_json::to_string).transpose()?.map(Set).unwrap_or_default(),
            files_total: Set(progress.files_total as i64),
            files_checked: Set(progress.files_checked as i64),
            files_done: Set(progress.files_done as i64),
            files_skipped: Set(progress.files_skipped as i64),
            bytes_total: Set(progress.bytes_total as i64),
            bytes_done: Set(progress.bytes_done as i64),
            ..Default::default()
        };
        Ok(fenced(fence, counts).exec(&self.writer).await?.rows_affected > 0)
    }
}

/// Each of these needs the template's row to be locked already.
impl Transaction {
    /// Whether one of the template's jobs has a lease, or a pause, that lasts past `now`.
    pub async fn has_leased_job(&self, template: TemplateId, now: Timestamp) -> Result<bool> {
        let leased = active_at(template).filter(Column::LeaseExpiresAt.gt(now));
        Ok(leased.select_only().column(Column::Id).into_tuple::<JobId>().one(self).await?.is_some())
    }

    /// Ends the template's running attempt, if there is one, and counts it as a failure.
    pub async fn requeue_running_job(&self, template: TemplateId) -> Result<()> {
        let requeue = Entity::update_many()
            .col_expr(Column::State, Expr::val(JobState::Queued))
            .col_expr(Column::Failures, Expr::col(Column::Failures).add(1))
            .filter(Column::Template.eq(template))
            .filter(is_active())
            .filter(Column::State.eq(JobState::Running));
        Ok(requeue.exec(self).await.map(drop)?)
    }

    pub async fn oldest_job(&self, at: TemplateId, with_token: bool) -> Result<Option<QueuedJob>> {
        let jobs = active_at(at)
            .apply_if(with_token.then(|| Column::HoldToken.is_not_null()), QueryFilter::filter);
        let in_order = jobs.order_by_asc(Column::QueuedAt).order_by_asc(Column::Id);
        Ok(in_order.into_partial_model().one(self).await?)
    }

    pub async fn start_attempt(&self, job: &QueuedJob, until: Timestamp) -> Result<JobFence> {
        let fence = JobFence { job: job.id, attempt: job.attempt + 1 };
        let running = ActiveModel {
            state: Set(JobState::Running),
            attempt: Set(fence.attempt),
            lease_expires_at: Set(Some(until)),
            ..Default::default()
        };
        update(job.id, running).exec(self).await?;
        Ok(fence)
    }

    pub async fn extend_attempt(&self, fence: JobFence, until: Timestamp) -> Result<bool> {
        let lease = ActiveModel { lease_expires_at: Set(Some(until)), ..Default::default() };
        Ok(fenced(fence, lease).exec(self).await?.rows_affected > 0)
    }

    pub async fn requeue_attempt(
        &self,
        fence: JobFence,
        failures: usize,
        not_before: Timestamp,
    ) -> Result<bool> {
        let queued = ActiveModel {
            state: Set(JobState::Queued),
            failures: Set(failures as i64),
            lease_expires_at: Set(Some(not_before)),
            ..Default::default()
        };
        Ok(fenced(fence, queued).exec(self).await?.rows_affected > 0)
    }

    pub async fn fail_attempt(
        &self,
        fence: JobFence,
        why: &Problem,
        now: Timestamp,
    ) -> Result<bool> {
        let failed = ActiveModel {
            state: Set(JobState::Failed),
            error: Set(Some(serde_json::to_string(why)?)),
            lease_expires_at: Set(None),
            finished_at: Set(Some(now)),
            ..Default::default()
        };
        let was_ours = fenced(fence, failed).exec(self).await?.rows_affected > 0;
        if was_ours {
            self.record_upload_finished(fence.job).await?;
        }
        Ok(was_ours)
    }
}

fn fenced(fence: JobFence, columns: ActiveModel) -> UpdateMany<Entity> {
    Entity::update_many().set(columns).filter(fence.holds())
}
