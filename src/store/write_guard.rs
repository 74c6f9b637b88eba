//! Reads, and locks, the part of a template's row that decides who may write.

use sea_orm::FromQueryResult;

use super::{Store, Transaction};
use crate::model::{
    GrantedHold, Hold, HoldToken, JobId, Problem, Result, TemplateId, Timestamp, WriteGuard,
};

pub(super) const GUARD_COLUMNS: &str = "id, revision, trashed_at, hold_token, hold_holder, hold_holder_id, hold_note, hold_job, \
    hold_seconds, hold_taken_at, hold_expires_at, {now} AS now";

#[derive(FromQueryResult)]
pub(super) struct GuardRow {
    id: TemplateId,
    revision: i64,
    pub trashed_at: Option<Timestamp>,
    hold_token: Option<HoldToken>,
    hold_holder: Option<String>,
    hold_holder_id: Option<uuid::Uuid>,
    hold_note: Option<String>,
    hold_job: Option<JobId>,
    hold_seconds: Option<i64>,
    hold_taken_at: Option<Timestamp>,
    hold_expires_at: Option<Timestamp>,
    now: Timestamp,
}

impl GuardRow {
    fn into_hold(self) -> Option<GrantedHold> {
        let hold = Hold {
            expires_at: self.hold_expires_at.filter(|expiry| *expiry > self.now)?,
            holder: self.hold_holder?,
            holder_id: self.hold_holder_id,
            note: self.hold_note,
            taken_at: self.hold_taken_at?,
            job: self.hold_job,
        };
        let ttl_seconds =
            self.hold_seconds.and_then(|seconds| seconds.try_into().ok()).unwrap_or(1);
        Some(GrantedHold { token: self.hold_token?, hold, ttl_seconds })
    }
}

impl From<GuardRow> for WriteGuard {
    fn from(row: GuardRow) -> Self {
        Self {
            id: row.id,
            revision: row.revision,
            trashed: row.trashed_at.is_some(),
            now: row.now,
            hold: row.into_hold(),
        }
    }
}

impl Store {
    /// Of a template in the trash too.
    pub async fn write_guard(&self, id: TemplateId) -> Result<WriteGuard> {
        let sql = format!("SELECT {GUARD_COLUMNS} FROM templates WHERE id = $1");
        let row: Option<GuardRow> = self.reader.row(&sql, [id.into()]).await?;
        row.map(WriteGuard::from).ok_or_else(|| Problem::no_template(id))
    }

    /// Of a template that is not in the trash.
    pub async fn existing(&self, id: TemplateId) -> Result<WriteGuard> {
        outside_trash(self.write_guard(id).await?)
    }
}

impl Transaction {
    /// Locks the rows in sorted order, so that no two transactions wait for each other.
    /// With `skip_locked`, rows that another transaction has are left out instead.
    pub(super) async fn lock_templates(
        &self,
        ids: &[TemplateId],
        skip_locked: bool,
    ) -> Result<Vec<WriteGuard>> {
        let (list, values) = self.list(1, ids);
        let skip = if skip_locked { "SKIP LOCKED" } else { "" };
        let sql = format!(
            "SELECT {GUARD_COLUMNS} FROM templates WHERE id IN {list} ORDER BY id {{for_update}} {skip}"
        );
        let rows: Vec<GuardRow> = self.rows(&sql, values).await?;
        Ok(rows.into_iter().map(WriteGuard::from).collect())
    }

    /// Of a template in the trash too.
    pub(super) async fn lock_template(&self, id: TemplateId) -> Result<WriteGuard> {
        self.lock_templates(&[id], false).await?.pop().ok_or_else(|| Problem::no_template(id))
    }

    /// Of a template that is not in the trash.
    pub(super) async fn lock_existing(&self, id: TemplateId) -> Result<WriteGuard> {
        outside_trash(self.lock_template(id).await?)
    }
}

fn outside_trash(guard: WriteGuard) -> Result<WriteGuard> {
    if guard.trashed { Err(Problem::no_template(guard.id)) } else { Ok(guard) }
}
