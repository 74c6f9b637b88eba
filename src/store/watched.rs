//! What event streams tell of templates. It takes two queries for hundreds of them.

use std::collections::HashMap;

use sea_orm::{ColumnTrait, FromQueryResult, QueryFilter, QuerySelect};

use super::connection::padded;
use super::entities::template::Column;
use super::write_guard::GuardRow;
use super::{Person, Result, Store};
use crate::model::{CollectionName, Hold, Revision, TemplateId, WriteGuard};

const TEMPLATES_PER_STATEMENT: usize = 256;

#[derive(PartialEq)]
pub struct Watched {
    pub revision: Revision,
    pub collection: CollectionName,
    pub hold: Option<Hold>,
    pub live_revision: Option<Revision>,
    pub people: Vec<Person>,
}

#[derive(FromQueryResult)]
struct WatchedRow {
    #[sea_orm(nested)]
    guard: GuardRow,
    collection: CollectionName,
    live_revision: Option<Revision>,
}

impl Store {
    /// Leaves out those that are in the trash, or gone.
    pub async fn watched(&self, ids: &[TemplateId]) -> Result<HashMap<TemplateId, Watched>> {
        let mut all = HashMap::with_capacity(ids.len());
        for ids in ids.chunks(TEMPLATES_PER_STATEMENT) {
            let query = self
                .reader
                .select_guards()
                .column(Column::Collection)
                .expr_as(self.reader.live_revision_of_template(), "live_revision")
                .filter(Column::Id.is_in(padded(ids)))
                .filter(Column::TrashedAt.is_null());
            let rows: Vec<WatchedRow> = query.into_model().all(&self.reader).await?;
            self.sightings.note_newest(rows.iter().map(|row| row.guard.sighting()));
            let mut people = self.people(ids).await?;
            for WatchedRow { guard, collection, live_revision } in rows {
                let WriteGuard { id, revision, hold, .. } = guard.into();
                let hold = hold.map(|granted| granted.hold);
                let people = people.remove(&id).unwrap_or_default();
                all.insert(id, Watched { revision, collection, hold, live_revision, people });
            }
        }
        Ok(all)
    }
}
