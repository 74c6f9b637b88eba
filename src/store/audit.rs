//! The audit log. An entry is written in the transaction of the act that it records.

use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};
use uuid::Uuid;

use super::entities::{audit, template};
use super::{Result, Store, Transaction};
use crate::model::{Actor, AuditAction, AuditEntry, Page, PageRequest, TemplateId, Timestamp};

impl Store {
    /// Newest first.
    pub async fn audit_log(&self, page: &PageRequest) -> crate::model::Result<Page<AuditEntry>> {
        let limit = page.limit()?;
        let older = audit::Entity::find()
            .filter(audit::Column::Id.lt(page.cursor()?.unwrap_or(Uuid::max())));
        let rows =
            older.order_by_desc(audit::Column::Id).limit(limit + 1).all(&self.reader).await?;
        let entry = |audit::Model { id, at, actor, actor_id, action, subject, detail }| {
            AuditEntry { actor_id, id, at, actor, action, subject, detail }
        };
        Ok(Page::from_overfetch(rows.into_iter().map(entry).collect(), limit, |entry| entry.id))
    }
}

impl Transaction {
    pub async fn audit(
        &self,
        actor: &Actor,
        action: AuditAction,
        subject: &str,
        detail: Option<String>,
    ) -> Result<()> {
        let row = audit::Model {
            id: Uuid::now_v7(),
            at: Timestamp::now(),
            actor: actor.name.to_string(),
            actor_id: actor.id,
            action,
            subject: subject.to_owned(),
            detail,
        };
        Ok(self.insert_all::<audit::ActiveModel>(vec![row]).await?)
    }

    /// The detail starts with the template's name at the time.
    pub async fn audit_template(
        &self,
        actor: &Actor,
        action: AuditAction,
        id: TemplateId,
        detail: Option<String>,
    ) -> Result<()> {
        let name: Option<String> = template::Entity::find_by_id(id)
            .select_only()
            .column(template::Column::Name)
            .into_tuple()
            .one(self)
            .await?;
        let detail: Vec<String> = name.into_iter().chain(detail).collect();
        self.audit(actor, action, &id.to_string(), Some(detail.join(": "))).await
    }
}
