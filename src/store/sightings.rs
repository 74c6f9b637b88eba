//! The newest revisions that this process has read or written.
//!
//! A database that goes back in time loses its newest commits first, so a few are enough to tell.

use parking_lot::Mutex;

use crate::model::{Revision, RoomKey, Stamp, TemplateId, Timestamp};

/// More than one, since nodes' clocks order them only roughly.
const KEPT: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sighted {
    Template(TemplateId, Stamp),
    /// It keeps no old revision whole, so it is enough that its number is no lower.
    Room(RoomKey),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    pub of: Sighted,
    pub revision: Revision,
    pub at: Timestamp,
}

#[derive(Default)]
pub struct Sightings(Mutex<Vec<Sighting>>);

impl Sightings {
    pub fn note(&self, new: Sighting) {
        let mut kept = self.0.lock();
        let is_same = |old: &Sighting| match (old.of, new.of) {
            (Sighted::Template(old, _), Sighted::Template(new, _)) => old == new,
            (old, new) => old == new,
        };
        if let Some(same) = kept.iter_mut().find(|old| is_same(old)) {
            if new.revision > same.revision {
                *same = new;
            }
        } else if kept.len() < KEPT {
            kept.push(new);
        } else if let Some(oldest) =
            kept.iter_mut().filter(|old| old.at <= new.at).min_by_key(|old| old.at)
        {
            *oldest = new;
        }
    }

    pub fn note_newest(&self, seen: impl IntoIterator<Item = Sighting>) {
        if let Some(newest) = seen.into_iter().max_by_key(|sighting| sighting.at) {
            self.note(newest);
        }
    }

    pub fn all(&self) -> Vec<Sighting> {
        self.0.lock().clone()
    }

    pub fn forget(&self, lost: &[Sighting]) {
        self.0.lock().retain(|sighting| !lost.contains(sighting));
    }
}
