//! Finds revisions that the database no longer has, and moves new numbers past them.

use sea_orm::{
    ColumnTrait, Condition, ConnectionTrait, EntityTrait, QueryFilter, QuerySelect, Set,
};

use super::entities::{deployment, revision};
use super::sightings::{Sighted, Sighting, Sightings};
use super::{Connection, Error, Result, Store, Transaction};
use crate::model::{Era, Revision, Stamp, TemplateId, Timestamp};

/// The floor counts microseconds from 2026. No template gains a revision in each, so the clock is
/// ahead of every number that was ever given out; and it stays below 2^53, as JavaScript needs.
const START_OF_2026: Timestamp = Timestamp(1_767_225_600_000);

type Stamped = (TemplateId, Revision, Stamp);

impl<C: ConnectionTrait + Send> Connection<C> {
    /// With the deployment's floor, which not every template is subject to.
    pub async fn era(&self) -> Result<Era> {
        let query = deployment::Entity::find()
            .select_only()
            .column(deployment::Column::RevisionFloor)
            .expr(self.server_identity());
        let row = query.into_tuple().one(self).await?;
        row.map(|(floor, server)| Era { floor, server }).ok_or(Error::Unreachable)
    }
}

impl Store {
    pub fn sightings(&self) -> &Sightings {
        &self.sightings
    }

    pub async fn era(&self) -> Result<Era> {
        self.reader.era().await
    }

    /// Those of `seen` that the database does not have, though nobody has purged their template.
    pub async fn missing(&self, mut seen: Vec<Sighting>) -> Result<Vec<Sighting>> {
        let (mut revisions, mut rooms) = (Vec::new(), Vec::new());
        for Sighting { of, revision, .. } in &seen {
            match *of {
                Sighted::Template(id, stamp) => revisions.push((id, *revision, stamp)),
                Sighted::Room(key) => rooms.push(key),
            }
        }
        let lost = self.lost_revisions(revisions).await?;
        let rooms = self.room_revisions(rooms).await?;
        seen.retain(|&Sighting { of, revision, .. }| match of {
            Sighted::Template(id, stamp) => lost.contains(&(id, revision, stamp)),
            Sighted::Room(key) => rooms.get(&key).is_none_or(|now| *now < revision),
        });
        Ok(seen)
    }

    async fn lost_revisions(&self, mut seen: Vec<Stamped>) -> Result<Vec<Stamped>> {
        use revision::Column;
        let is = |&(template, revision, _): &Stamped| {
            Condition::all().add(Column::Template.eq(template)).add(Column::Revision.eq(revision))
        };
        let found: Vec<Stamped> = revision::Entity::find()
            .select_only()
            .columns([Column::Template, Column::Revision, Column::Stamp])
            .filter(seen.iter().map(is).fold(Condition::any(), Condition::add))
            .into_tuple()
            .all(&self.reader)
            .await?;
        seen.retain(|one| !found.contains(one));
        if !seen.is_empty() {
            let templates = Vec::from_iter(seen.iter().map(|(template, ..)| *template));
            let purged = self.reader.purged(&templates).await?;
            seen.retain(|(template, ..)| !purged.contains(template));
        }
        Ok(seen)
    }

    /// Makes each template's and room's next number jump past any that can have been given out. Returns it.
    pub async fn skip_numbers(&self) -> Result<Revision> {
        let transaction = self.begin_out_of_turn().await?;
        let floor = transaction.raise_floor().await?;
        transaction.commit().await.map(|()| floor)
    }
}

impl Transaction {
    pub(super) async fn raise_floor(&self) -> Result<Revision> {
        let before = self.lock_deployment().await?.revision_floor;
        let by_the_clock = self.now().await?.since(START_OF_2026).as_micros() as Revision;
        let floor = by_the_clock.max(before + 1);
        self.set_floor(floor).await.map(|()| floor)
    }

    pub(super) async fn floor(&self) -> Result<Revision> {
        let row = deployment::Entity::find().one(self).await?;
        Ok(row.map_or(0, |row| row.revision_floor))
    }

    pub(super) async fn set_floor(&self, floor: Revision) -> Result<()> {
        let raised = deployment::ActiveModel { revision_floor: Set(floor), ..Default::default() };
        Ok(deployment::Entity::update_many().set(raised).exec(self).await.map(drop)?)
    }
}
