//! Which template is whose parent. Changes to that take turns, so that two cannot close a loop.

use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, FromQueryResult, PaginatorTrait, QueryFilter,
    QueryOrder, QuerySelect, QueryTrait, Select, Set,
};

use super::entities::template::{ActiveModel, Column, Entity};
use super::holds::update;
use super::lineages::of_lineage;
use super::visibility::Filter;
use super::{Connection, Result, Store, Transaction};
use crate::model::{CollectionName, Family, Revision, TemplateId, Visible};

#[derive(FromQueryResult)]
pub struct ListedVariant {
    pub id: TemplateId,
    pub collection: CollectionName,
    /// The parent's revision.
    pub follows: Revision,
}

fn ids() -> Select<Entity> {
    Entity::find().select_only().column(Column::Id)
}

impl<C: ConnectionTrait + Send> Connection<C> {
    async fn family(
        &self,
        id: TemplateId,
        parent: TemplateId,
        visible: &Visible,
    ) -> Result<Family> {
        let (mut ancestors, mut next) = (Vec::new(), Some(parent));
        while let Some(ancestor) = next.take().filter(|_| ancestors.len() <= Family::MAX_LEVELS) {
            let row = Entity::find_by_id(ancestor).select_only();
            let row = row
                .columns([Column::Name, Column::Collection, Column::Parent])
                .into_tuple()
                .one(self)
                .await?;
            if let Some((name, collection, parent)) = row {
                ancestors.push((ancestor, visible.shows(&collection).then_some(name)));
                next = parent;
            }
        }
        let (mut levels_below, mut level) = (0, ids().filter(Column::Parent.eq(id)));
        while levels_below < Family::MAX_LEVELS
            && level.clone().into_tuple::<TemplateId>().one(self).await?.is_some()
        {
            level = ids().filter(Column::Parent.in_subquery(level.into_query()));
            levels_below += 1;
        }
        let siblings = ids().filter(Column::Parent.eq(parent)).count(self).await?;
        Ok(Family { ancestors, siblings, levels_below })
    }
}

impl Store {
    /// What template `id` would join as a variant of `parent`.
    pub async fn family(
        &self,
        id: TemplateId,
        parent: TemplateId,
        visible: &Visible,
    ) -> Result<Family> {
        self.reader.family(id, parent, visible).await
    }

    /// Those outside the trash, newest first.
    pub async fn variants(
        &self,
        parent: TemplateId,
        visible: &Visible,
    ) -> Result<Vec<ListedVariant>> {
        let query =
            ids().column(Column::Collection).expr_as(of_lineage("parent_revision"), "follows");
        let query = query.filter(Column::Parent.eq(parent)).filter(visible.templates());
        let query = query.filter(Column::TrashedAt.is_null()).order_by_desc(Column::Id);
        Ok(query.into_model().all(&self.reader).await?)
    }
}

impl Transaction {
    /// No other template gets a parent until this transaction ends.
    pub async fn lock_family(&self, id: TemplateId, parent: TemplateId) -> Result<Family> {
        if self.is_postgres() {
            let lock = "SELECT pg_advisory_xact_lock(hashtext('themekeep parents'))";
            self.execute_unprepared(lock).await?;
        }
        self.family(id, parent, &Visible::All).await
    }

    pub async fn set_parent(&self, id: TemplateId, parent: Option<TemplateId>) -> Result<()> {
        let row = ActiveModel { parent: Set(parent), ..Default::default() };
        Ok(update(id, row).exec(self).await.map(drop)?)
    }
}
