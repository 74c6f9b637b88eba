//! Links that sign a user in once, known only by their digests.

use std::time::Duration;

use sea_orm::sea_query::ExprTrait;
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter};
use uuid::Uuid;

use super::entities::sign_in_link::{ActiveModel, Column, Entity, Model};
use super::{Result, Store, Transaction};
use crate::model::Sha256;

impl Store {
    pub async fn user_of_link(&self, digest: Sha256) -> Result<Option<Uuid>> {
        let current = Column::ExpiresAt.into_expr().gt(self.reader.clock());
        let link = Entity::find_by_id(digest).filter(current).one(&self.reader).await?;
        Ok(link.map(|link| link.user_id))
    }
}

impl Transaction {
    pub async fn add_sign_in_link(
        &self,
        user_id: Uuid,
        digest: Sha256,
        lasts: Duration,
    ) -> Result<()> {
        let row = Model { digest, user_id, expires_at: self.now().await? + lasts };
        Ok(self.insert_all::<ActiveModel>(vec![row]).await?)
    }

    /// Returns false if it is gone.
    pub async fn take_sign_in_link(&self, digest: Sha256) -> Result<bool> {
        Ok(Entity::delete_by_id(digest).exec(self).await?.rows_affected > 0)
    }

    pub(super) async fn remove_sign_in_links(&self, user: Uuid) -> Result<()> {
        Ok(Entity::delete_many().filter(Column::UserId.eq(user)).exec(self).await.map(drop)?)
    }
}
