//! Which collection each template is in.

use std::collections::{BTreeSet, HashMap};

use sea_orm::sea_query::Expr;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QuerySelect, Set};

use super::connection::padded;
use super::entities::template::{ActiveModel, Column, Entity};
use super::entities::{last_move, purge};
use super::holds::update;
use super::{Error, Result, Store, Transaction};
use crate::model::{CollectionName, Placement, Stamp, TemplateId};

impl Store {
    /// Under one value, no template changes its collection.
    pub async fn last_move(&self) -> Result<Stamp> {
        let row = last_move::Entity::find().one(&self.reader).await?;
        row.map(|row| row.stamp).ok_or_else(|| Error::Fault("the last_move table is empty".into()))
    }

    /// With [`Self::last_move`] as it was at that moment. Of a template in the trash too.
    pub async fn collection_of(&self, id: TemplateId) -> Result<Option<(CollectionName, Stamp)>> {
        let query = Entity::find_by_id(id).select_only().column(Column::Collection);
        let query = query.expr(Expr::cust("(SELECT stamp FROM last_move)"));
        Ok(query.into_tuple().one(&self.reader).await?)
    }

    /// Where a template was when it was purged.
    pub async fn last_collection_of(&self, id: TemplateId) -> Result<Option<CollectionName>> {
        Ok(purge::Entity::find_by_id(id).one(&self.reader).await?.map(|row| row.collection))
    }
}

impl Transaction {
    /// Of templates whose rows are locked already. All of it holds until this transaction ends.
    pub async fn placements(&self, ids: &[TemplateId]) -> Result<HashMap<TemplateId, Placement>> {
        let query = Entity::find().select_only().columns([Column::Id, Column::Collection]);
        let rows: Vec<(TemplateId, CollectionName)> =
            query.filter(Column::Id.is_in(padded(ids))).into_tuple().all(self).await?;
        let names = BTreeSet::from_iter(rows.iter().map(|(_, name)| name.clone()));
        let collections = self.keep_collections(&Vec::from_iter(names)).await?;
        let place = |(id, name): (TemplateId, CollectionName)| {
            Some((id, collections.iter().find(|it| it.collection == name)?.clone()))
        };
        Ok(rows.into_iter().filter_map(place).collect())
    }

    /// As [`Self::placements`], for one.
    pub async fn placement(&self, id: TemplateId) -> Result<Placement> {
        self.placements(&[id]).await?.remove(&id).ok_or(Error::NoTemplate(id))
    }

    /// Both the template's row and the collection's must be locked already.
    pub async fn move_template(&self, id: TemplateId, to: CollectionName) -> Result<()> {
        update(id, ActiveModel { collection: Set(to), ..Default::default() }).exec(self).await?;
        self.renew_last_move().await
    }

    pub(super) async fn renew_last_move(&self) -> Result<()> {
        let stamp = Expr::val(Stamp::generate());
        let renew = last_move::Entity::update_many().col_expr(last_move::Column::Stamp, stamp);
        Ok(renew.exec(self).await.map(drop)?)
    }
}
