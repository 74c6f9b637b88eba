//! The pictures that rooms have uploaded.

use std::collections::HashMap;

use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QuerySelect};

use super::connection::padded;
use super::entities::room_picture::{Column, Entity};
use super::takedowns::is_taken_down;
use super::{Connection, Result, Store, Transaction};
use crate::model::{PictureId, RoomKey, RoomPicture, Sha256};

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
}

impl Store {
    pub async fn pictures_of(&self, rooms: &[RoomKey]) -> Result<PicturesByRoom> {
        self.reader.pictures_of(rooms).await
    }
}

impl Transaction {
    pub async fn erase_pictures(&self, room: RoomKey) -> Result<()> {
        Ok(Entity::delete_many().filter(Column::Room.eq(room)).exec(self).await.map(drop)?)
    }
}
