//! Which templates are purged. A row here is the point of no return, and `purge_steps.rs` the rest.

use sea_orm::sea_query::Expr;
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QuerySelect};

use super::connection::{Connection, padded};
use super::entities::purge::{ActiveModel, Column, Entity, Model};
use super::entities::template;
use super::{Result, Store, Transaction};
use crate::model::{Actor, AuditAction, TemplateId};

impl<C: ConnectionTrait + Send> Connection<C> {
    /// Those of `ids` whose purge has begun, though their rows may still be in the trash.
    pub async fn purged(&self, ids: &[TemplateId]) -> Result<Vec<TemplateId>> {
        let rows = Entity::find().filter(Column::Template.is_in(padded(ids)));
        Ok(rows.select_only().column(Column::Template).into_tuple().all(self).await?)
    }

    pub async fn is_purged(&self, id: TemplateId) -> Result<bool> {
        Ok(!self.purged(&[id]).await?.is_empty())
    }
}

impl Store {
    pub async fn is_purged(&self, id: TemplateId) -> Result<bool> {
        self.reader.is_purged(id).await
    }

    pub async fn unfinished_purge(&self) -> Result<Option<TemplateId>> {
        // Spelled as in the partial index, which a bound value would not match.
        let row = Entity::find().filter(Expr::cust("NOT finished")).one(&self.reader).await?;
        Ok(row.map(|row| row.template))
    }
}

impl Transaction {
    /// For a template whose row this transaction has locked. A second call writes nothing.
    pub async fn begin_purge(&self, id: TemplateId, actor: &Actor) -> Result<()> {
        if self.is_purged(id).await? {
            return Ok(());
        }
        let slug = template::Entity::find_by_id(id).select_only().column(template::Column::Slug);
        let slug = slug.into_tuple::<Option<String>>().one(self).await?.flatten();
        let detail = slug.map(|slug| format!("slug {slug}"));
        self.audit_template(actor, AuditAction::Purged, id, detail).await?;
        // Their rows will go before a worker can end them, and subscribers would wait for ever.
        self.cancel_active_jobs(id).await?;
        let collection = self.placement(id).await?.collection;
        let row = Model { template: id, finished: false, collection };
        Ok(self.insert_all::<ActiveModel>(vec![row]).await?)
    }
}
