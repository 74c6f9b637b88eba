//! Which staged batches are still needed. Once one is not, it never is again.

use std::time::Duration;

use sea_orm::sea_query::{Expr, ExprTrait, Query, UnionType};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QuerySelect, QueryTrait};

use super::connection::{Transaction, any};
use super::database::Store;
use super::entities::{arrival, blob_pin, job, takedown};
use super::error::Result;
use super::jobs::is_active;
use super::takedowns::refused_pins;
use crate::model::JobId;

impl Store {
    /// Comes before the first byte of a batch is staged.
    pub async fn begin_arrival(&self, id: JobId) -> Result<()> {
        let mut insert = Query::insert();
        insert
            .into_table(arrival::Entity)
            .columns([arrival::Column::Id, arrival::Column::StartedAt])
            .values_panic([Expr::val(id), self.writer.clock()]);
        Ok(self.writer.execute(&insert).await.map(drop)?)
    }

    pub async fn abandon_arrival(&self, id: JobId) -> Result<()> {
        Ok(arrival::Entity::delete_by_id(id).exec(&self.writer).await.map(drop)?)
    }

    /// Gives up on the failed jobs, and the arrivals, that are older than `retention`.
    pub async fn expire_staging(&self, retention: Duration) -> Result<()> {
        let cutoff = self.reader.now().await? - retention;
        self.expire_failed_jobs(job::Column::FinishedAt.lt(cutoff)).await?;
        let old = arrival::Entity::delete_many().filter(arrival::Column::StartedAt.lt(cutoff));
        Ok(old.exec(&self.writer).await.map(drop)?)
    }

    /// Gives up on the failed jobs whose batches have bytes that may not be uploaded. Of a batch
    /// that was refused for its content they are not known, so any later takedown counts.
    pub async fn expire_refused_staging(&self) -> Result<()> {
        let id = || job::Column::Id.into_expr();
        let pins = blob_pin::Entity::find().filter(blob_pin::Column::Job.into_expr().eq(id()));
        let since = takedown::Column::At.into_expr().gte(job::Column::CreatedAt.into_expr());
        let has_code = |code| job::Column::Error.contains(format!(r#""code":"{code}""#));
        let is_unknown = (has_code("invalid_batch").or(has_code("too_large")))
            .and(Expr::not_exists(any(pins)))
            .and(Expr::exists(any(takedown::Entity::find().filter(since))));
        self.expire_failed_jobs(Expr::exists(any(refused_pins(id()))).or(is_unknown)).await
    }

    async fn expire_failed_jobs(&self, which: Expr) -> Result<()> {
        let expire = job::Entity::update_many().col_expr(job::Column::Expired, Expr::val(true));
        Ok(expire.filter(is_retryable()).filter(which).exec(&self.writer).await.map(drop)?)
    }

    /// One statement, so that an arrival which is just becoming a job is seen as one or the other.
    pub async fn needs_staging(&self, id: JobId) -> Result<bool> {
        let arrival = arrival::Entity::find_by_id(id).select_only().column(arrival::Column::Id);
        let job =
            job::Entity::find_by_id(id).filter(may_run()).select_only().column(job::Column::Id);
        let mut either = arrival.into_query();
        either.union(UnionType::All, job.into_query());
        Ok(self.reader.query_one(&either).await?.is_some())
    }
}

impl Transaction {
    /// Returns false if the arrival has expired, and its batch may be gone.
    pub async fn adopt_arrival(&self, id: JobId) -> Result<bool> {
        Ok(arrival::Entity::delete_by_id(id).exec(self).await?.rows_affected > 0)
    }
}

/// Of a job: it may still run, and so needs its batch and its pins.
pub(super) fn may_run() -> Expr {
    is_active().or(is_retryable())
}

/// Spelled as in the partial index `jobs_retryable`, which bound values would not match.
fn is_retryable() -> Expr {
    Expr::cust("state = 'failed' AND NOT expired")
}
