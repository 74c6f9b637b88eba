//! Holds live on the template's row and expire by the database's clock, so Redis plays no part.

use sea_orm::{
    ColumnTrait, EntityTrait, FromQueryResult, QueryFilter, QuerySelect, Set, UpdateMany,
};

use super::entities::template::{ActiveModel, Column, Entity};
use super::visibility::Filter;
use super::write_guard::GuardRow;
use super::{Result, Store, Transaction};
use crate::model::{Actor, AuditAction, GrantedHold, Hold, JobId, TemplateId, Visible, WriteGuard};

pub struct HeldTemplate {
    pub name: String,
    pub guard: WriteGuard,
}

#[derive(FromQueryResult)]
struct HeldRow {
    #[sea_orm(nested)]
    guard: GuardRow,
    name: String,
}

impl Store {
    pub async fn held_templates(&self, visible: &Visible, limit: u64) -> Result<Vec<HeldTemplate>> {
        // As a value, since PostgreSQL cannot search an index by its running clock.
        let unexpired = Column::HoldExpiresAt.gt(self.reader.now().await?);
        let query = self.reader.select_guards().column(Column::Name).filter(unexpired).limit(limit);
        let query = query.filter(visible.rows(Column::Id));
        let rows: Vec<HeldRow> = query.into_model().all(&self.reader).await?;
        Ok(rows
            .into_iter()
            .map(|row| HeldTemplate { name: row.name, guard: row.guard.into() })
            .collect())
    }
}

/// Each of these needs the template's row to be locked already.
impl Transaction {
    pub async fn write_hold(&self, id: TemplateId, granted: &GrantedHold) -> Result<()> {
        let GrantedHold { token, hold, ttl_seconds } = granted.clone();
        let held = ActiveModel {
            hold_token: Set(Some(token)),
            hold_holder: Set(Some(hold.holder)),
            hold_holder_id: Set(hold.holder_id),
            hold_note: Set(hold.note),
            hold_job: Set(hold.job),
            hold_seconds: Set(Some(ttl_seconds.into())),
            hold_taken_at: Set(Some(hold.taken_at)),
            hold_expires_at: Set(Some(hold.expires_at)),
            ..Default::default()
        };
        Ok(update(id, held).exec(self).await.map(drop)?)
    }

    pub async fn audit_broken_hold(
        &self,
        actor: &Actor,
        id: TemplateId,
        hold: &Hold,
    ) -> Result<()> {
        let detail = format!("held by {}", hold.holder);
        self.audit_template(actor, AuditAction::HoldBroken, id, Some(detail)).await
    }

    pub async fn clear_hold(&self, id: TemplateId) -> Result<()> {
        Ok(update(id, no_hold()).exec(self).await.map(drop)?)
    }

    /// Leaves any other hold alone.
    pub async fn clear_job_hold(&self, id: TemplateId, job: JobId) -> Result<()> {
        let its_own = update(id, no_hold()).filter(Column::HoldJob.eq(job));
        Ok(its_own.exec(self).await.map(drop)?)
    }
}

pub(super) fn update(id: TemplateId, columns: ActiveModel) -> UpdateMany<Entity> {
    Entity::update_many().set(columns).filter(Column::Id.eq(id))
}

pub(super) fn no_hold() -> ActiveModel {
    ActiveModel {
        hold_token: Set(None),
        hold_holder: Set(None),
        hold_holder_id: Set(None),
        hold_note: Set(None),
        hold_job: Set(None),
        hold_seconds: Set(None),
        hold_taken_at: Set(None),
        hold_expires_at: Set(None),
        ..Default::default()
    }
}
