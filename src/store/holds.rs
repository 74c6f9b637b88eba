//! Holds live on the template's row and expire by the database's clock, so Redis plays no part.

use std::time::Duration;

use sea_orm::{ColumnTrait, EntityTrait, FromQueryResult, QueryFilter, Set, UpdateMany};

use super::entities::template;
use super::write_guard::{GUARD_COLUMNS, GuardRow};
use super::{Store, Transaction};
use crate::model::{
    AuditAction, Code, GrantedHold, Hold, HoldToken, JobId, Problem, Result, TemplateId, WriteGuard,
};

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
    pub async fn take_hold(
        &self,
        id: TemplateId,
        holder: &str,
        note: Option<String>,
        ttl_seconds: u32,
    ) -> Result<GrantedHold> {
        let transaction = self.begin().await?;
        let guard = transaction.lock_template(id).await?;
        guard.admit(None)?;
        let expires_at = guard.now + Duration::from_secs(ttl_seconds.into());
        let hold = Hold {
            holder: holder.to_owned(),
            holder_id: None,
            note,
            taken_at: guard.now,
            expires_at,
            job: None,
        };
        let granted = GrantedHold { token: HoldToken::generate(), hold, ttl_seconds };
        transaction.write_hold(id, &granted).await?;
        transaction.commit().await.map_err(crate::model::Problem::from).map(|()| granted)
    }

    pub async fn renew_hold(
        &self,
        id: TemplateId,
        token: HoldToken,
        ttl_seconds: Option<u32>,
    ) -> Result<GrantedHold> {
        let transaction = self.begin().await?;
        let guard = transaction.lock_template(id).await?;
        guard.admit(Some(token))?;
        let mut granted = guard.hold.ok_or_else(Problem::hold_lost)?;
        granted.ttl_seconds = ttl_seconds.unwrap_or(granted.ttl_seconds);
        granted.hold.expires_at = guard.now + Duration::from_secs(granted.ttl_seconds.into());
        transaction.write_hold(id, &granted).await?;
        transaction.commit().await.map_err(crate::model::Problem::from).map(|()| granted)
    }

    pub async fn release_hold(&self, id: TemplateId, token: Option<HoldToken>) -> Result<()> {
        let transaction = self.begin().await?;
        transaction.lock_template(id).await?.admit(token)?;
        transaction.clear_hold(id).await?;
        transaction.commit().await.map_err(crate::model::Problem::from)
    }

    /// Ends somebody else's hold, and records that. An exclusive upload fails with its hold.
    pub async fn break_hold(&self, id: TemplateId, actor: &str) -> Result<()> {
        let transaction = self.begin().await?;
        let Some(GrantedHold { hold, .. }) = transaction.lock_existing(id).await?.hold else {
            return Ok(());
        };
        transaction.clear_hold(id).await?;
        if let Some(job) = hold.job {
            let problem = Code::HoldLost.because(format!(
                "{actor} broke this upload's hold. Retry the job when they are done."
            ));
            let sql = "UPDATE jobs SET state = 'failed', error = $2, finished_at = {now}, lease_expires_at = NULL
                WHERE id = $1 AND state = 'running'";
            let problem = serde_json::to_string(&problem).map_err(Problem::internal)?;
            transaction.run(sql, [job.into(), problem.into()]).await?;
        }
        transaction.audit_broken_hold(actor, id, &hold).await?;
        transaction.commit().await.map_err(crate::model::Problem::from)
    }

    pub async fn held_templates(&self, limit: u64) -> Result<Vec<HeldTemplate>> {
        let sql = format!(
            "SELECT {GUARD_COLUMNS}, name FROM templates WHERE hold_expires_at > $1 LIMIT $2"
        );
        let now: Option<i64> = self.reader.tuple("SELECT {now}", []).await?;
        let rows: Vec<HeldRow> =
            self.reader.rows(&sql, [now.into(), (limit as i64).into()]).await?;
        Ok(rows
            .into_iter()
            .map(|row| HeldTemplate { name: row.name, guard: row.guard.into() })
            .collect())
    }

    pub async fn template_names(&self, ids: &[TemplateId]) -> Result<Vec<(TemplateId, String)>> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let (list, values) = self.reader.list(1, ids);
        self.reader
            .tuples(&format!("SELECT id, name FROM templates WHERE id IN {list}"), values)
            .await
    }
}

/// Each of these needs the template's row to be locked already.
impl Transaction {
    pub async fn write_hold(&self, id: TemplateId, granted: &GrantedHold) -> super::Result<()> {
        let GrantedHold { token, hold, ttl_seconds } = granted.clone();
        let held = template::ActiveModel {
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

    pub(super) async fn audit_broken_hold(
        &self,
        actor: &str,
        id: TemplateId,
        hold: &Hold,
    ) -> Result<()> {
        self.audit_template(
            &crate::model::Actor::named(actor),
            AuditAction::HoldBroken,
            id,
            Some(format!("held by {}", hold.holder)),
        )
        .await
        .map_err(Problem::from)
    }

    pub async fn clear_hold(&self, id: TemplateId) -> super::Result<()> {
        Ok(update(id, no_hold()).exec(self).await.map(drop)?)
    }

    /// Leaves any other hold alone.
    pub async fn clear_job_hold(&self, id: TemplateId, job: JobId) -> super::Result<()> {
        let its_own = update(id, no_hold()).filter(template::Column::HoldJob.eq(job));
        Ok(its_own.exec(self).await.map(drop)?)
    }
}

pub(super) fn update(
    id: TemplateId,
    columns: template::ActiveModel,
) -> UpdateMany<template::Entity> {
    template::Entity::update_many().set(columns).filter(template::Column::Id.eq(id))
}

pub(super) fn no_hold() -> template::ActiveModel {
    template::ActiveModel {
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
