//! The last few changes to a config, so that a patch on a stale base needs no look at history.

use std::collections::VecDeque;

use crate::merge::{Change, Pointer};
use crate::model::{Actor, Revision, Timestamp};

/// About a hundred changes to single fields.
const MAX_BYTES: usize = 16 << 10;

#[derive(Clone)]
pub struct Signature {
    pub revision: Revision,
    pub author: Actor,
    pub at: Timestamp,
}

#[derive(Clone)]
struct Entry {
    signature: Signature,
    /// Takes the change back.
    undo: Change,
}

#[derive(Clone, Default)]
pub struct Recent {
    entries: VecDeque<Entry>,
    bytes: usize,
    /// The last revision of which a change has been dropped.
    forgotten: Revision,
}

impl Entry {
    fn bytes(&self) -> usize {
        let Change { path, after, .. } = &self.undo;
        size_of::<Self>() + path.as_str().len() + after.as_ref().map_or(0, |it| it.as_str().len())
    }
}

impl Recent {
    /// Revisions must be noted in order.
    pub fn note(&mut self, signature: &Signature, changes: Vec<Change>) {
        for Change { path, before, after } in changes {
            // A removed key could not be put back in its place.
            if after.is_none() {
                return self.forget(signature.revision);
            }
            let undo = Change { path, before: None, after: before };
            self.push(Entry { signature: signature.clone(), undo });
        }
    }

    pub fn append(&mut self, later: Self) {
        if later.forgotten > 0 {
            *self = later;
        } else {
            later.entries.into_iter().for_each(|entry| self.push(entry));
        }
    }

    fn push(&mut self, entry: Entry) {
        self.bytes += entry.bytes();
        while self.bytes > MAX_BYTES {
            let Some(oldest) = self.entries.pop_front() else {
                return self.forget(entry.signature.revision);
            };
            self.bytes -= oldest.bytes();
            self.forgotten = oldest.signature.revision;
        }
        self.entries.push_back(entry);
    }

    fn forget(&mut self, revision: Revision) {
        *self = Self { forgotten: revision, ..Self::default() };
    }

    /// What takes `places` back to `base`, in order. A value that was replaced around one of them
    /// is added to `places`. `None` if some change since then is forgotten.
    pub fn undoing(&self, base: Revision, places: &mut Vec<Pointer>) -> Option<Vec<&Change>> {
        if self.forgotten > base {
            return None;
        }
        let since = self.entries.iter().rev().take_while(|it| it.signature.revision > base);
        let bears_on_them = |undo: &&Change| {
            if places.iter().any(|place| undo.path.is_within(place.as_str())) {
                return true;
            }
            let is_around = places.iter().any(|place| place.is_within(undo.path.as_str()));
            places.extend(is_around.then(|| undo.path.clone()));
            is_around
        };
        Some(since.map(|entry| &entry.undo).filter(bears_on_them).collect())
    }

    pub fn signature(&self, revision: Revision) -> Option<&Signature> {
        self.entries.iter().map(|entry| &entry.signature).rfind(|it| it.revision == revision)
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
