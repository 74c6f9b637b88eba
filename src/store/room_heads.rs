//! Reads rooms as they are now, without their history and with no lock.

use std::fmt;
use std::str::FromStr;

use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{
    ColumnTrait, EntityTrait, FromQueryResult, QueryFilter, QueryOrder, QuerySelect, QueryTrait,
    Select,
};

use super::connection::padded;
use super::entities::room::{Column, Entity};
use super::sightings::{Sighted, Sighting};
use super::{Result, Store};
use crate::model::{Page, Revision, RoomKey, Salt, TemplateId, Timestamp, Window};

#[derive(Clone, FromQueryResult)]
pub struct RoomHead {
    pub key: RoomKey,
    pub revision: Revision,
    pub salt: Salt,
    pub theme: Option<TemplateId>,
    pub has_pictures: bool,
    pub changed_at: Timestamp,
    pub overrides: String,
}

impl RoomHead {
    fn sighting(&self) -> Sighting {
        Sighting { of: Sighted::Room(self.key), revision: self.revision, at: self.changed_at }
    }
}

#[derive(FromQueryResult)]
pub struct ListedRoom {
    #[sea_orm(nested)]
    pub head: RoomHead,
    pub id: String,
    pub changed_by: String,
}

/// A room must match all that are given.
pub struct RoomFilter {
    pub room: Option<RoomKey>,
    pub theme: Option<TemplateId>,
    pub with_pictures: bool,
}

pub struct RoomCursor(Timestamp, RoomKey);

impl fmt::Display for RoomCursor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}_{}", self.0.0, self.1.0)
    }
}

impl FromStr for RoomCursor {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (time, key) = text.split_once('_').ok_or(())?;
        Ok(Self(Timestamp(time.parse().map_err(drop)?), RoomKey(key.parse().map_err(drop)?)))
    }
}

fn heads() -> Select<Entity> {
    use Column::*;
    Entity::find().select_only().columns([
        Key,
        Revision,
        Salt,
        Theme,
        HasPictures,
        ChangedAt,
        Overrides,
    ])
}

impl Store {
    /// Those that have a row.
    pub async fn room_heads(&self, keys: &[RoomKey]) -> Result<Vec<RoomHead>> {
        let query = heads().filter(Column::Key.is_in(padded(keys)));
        let rooms: Vec<RoomHead> = query.into_model().all(&self.reader).await?;
        self.sightings.note_newest(rooms.iter().map(RoomHead::sighting));
        Ok(rooms)
    }

    /// Most recently changed first.
    pub async fn rooms(
        &self,
        RoomFilter { room, theme, with_pictures }: RoomFilter,
        Window { limit, cursor }: Window<RoomCursor>,
    ) -> Result<Page<ListedRoom>> {
        let order = Expr::tuple([Column::ChangedAt.into_expr(), Column::Key.into_expr()]);
        let older = |RoomCursor(at, key)| order.lt(Expr::tuple([Expr::val(at), Expr::val(key)]));
        let rooms = heads()
            .columns([Column::Id, Column::ChangedBy])
            .filter(Column::Id.is_not_null())
            .apply_if(room.map(|key| Column::Key.eq(key)), QueryFilter::filter)
            .apply_if(theme.map(|theme| Column::Theme.eq(theme)), QueryFilter::filter)
            // Spelt as in the partial indexes, which are not used otherwise.
            .apply_if(with_pictures.then(|| Column::HasPictures.into_expr()), QueryFilter::filter)
            .apply_if(cursor.map(older), QueryFilter::filter)
            .order_by_desc(Column::ChangedAt)
            .order_by_desc(Column::Key);
        let rooms: Vec<ListedRoom> = rooms.limit(limit + 1).into_model().all(&self.reader).await?;
        self.sightings.note_newest(rooms.iter().map(|room| room.head.sighting()));
        Ok(Page::from_overfetch(rooms, limit, |it| RoomCursor(it.head.changed_at, it.head.key)))
    }
}
