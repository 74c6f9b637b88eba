//! Upload jobs as their callers see them: made, read, listed, cancelled and queued again.

use sea_orm::sea_query::{Expr, ExprTrait, LockType};
use sea_orm::{
    ColumnTrait, Condition, DerivePartialModel, EntityTrait, QueryFilter, QueryOrder, QuerySelect,
    QueryTrait, Select, Set, UpdateMany,
};
use uuid::Uuid;

use super::connection::Transaction;
use super::database::Store;
use super::entities::job::{ActiveModel, Column, Entity};
use super::entities::template;
use super::error::{Error, Result};
use super::visibility::Filter;
use super::write_guard::byte_length;
use crate::model::{
    Actor, HoldToken, Job, JobId, JobRequest, JobState, Progress, Revision, TemplateId, Timestamp,
    Visible,
};

pub struct NewJob {
    pub id: JobId,
    pub template: TemplateId,
    pub author: Actor,
    pub exclusive: bool,
    pub hold_token: Option<HoldToken>,
    pub request: JobRequest,
}

#[derive(Clone, Copy)]
pub struct JobFilter<'a> {
    pub visible: &'a Visible,
    pub template: Option<TemplateId>,
    pub active_only: bool,
}

/// What decides whether a job may be cancelled or retried.
#[derive(DerivePartialModel)]
#[sea_orm(entity = "Entity")]
pub struct JobStatus {
    pub state: JobState,
    /// Its batch is no longer kept.
    pub expired: bool,
    pub author_id: Option<Uuid>,
    pub hold_token: Option<HoldToken>,
}

/// Without `request`, whose list of removals can run to megabytes.
#[derive(DerivePartialModel)]
#[sea_orm(entity = "Entity")]
struct JobRow {
    id: JobId,
    template: TemplateId,
    state: JobState,
    attempt: i64,
    author: String,
    author_id: Option<Uuid>,
    exclusive: bool,
    files_total: i64,
    files_checked: i64,
    files_done: i64,
    files_skipped: i64,
    bytes_total: i64,
    bytes_done: i64,
    skipped: String,
    bound: String,
    warnings: String,
    revision: Option<i64>,
    error: Option<String>,
    created_at: Timestamp,
    finished_at: Option<Timestamp>,
}

impl TryFrom<JobRow> for Job {
    type Error = Error;

    fn try_from(row: JobRow) -> Result<Self> {
        Ok(Self {
            id: row.id,
            template: row.template,
            state: row.state,
            attempt: row.attempt,
            author: row.author,
            author_id: row.author_id,
            exclusive: row.exclusive,
            progress: Progress {
                files_total: row.files_total as u64,
                files_checked: row.files_checked as u64,
                files_done: row.files_done as u64,
                files_skipped: row.files_skipped as u64,
                bytes_total: row.bytes_total as u64,
                bytes_done: row.bytes_done as u64,
            },
            skipped: serde_json::from_str(&row.skipped)?,
            bound: serde_json::from_str(&row.bound)?,
            warnings: serde_json::from_str(&row.warnings)?,
            revision: row.revision,
            error: row.error.as_deref().map(serde_json::from_str).transpose()?,
            created_at: row.created_at,
            finished_at: row.finished_at,
        })
    }
}

impl Store {
    pub async fn job(&self, id: JobId) -> Result<Option<Job>> {
        Ok(self.jobs(&[id]).await?.pop())
    }

    /// Newest first.
    pub async fn jobs(&self, ids: &[JobId]) -> Result<Vec<Job>> {
        let jobs = Entity::find().filter(Column::Id.is_in(ids.iter().copied()));
        let rows = jobs.order_by_desc(Column::Id).into_partial_model::<JobRow>();
        rows.all(&self.reader).await?.into_iter().map(Job::try_from).collect()
    }

    /// Newest first, each with the bytes that its lists and its `error` take.
    pub async fn job_sizes(
        &self,
        filter: JobFilter<'_>,
        before: Option<JobId>,
        limit: u64,
    ) -> Result<Vec<(JobId, i64)>> {
        let older = Entity::find().apply_if(before, |jobs, id| jobs.filter(Column::Id.lt(id)));
        let is_visible = match filter {
            JobFilter { visible: Visible::Only(_), template: None, active_only: false } => {
                self.among_visible(filter.visible, older.clone(), limit)
            }
            _ => filter.visible.rows(Column::Template),
        };
        let jobs = older
            .filter(is_visible)
            .apply_if(filter.template, |jobs, id| jobs.filter(Column::Template.eq(id)))
            .apply_if(filter.active_only.then(is_active), QueryFilter::filter);
        let lists = [Column::Skipped, Column::Bound, Column::Warnings].map(byte_length);
        let size = lists.into_iter().fold(byte_length(Column::Error).if_null(0), ExprTrait::add);
        let sizes = jobs.select_only().column(Column::Id).expr(size).order_by_desc(Column::Id);
        Ok(sizes.limit(limit).into_tuple().all(&self.reader).await?)
    }

    /// Starts from the visible templates, so that other collections' jobs cost nothing. The newest
    /// `limit` of `jobs` belong to the `limit` templates with the newest, and SQLite must be told so.
    fn among_visible(&self, visible: &Visible, jobs: Select<Entity>, limit: u64) -> Condition {
        let shown = template::Entity::find().filter(visible.templates());
        let mut shown = shown.select_only().column(template::Column::Id);
        if !self.reader.is_postgres() {
            let its =
                jobs.filter(Column::Template.into_expr().eq(template::Column::Id.into_expr()));
            let newest = its.select_only().expr(Column::Id.max()).into_query();
            shown = shown.order_by_desc(Expr::from(newest)).limit(limit);
        }
        Condition::all().add(Column::Template.in_subquery(shown.into_query()))
    }

    /// How many jobs are queued and how many running, on every node.
    pub async fn count_active_jobs(&self) -> Result<Vec<(JobState, i64)>> {
        let states = Entity::find().filter(is_active()).select_only().column(Column::State);
        let counts = states.expr(Column::Id.count()).group_by(Column::State);
        Ok(counts.into_tuple().all(&self.reader).await?)
    }
}

/// Each of these needs the template's row to be locked already, as a claim and a commit lock it.
impl Transaction {
    pub async fn insert_job(&self, job: NewJob, now: Timestamp) -> Result<()> {
        let row = ActiveModel {
            id: Set(job.id),
            template: Set(job.template),
            author: Set(job.author.name.to_string()),
            author_id: Set(job.author.id),
            state: Set(JobState::Queued),
            exclusive: Set(job.exclusive),
            hold_token: Set(job.hold_token),
            request: Set(serde_json::to_string(&job.request)?),
            created_at: Set(now),
            queued_at: Set(now),
            ..Default::default()
        };
        Ok(Entity::insert(row).exec_without_returning(self).await.map(drop)?)
    }

    /// As this transaction has left it.
    pub async fn job(&self, id: JobId) -> Result<Option<Job>> {
        let row = Entity::find_by_id(id).into_partial_model::<JobRow>().one(self).await?;
        row.map(Job::try_from).transpose()
    }

    /// Keeps the collector, which does not lock the template, from expiring the job meanwhile.
    pub async fn lock_job(&self, id: JobId) -> Result<Option<JobStatus>> {
        let job = Entity::find_by_id(id).lock(LockType::NoKeyUpdate);
        Ok(job.into_partial_model().one(self).await?)
    }

    pub async fn queue_length(&self, template: TemplateId) -> Result<usize> {
        let count = active_at(template).select_only().expr(Column::Id.count()).into_tuple::<i64>();
        Ok(count.one(self).await?.unwrap_or(0) as usize)
    }

    pub async fn cancel_job(&self, id: JobId, now: Timestamp) -> Result<()> {
        let cancelled = ActiveModel {
            state: Set(JobState::Cancelled),
            finished_at: Set(Some(now)),
            lease_expires_at: Set(None),
            ..Default::default()
        };
        update(id, cancelled).exec(self).await?;
        self.record_upload_finished(id).await
    }

    pub(super) async fn cancel_active_jobs(&self, template: TemplateId) -> Result<()> {
        let jobs = active_at(template).select_only().column(Column::Id);
        for id in jobs.into_tuple::<JobId>().all(self).await? {
            self.cancel_job(id, self.now().await?).await?;
        }
        Ok(())
    }

    /// At the back, with no failures. `seen` stays as it is unless given.
    pub async fn queue_job_again(
        &self,
        id: JobId,
        author: &Actor,
        hold_token: Option<HoldToken>,
        seen: Option<Revision>,
        now: Timestamp,
    ) -> Result<()> {
        let queued = ActiveModel {
            state: Set(JobState::Queued),
            author: Set(author.name.to_string()),
            author_id: Set(author.id),
            hold_token: Set(hold_token),
            seen: seen.map(|seen| Set(Some(seen))).unwrap_or_default(),
            failures: Set(0),
            error: Set(None),
            finished_at: Set(None),
            queued_at: Set(now),
            ..Default::default()
        };
        Ok(update(id, queued).exec(self).await.map(drop)?)
    }
}

pub(super) fn active_at(template: TemplateId) -> Select<Entity> {
    Entity::find().filter(Column::Template.eq(template)).filter(is_active())
}

pub(super) fn update(id: JobId, columns: ActiveModel) -> UpdateMany<Entity> {
    Entity::update_many().set(columns).filter(Column::Id.eq(id))
}

/// Spelled as in the partial index `jobs_active`, which bound values would not match.
pub(super) fn is_active() -> Expr {
    Expr::cust("state IN ('queued', 'running')")
}
