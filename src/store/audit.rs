//! The audit log. An entry is written in the transaction of the act that it records.

use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};
use uuid::Uuid;

use super::entities::audit;
use super::{Store, Transaction};
use crate::model::{AuditAction, AuditEntry, Page, PageRequest, Result, TemplateId, Timestamp};

impl Store {
    /// Newest first.
    pub async fn audit_log(&self, page: &PageRequest) -> Result<Page<AuditEntry>> {
        let limit = page.limit()?;
        let older = audit::Entity::find()
            .filter(audit::Column::Id.lt(page.cursor()?.unwrap_or(Uuid::max())));
        let rows =
            older.order_by_desc(audit::Column::Id).limit(limit + 1).all(&self.reader).await?;
        let entry = |audit::Model { id, at, actor, action, subject, detail }| AuditEntry {
            id,
            at,
            actor,
            action,
            subject,
            detail,
        };
        Ok(Page::from_overfetch(rows.into_iter().map(entry).collect(), limit, |entry| entry.id))
    }
}

impl Transaction {
    pub(super) async fn audit(
        &self,
        actor: &str,
        action: AuditAction,
        subject: &str,
        detail: Option<String>,
    ) -> Result<()> {
        let (actor, subject) = (actor.to_owned(), subject.to_owned());
        let row = audit::Model {
            id: Uuid::now_v7(),
            at: Timestamp::now(),
            actor,
            action,
            subject,
            detail,
        };
        Ok(self.insert_all::<audit::ActiveModel>(vec![row]).await?)
    }

    /// The detail starts with the template's name at the time.
    pub(super) async fn audit_template(
        &self,
        actor: &str,
        action: AuditAction,
        id: TemplateId,
        detail: Option<String>,
    ) -> Result<()> {
        let name: Option<String> =
            self.tuple("SELECT name FROM templates WHERE id = $1", [id.into()]).await?;
        let detail: Vec<String> = name.into_iter().chain(detail).collect();
        self.audit(actor, action, &id.to_string(), Some(detail.join(": "))).await
    }
}
