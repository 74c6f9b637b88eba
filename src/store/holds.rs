//! Holds live on the template's row and expire by the database's clock, so Redis plays no part.

use std::time::Duration;

use sea_orm::FromQueryResult;

use super::write_guard::{GUARD_COLUMNS, GuardRow};
use super::{Store, Transaction};
use crate::model::{
    AuditAction, Code, GrantedHold, Hold, HoldToken, JobId, Problem, Result, TemplateId, WriteGuard,
};

const CLEAR_HOLD: &str =
    "UPDATE templates SET hold_token = NULL, hold_holder = NULL, hold_note = NULL, hold_job = NULL,
    hold_seconds = NULL, hold_taken_at = NULL, hold_expires_at = NULL WHERE id = $1";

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
        let hold =
            Hold { holder: holder.to_owned(), note, taken_at: guard.now, expires_at, job: None };
        let granted = GrantedHold { token: HoldToken::generate(), hold, ttl_seconds };
        transaction.write_hold(id, &granted).await?;
        transaction.commit().await.map(|()| granted)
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
        transaction.commit().await.map(|()| granted)
    }

    pub async fn release_hold(&self, id: TemplateId, token: Option<HoldToken>) -> Result<()> {
        let transaction = self.begin().await?;
        transaction.lock_template(id).await?.admit(token)?;
        transaction.clear_hold(id).await?;
        transaction.commit().await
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
        transaction.commit().await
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
    pub(super) async fn write_hold(&self, id: TemplateId, granted: &GrantedHold) -> Result<()> {
        let sql =
            "UPDATE templates SET hold_token = $2, hold_holder = $3, hold_note = $4, hold_job = $5,
            hold_seconds = $6, hold_taken_at = $7, hold_expires_at = $8 WHERE id = $1";
        let GrantedHold { token, hold, ttl_seconds } = granted.clone();
        let values = [
            id.into(),
            token.into(),
            hold.holder.into(),
            hold.note.into(),
            hold.job.into(),
            i64::from(ttl_seconds).into(),
            hold.taken_at.into(),
            hold.expires_at.into(),
        ];
        self.run(sql, values).await.map(drop)
    }

    pub(super) async fn audit_broken_hold(
        &self,
        actor: &str,
        id: TemplateId,
        hold: &Hold,
    ) -> Result<()> {
        self.audit_template(
            actor,
            AuditAction::HoldBroken,
            id,
            Some(format!("held by {}", hold.holder)),
        )
        .await
    }

    pub(super) async fn clear_hold(&self, id: TemplateId) -> Result<()> {
        self.run(CLEAR_HOLD, [id.into()]).await.map(drop)
    }

    /// Leaves any other hold alone.
    pub(super) async fn clear_job_hold(&self, id: TemplateId, job: JobId) -> Result<()> {
        self.run(&format!("{CLEAR_HOLD} AND hold_job = $2"), [id.into(), job.into()])
            .await
            .map(drop)
    }
}
