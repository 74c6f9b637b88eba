//! Reads, and locks, the part of a template's row that decides who may write.

use std::collections::HashMap;

use sea_orm::sea_query::{Expr, ExprTrait, Func, LockBehavior, LockType};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, FromQueryResult, QueryFilter, QueryOrder,
    QuerySelect, Select,
};
use uuid::Uuid;

use super::connection::padded;
use super::entities::template::{Column, Entity};
use super::sightings::{Sighted, Sighting};
use super::{Connection, Error, Result, Store, Transaction};
use crate::model::{
    Era, GrantedHold, Hold, HoldToken, JobId, Revision, Stamp, TemplateId, Timestamp, WriteGuard,
};

#[derive(FromQueryResult)]
pub(super) struct GuardRow {
    id: TemplateId,
    revision: Revision,
    stamp: Stamp,
    pub updated_at: Timestamp,
    first_floor: Revision,
    pub trashed_at: Option<Timestamp>,
    hold_token: Option<HoldToken>,
    hold_holder: Option<String>,
    hold_holder_id: Option<Uuid>,
    hold_note: Option<String>,
    hold_job: Option<JobId>,
    hold_seconds: Option<i64>,
    hold_taken_at: Option<Timestamp>,
    hold_expires_at: Option<Timestamp>,
    floor: Revision,
    server: i64,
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

    pub fn sighting(&self) -> Sighting {
        let Self { id: template, revision, stamp, updated_at: at, .. } = *self;
        Sighting { of: Sighted::Template(template, stamp), revision, at }
    }
}

impl From<GuardRow> for WriteGuard {
    fn from(row: GuardRow) -> Self {
        let floor = if row.floor == row.first_floor { 0 } else { row.floor };
        Self {
            id: row.id,
            revision: row.revision,
            stamp: row.stamp,
            era: Era { floor, server: row.server },
            trashed: row.trashed_at.is_some(),
            now: row.now,
            hold: row.into_hold(),
        }
    }
}

impl<C: ConnectionTrait + Send> Connection<C> {
    /// A query on `templates` for a [`GuardRow`], to which more columns may be added.
    pub(super) fn select_guards(&self) -> Select<Entity> {
        use Column::*;
        Entity::find()
            .select_only()
            .columns([Id, Revision, Stamp, UpdatedAt, FirstFloor, TrashedAt])
            .columns([HoldToken, HoldHolder, HoldHolderId, HoldNote, HoldJob])
            .columns([HoldSeconds, HoldTakenAt, HoldExpiresAt])
            .expr_as(Expr::cust("(SELECT revision_floor FROM deployment)"), "floor")
            .expr_as(self.server_identity(), "server")
            .expr_as(self.clock(), "now")
    }

    /// A restart, a failover, a swapped database and a reloaded dump each change one of the terms.
    pub(super) fn server_identity(&self) -> Expr {
        Expr::cust(match self.is_postgres() {
            true => {
                "(SELECT CAST(extract(epoch FROM pg_postmaster_start_time()) * 1000000 AS bigint)
                    + CAST(pg_database.oid AS bigint) + CAST(deployment.tableoid AS bigint)
                  FROM deployment, pg_database WHERE datname = current_database())"
            }
            false => "0",
        })
    }
}

/// The length of a text in bytes, which both databases know without reading it.
pub(super) fn byte_length(column: impl ColumnTrait) -> Expr {
    Func::cust("octet_length").arg(column.into_expr()).cast_as("bigint")
}

impl Store {
    /// Of a template in the trash too.
    pub async fn write_guard(&self, id: TemplateId) -> Result<WriteGuard> {
        let query = self.reader.select_guards().filter(Column::Id.eq(id));
        let row: GuardRow =
            query.into_model().one(&self.reader).await?.ok_or(Error::NoTemplate(id))?;
        self.sightings.note(row.sighting());
        Ok(row.into())
    }

    /// Of those that are there.
    pub async fn write_guards(
        &self,
        ids: &[TemplateId],
    ) -> Result<HashMap<TemplateId, WriteGuard>> {
        let query = self.reader.select_guards().filter(Column::Id.is_in(padded(ids)));
        let rows: Vec<GuardRow> = query.into_model().all(&self.reader).await?;
        rows.iter().for_each(|row| self.sightings.note(row.sighting()));
        Ok(rows.into_iter().map(|row| (row.id, row.into())).collect())
    }

    /// Of a template that is not in the trash.
    pub async fn existing(&self, id: TemplateId) -> Result<WriteGuard> {
        outside_trash(self.write_guard(id).await?)
    }
}

/// What to do about a lock that another transaction has.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum IfLocked {
    Wait,
    Skip,
}

impl Transaction {
    /// Locks the rows in sorted order, so that no two transactions wait for each other.
    pub(super) async fn lock_templates(
        &self,
        ids: &[TemplateId],
        if_locked: IfLocked,
    ) -> Result<Vec<WriteGuard>> {
        let query =
            self.select_guards().filter(Column::Id.is_in(padded(ids))).order_by_asc(Column::Id);
        let query = match if_locked {
            IfLocked::Wait => query.lock(LockType::NoKeyUpdate),
            IfLocked::Skip => {
                query.lock_with_behavior(LockType::NoKeyUpdate, LockBehavior::SkipLocked)
            }
        };
        let rows: Vec<GuardRow> = query.into_model().all(self).await?;
        Ok(rows.into_iter().map(WriteGuard::from).collect())
    }

    /// Of a template in the trash too.
    pub async fn lock_template(&self, id: TemplateId) -> Result<WriteGuard> {
        self.lock_templates(&[id], IfLocked::Wait).await?.pop().ok_or(Error::NoTemplate(id))
    }

    /// Of a template that is not in the trash.
    pub async fn lock_existing(&self, id: TemplateId) -> Result<WriteGuard> {
        outside_trash(self.lock_template(id).await?)
    }
}

fn outside_trash(guard: WriteGuard) -> Result<WriteGuard> {
    if guard.trashed { Err(Error::NoTemplate(guard.id)) } else { Ok(guard) }
}
