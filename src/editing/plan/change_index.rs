//! An index from places in a config to the revision that last changed them.
//!
//! It answers "has anything here changed since my base?" in time that depends only on the depth
//! of the path, however many revisions lie between.

use std::collections::HashMap;

use crate::merge::Pointer;
use crate::model::Revision;

#[derive(Clone, Copy, Default)]
struct Marks {
    /// The value here was replaced as a whole.
    here: Revision,
    /// Something inside it was.
    inside: Revision,
}

#[derive(Clone, Default)]
pub struct ChangeIndex {
    marks: HashMap<Box<str>, Marks>,
    bytes: usize,
}

impl ChangeIndex {
    pub fn note(&mut self, path: &Pointer, revision: Revision) {
        self.mark(path.as_str(), Marks { here: revision, inside: 0 });
        for outer in path.ancestors() {
            self.mark(outer, Marks { here: 0, inside: revision });
        }
    }

    pub fn absorb(&mut self, other: &Self) {
        other.marks.iter().for_each(|(path, marks)| self.mark(path, *marks));
    }

    fn mark(&mut self, path: &str, new: Marks) {
        if let Some(marks) = self.marks.get_mut(path) {
            *marks = Marks { here: marks.here.max(new.here), inside: marks.inside.max(new.inside) };
        } else {
            self.bytes += path.len() + size_of::<(Box<str>, Marks)>();
            self.marks.insert(path.into(), new);
        }
    }

    /// The last noted revision that changed something at, inside or around `path`, or else 0.
    pub fn last_change(&self, path: &Pointer) -> Revision {
        let marks = |path: &str| self.marks.get(path).copied().unwrap_or_default();
        let Marks { here, inside } = marks(path.as_str());
        path.ancestors().map(|outer| marks(outer).here).fold(here.max(inside), Revision::max)
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
