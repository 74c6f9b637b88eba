//! Decides a group's edits in turn, each on what the ones before it made. It is pure.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::change::{Change, RoomChanged};
use super::edit::{RoomEdit, Target};
use super::error::Result;
use super::limited::Limited;
use super::plan::{Facts, Themes, plan};
use super::state::State;
use crate::memory::tree_cost;
use crate::model::{PictureId, Revision, RoomKey, Sha256, Timestamp};
use crate::store::{self, PicturesByRoom, Recorded, RoomRow, RoomWrite};

/// The themes that a group checks its edits against, and the rows that it writes. Other writers
/// wait meanwhile.
const BYTES_PER_GROUP: usize = 8 << 20;

/// What is kept under an idempotency key. It has none of a room's content, which can be erased.
#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub(super) room_revision: Revision,
}

/// What a group has read under its locks.
pub(super) struct Locked {
    pub rows: HashMap<RoomKey, RoomRow>,
    pub themes: Themes,
    pub limited: Limited,
    pub pictures: PicturesByRoom,
    pub taken_keys: HashSet<Sha256>,
    pub floor: Revision,
}

#[derive(Default)]
pub(super) struct Decided {
    pub verdicts: Vec<Result<State>>,
    pub writes: HashMap<RoomKey, RoomWrite>,
    pub keys: Vec<Recorded>,
    pub resets: Vec<Target>,
    /// One for each edit that made a revision.
    pub changes: Vec<RoomChanged>,
    /// The pictures that have left each room's overrides.
    pub released: Vec<(RoomKey, Vec<PictureId>)>,
}

pub(super) type Edits = [Arc<RoomEdit>];

impl Locked {
    /// The edits that this group takes on, and the memory that deciding any one of them takes.
    pub fn fitting<'a>(&self, edits: &'a Edits) -> (&'a Edits, usize) {
        let (mut total, mut most) = (0, 0);
        let fits = |edit: &&Arc<RoomEdit>| {
            let row = self.rows.get(&edit.target.key);
            let id = edit.theme.or_else(|| row?.theme);
            let theme = id.and_then(|id| self.themes.get(&id)?.as_ref().ok()?.as_ref());
            let trees =
                theme.map_or(0, |live| live.theme.tree_cost) + tree_cost(edit.patch.as_str());
            let cost = trees + row.map_or(0, |row| row.history.len());
            let fits = total == 0 || total + cost <= BYTES_PER_GROUP;
            if fits {
                (total, most) = (total + cost, most.max(cost));
            }
            fits
        };
        let count = edits.iter().take_while(fits).count();
        (&edits[..count], 2 * most)
    }

    pub fn decide(&self, edits: &Edits) -> Decided {
        let (mut decided, mut taken_keys) = (Decided::default(), self.taken_keys.clone());
        for edit in edits {
            let verdict = match edit.key {
                Some(key) if taken_keys.contains(&key.key) => Err(store::Error::KeyTaken.into()),
                _ => self.decide_one(edit, &mut decided),
            };
            taken_keys.extend(edit.key.filter(|_| verdict.is_ok()).map(|key| key.key));
            decided.verdicts.push(verdict);
        }
        decided
    }

    fn decide_one(&self, edit: &RoomEdit, decided: &mut Decided) -> Result<State> {
        let key = edit.target.key;
        let (stored, blank) = (self.rows.get(&key), RoomRow::blank(key));
        let row = decided.writes.get(&key).map(|write| &write.row).or(stored).unwrap_or(&blank);
        let was_reset = decided.resets.iter().any(|reset| reset.key == key);
        let pictures =
            self.pictures.get(&key).filter(|_| !was_reset).map_or(&[][..], Vec::as_slice);
        let facts = Facts {
            themes: &self.themes,
            limited: &self.limited,
            pictures,
            floor: self.floor,
            now: Timestamp::now(),
        };
        let next = plan(row, edit, &facts)?;
        let state = State::from(next.as_ref().unwrap_or(row));
        let released = next.as_ref().map(|next| released_pictures(row, next)).transpose()?;
        decided.released.extend(released.filter(|it| !it.is_empty()).map(|it| (key, it)));
        let outcome = Outcome { room_revision: state.revision };
        decided.keys.extend(edit.key.map(|key| Recorded::new(key, &outcome)).transpose()?);
        if let Some(row) = next {
            let (is_new, theme_before) = (stored.is_none(), stored.and_then(|row| row.theme));
            let change = if edit.is_reset { Change::Reset } else { Change::Edited };
            let (room, revision, theme) = (edit.target.id.clone(), row.revision, row.theme);
            decided.changes.push(RoomChanged { room, revision, theme, change });
            decided.writes.insert(key, RoomWrite { row, is_new, theme_before });
        }
        // Even if no override is left, since a host may be keeping a picture out of sight.
        if edit.is_reset && (stored.is_some() || decided.writes.contains_key(&key)) {
            decided.resets.push(edit.target.clone());
        }
        Ok(state)
    }
}

fn released_pictures(before: &RoomRow, after: &RoomRow) -> serde_json::Result<Vec<PictureId>> {
    if !before.has_pictures {
        return Ok(Vec::new());
    }
    let mut released = PictureId::named_in(&before.overrides)?;
    let kept = PictureId::named_in(&after.overrides)?;
    released.retain(|id| !kept.contains(id));
    Ok(released)
}
