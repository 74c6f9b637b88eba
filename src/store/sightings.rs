//! The newest revisions that this process has read or written.
//!
//! A database that goes back in time loses its newest commits first, so a few are enough to tell.

use parking_lot::Mutex;

use crate::model::{Revision, Stamp, TemplateId, Timestamp};

/// More than one, since nodes' clocks order them only roughly.
const KEPT: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    pub template: TemplateId,
    pub revision: Revision,
    pub stamp: Stamp,
    pub at: Timestamp,
}

#[derive(Default)]
pub struct Sightings(Mutex<Vec<Sighting>>);

impl Sightings {
    pub fn note(&self, new: Sighting) {
        let mut kept = self.0.lock();
        if let Some(same) = kept.iter_mut().find(|old| old.template == new.template) {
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

    pub fn all(&self) -> Vec<Sighting> {
        self.0.lock().clone()
    }

    pub fn forget(&self, lost: &[Sighting]) {
        self.0.lock().retain(|sighting| !lost.contains(sighting));
    }
}
