//! The roles that users and tokens have in single collections.

use std::collections::HashMap;

use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter};
use uuid::Uuid;

use super::connection::padded;
use super::entities::grant::{ActiveModel, Column, Entity, Model};
use super::{Connection, Result, Transaction};
use crate::model::Grants;

impl<C: ConnectionTrait + Send> Connection<C> {
    pub(super) async fn grants_of(&self, holder: Uuid) -> Result<Grants> {
        Ok(self.grants_of_each(&[holder]).await?.pop().unwrap_or_default())
    }

    /// In the order of `holders`.
    pub(super) async fn grants_of_each(&self, holders: &[Uuid]) -> Result<Vec<Grants>> {
        if holders.is_empty() {
            return Ok(Vec::new());
        }
        let rows = Entity::find().filter(Column::Holder.is_in(padded(holders))).all(self).await?;
        let mut each = HashMap::<_, Vec<_>>::new();
        for Model { holder, collection, role } in rows {
            each.entry(holder).or_default().push((collection, role));
        }
        Ok(holders.iter().map(|id| each.remove(id).into_iter().flatten().collect()).collect())
    }
}

impl Transaction {
    /// Replaces a user's or token's grants, and returns those whose collections exist.
    pub async fn write_grants(&self, holder: Uuid, grants: &Grants) -> Result<Grants> {
        let known = self.keep_collections(&grants.collections()).await?.into_iter();
        let kept: Grants = known
            .filter_map(|it| grants.get(&it.collection).map(|role| (it.collection, role)))
            .collect();
        Entity::delete_many().filter(Column::Holder.eq(holder)).exec(self).await?;
        let rows = kept.iter().map(|(name, role)| Model { holder, collection: name.clone(), role });
        self.insert_all::<ActiveModel>(rows.collect()).await?;
        Ok(kept)
    }
}
