//! Rooms' rows. Whoever changes one has locked it first, in the same transaction.

use std::collections::{BTreeMap, HashMap};

use sea_orm::sea_query::LockType;
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, IntoActiveModel, Iterable, QueryFilter, QueryOrder,
    QuerySelect,
};

use super::connection::padded;
use super::entities::room::{ActiveModel, Column, Entity};
use super::entities::{room_count, room_secret};
use super::error::is_duplicate;
use super::rows::replacing;
use super::sightings::{Sighted, Sighting};
use super::{Connection, Error, Recorded, Result, Store, Transaction};
use crate::model::{Revision, RoomKey, Salt, Sha256, TemplateId, Timestamp};

pub use super::entities::room::Model as RoomRow;

impl RoomRow {
    /// A room that was never written.
    pub fn blank(key: RoomKey) -> Self {
        Self {
            key,
            revision: 0,
            salt: Salt::default(),
            theme: None,
            has_pictures: false,
            changed_at: Timestamp(0),
            changed_by: None,
            id: None,
            overrides: "{}".to_owned(),
            history: String::new(),
        }
    }

    pub fn sighting(&self) -> Sighting {
        Sighting { of: Sighted::Room(self.key), revision: self.revision, at: self.changed_at }
    }
}

/// What a locked room becomes.
pub struct RoomWrite {
    pub row: RoomRow,
    /// Whether it had no row when it was locked.
    pub is_new: bool,
    pub theme_before: Option<TemplateId>,
}

impl<C: ConnectionTrait + Send> Connection<C> {
    pub(super) async fn room_secret(&self) -> Result<Option<Sha256>> {
        Ok(room_secret::Entity::find().one(self).await?.map(|row| row.secret))
    }
}

impl Store {
    pub async fn room_secret(&self) -> Result<Sha256> {
        let secret = self.reader.room_secret().await?;
        secret.ok_or_else(|| Error::Fault("the room_secret table is empty".into()))
    }

    /// With its history.
    pub async fn room(&self, key: RoomKey) -> Result<RoomRow> {
        let row = Entity::find_by_id(key).one(&self.reader).await?;
        self.sightings.note_newest(row.iter().map(RoomRow::sighting));
        Ok(row.unwrap_or_else(|| RoomRow::blank(key)))
    }

    pub async fn rooms_with_theme(&self, theme: TemplateId) -> Result<i64> {
        let count = room_count::Entity::find_by_id(theme).one(&self.reader).await?;
        Ok(count.map_or(0, |count| count.rooms))
    }

    pub(super) async fn room_revisions(
        &self,
        keys: Vec<RoomKey>,
    ) -> Result<HashMap<RoomKey, Revision>> {
        if keys.is_empty() {
            return Ok(HashMap::new());
        }
        let query = Entity::find().select_only().columns([Column::Key, Column::Revision]);
        let query = query.filter(Column::Key.is_in(padded(&keys))).into_tuple();
        Ok(query.all(&self.reader).await?.into_iter().collect())
    }

    /// Writes the rooms and the keys' records, and commits. Returns false, with nothing written,
    /// if another transaction has meanwhile made one of the new rooms or taken one of the keys.
    pub async fn commit_rooms(
        &self,
        transaction: Transaction,
        mut writes: Vec<RoomWrite>,
        keys: Vec<Recorded>,
    ) -> Result<bool> {
        // In one order, so that two transactions that make the same rooms do not wait for each other.
        writes.sort_by_key(|write| write.row.key);
        let gains = gains_of_themes(&writes);
        let sighting = writes.last().map(|write| write.row.sighting());
        let (mut new, mut old) = (Vec::new(), Vec::new());
        for RoomWrite { row, is_new, .. } in writes {
            if is_new { new.push(row) } else { old.push(row) }
        }
        match transaction.insert_all::<ActiveModel>(new).await {
            Err(error) if is_duplicate(&error) => return Ok(false),
            inserted => inserted?,
        }
        let others = Column::iter().filter(|column| !matches!(column, Column::Key));
        transaction.insert_rows::<ActiveModel>(old, &replacing(Column::Key, others)).await?;
        match transaction.record(keys).await {
            Err(Error::KeyTaken) => return Ok(false),
            recorded => recorded?,
        }
        transaction.count_rooms(gains).await?;
        transaction.commit().await?;
        self.sightings.note_newest(sighting);
        Ok(true)
    }
}

fn gains_of_themes(writes: &[RoomWrite]) -> Vec<room_count::Model> {
    let mut gains = BTreeMap::new();
    for write in writes {
        for (theme, gain) in [(write.theme_before, -1), (write.row.theme, 1)] {
            theme.into_iter().for_each(|theme| *gains.entry(theme).or_default() += gain);
        }
    }
    let changed = gains.into_iter().filter(|(_, gain)| *gain != 0);
    changed.map(|(theme, rooms)| room_count::Model { theme, rooms }).collect()
}

impl Transaction {
    /// Gives the deployment this secret, in place of any other.
    pub(super) async fn set_room_secret(&self, secret: Sha256) -> Result<()> {
        room_secret::Entity::delete_many().exec(self).await?;
        let row = room_secret::Model { secret }.into_active_model();
        Ok(room_secret::Entity::insert(row).exec_without_returning(self).await.map(drop)?)
    }

    /// Those that have a row. They are locked in order, so no two transactions wait for each other.
    pub async fn lock_rooms(&self, keys: &[RoomKey]) -> Result<Vec<RoomRow>> {
        let rooms = Entity::find().filter(Column::Key.is_in(padded(keys)));
        Ok(rooms.order_by_asc(Column::Key).lock(LockType::NoKeyUpdate).all(self).await?)
    }

    /// Gives the room a row first, if it has none.
    pub async fn lock_room(&self, key: RoomKey) -> Result<RoomRow> {
        self.insert_missing::<ActiveModel>(vec![RoomRow::blank(key)]).await?;
        self.lock_rooms(&[key]).await?.pop().ok_or(Error::Unreachable)
    }

    async fn count_rooms(&self, gains: Vec<room_count::Model>) -> Result<()> {
        let add = "ON CONFLICT (theme) DO UPDATE SET rooms = room_counts.rooms + excluded.rooms";
        Ok(self.insert_rows::<room_count::ActiveModel>(gains, add).await?)
    }
}
