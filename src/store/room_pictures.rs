//! Reads the pictures that rooms have uploaded.

use std::collections::HashMap;

use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, Select,
};

use super::connection::{ROWS_PER_STATEMENT, padded};
use super::entities::room_picture::{Column, Entity};
use super::takedowns::is_taken_down;
use super::{Connection, Result, Store, Transaction};
use crate::model::{Asset, PictureId, RoomKey, RoomPicture, Sha256, Timestamp};

pub use super::entities::room_picture::Model as PictureRow;

pub type PicturesByRoom = HashMap<RoomKey, Vec<RoomPicture>>;

impl<C: ConnectionTrait + Send> Connection<C> {
    /// Whether or not an override names them.
    pub async fn pictures_of(&self, rooms: &[RoomKey]) -> Result<PicturesByRoom> {
        let mut found = PicturesByRoom::new();
        if rooms.is_empty() {
            return Ok(found);
        }
        let rows: Vec<(RoomKey, PictureId, Sha256, i64, i32, i32, bool)> = Entity::find()
            .filter(Column::Room.is_in(padded(rooms)))
            .select_only()
            .columns([Column::Room, Column::Id, Column::Sha256])
            .columns([Column::Size, Column::Width, Column::Height])
            .expr(is_taken_down(Column::Sha256))
            .into_tuple()
            .all(self)
            .await?;
        for (room, id, sha256, size, width, height, is_taken_down) in rows {
            let (size, width, height) = (size as u64, width as u32, height as u32);
            let picture = RoomPicture { id, sha256, size, width, height, is_taken_down };
            found.entry(room).or_default().push(picture);
        }
        Ok(found)
    }

    pub async fn picture_rows(&self, room: RoomKey) -> Result<Vec<PictureRow>> {
        Ok(Entity::find().filter(Column::Room.eq(room)).all(self).await?)
    }
}

impl Store {
    pub async fn pictures_of(&self, rooms: &[RoomKey]) -> Result<PicturesByRoom> {
        self.reader.pictures_of(rooms).await
    }

    pub async fn picture_rows(&self, room: RoomKey) -> Result<Vec<PictureRow>> {
        self.reader.picture_rows(room).await
    }

    /// As a file, so that it is sent as any other is.
    pub async fn picture(&self, room: RoomKey, id: PictureId) -> Result<Option<Asset>> {
        let Some(row) = Entity::find_by_id((room, id)).one(&self.reader).await? else {
            return Ok(None);
        };
        Ok(Some(Asset {
            path: id.path(),
            sha256: row.sha256,
            generation: row.generation,
            size: row.size as u64,
            content_type: PictureId::CONTENT_TYPE.to_owned(),
            width: Some(row.width as u32),
            height: Some(row.height as u32),
            needs: Vec::new(),
            is_taken_down: self.takedown(row.sha256).await?.is_some(),
        }))
    }

    /// Some rooms with a picture that may have been unused `since` then.
    pub async fn rooms_with_pictures_unused(&self, since: Timestamp) -> Result<Vec<RoomKey>> {
        let rooms = unused(since).select_only().column(Column::Room);
        Ok(rooms.into_tuple().all(&self.reader).await?)
    }
}

impl Transaction {
    /// Some pictures of these rooms that may have been unused `since` then.
    pub async fn pictures_unused(
        &self,
        rooms: &[RoomKey],
        since: Timestamp,
    ) -> Result<Vec<PictureRow>> {
        Ok(unused(since).filter(Column::Room.is_in(padded(rooms))).all(self).await?)
    }
}

fn unused(since: Timestamp) -> Select<Entity> {
    let due = Entity::find().filter(Column::UnusedSince.lte(since));
    due.order_by_asc(Column::UnusedSince).limit(ROWS_PER_STATEMENT as u64)
}
