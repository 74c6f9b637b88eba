//! Adds and removes rooms' pictures. Each change needs the room's row to be locked first.

use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{ColumnTrait, Condition, EntityTrait, QueryFilter};

use super::connection::ROWS_PER_STATEMENT;
use super::entities::room_picture::{ActiveModel, Column, Entity, Model};
use super::entities::{blob, blob_pin};
use super::{Result, Transaction};
use crate::model::{JobId, PictureId, RoomKey};

fn these(pictures: &[Model]) -> Condition {
    let row = |picture: &Model| Column::Room.eq(picture.room).and(Column::Id.eq(picture.id));
    pictures.iter().map(row).fold(Condition::any(), Condition::add)
}

impl Transaction {
    /// The picture takes over the blob that `arrival` has pinned and stored, and the place of `evicted`.
    pub async fn add_picture(
        &self,
        picture: Model,
        arrival: JobId,
        evicted: &[Model],
    ) -> Result<()> {
        self.lock_blobs(evicted.iter().chain([&picture]).map(|it| it.sha256)).await?;
        let mark = blob::Entity::update_many().col_expr(blob::Column::Stored, Expr::val(true));
        mark.filter(blob::Column::Sha256.eq(picture.sha256)).exec(self).await?;
        blob_pin::Entity::delete_by_id((arrival, picture.sha256)).exec(self).await?;
        self.insert_all::<ActiveModel>(vec![picture]).await?;
        self.remove_pictures(evicted).await
    }

    /// Gives up their blobs too, unless something else uses them.
    pub async fn remove_pictures(&self, pictures: &[Model]) -> Result<()> {
        if pictures.is_empty() {
            return Ok(());
        }
        let locked = self.lock_blobs(pictures.iter().map(|picture| picture.sha256)).await?;
        for pictures in pictures.chunks(ROWS_PER_STATEMENT) {
            Entity::delete_many().filter(these(pictures)).exec(self).await?;
        }
        self.discard_if_unused(locked).await
    }

    pub async fn erase_pictures(&self, room: RoomKey) -> Result<()> {
        self.remove_pictures(&self.picture_rows(room).await?).await
    }

    /// For pictures that leave the overrides, so that the collector looks at them again.
    pub async fn release_pictures(&self, room: RoomKey, ids: &[PictureId]) -> Result<()> {
        let release = Entity::update_many()
            .col_expr(Column::UnusedSince, self.clock())
            .filter(Column::Room.eq(room).and(Column::Id.is_in(ids.iter().copied())));
        Ok(release.exec(self).await.map(drop)?)
    }

    /// For pictures that the overrides name, so that the collector leaves them alone.
    pub async fn retain_pictures(&self, pictures: &[Model]) -> Result<()> {
        if pictures.is_empty() {
            return Ok(());
        }
        let retain = Entity::update_many().col_expr(Column::UnusedSince, Expr::val(None::<i64>));
        Ok(retain.filter(these(pictures)).exec(self).await.map(drop)?)
    }
}
