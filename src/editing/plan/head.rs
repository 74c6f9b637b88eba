//! What a node remembers of a template between groups of edits. The commit's guard checks it.

use super::{ChangeIndex, Checked, Recent, Signature};
use crate::merge::Change;
use crate::model::Revision;
use crate::store::StoredHead;

/// After another node has written, this many groups read the head first instead of trusting it.
const WARY_GROUPS: u8 = 8;

/// What some revisions have changed in a config.
#[derive(Clone, Default)]
pub struct Changes {
    pub(super) index: ChangeIndex,
    pub(super) recent: Recent,
}

impl Changes {
    /// Revisions must be noted in order.
    pub fn note(&mut self, signature: &Signature, changes: Vec<Change>) {
        changes.iter().for_each(|change| self.index.note(&change.path, signature.revision));
        self.recent.note(signature, changes);
    }

    pub fn bytes(&self) -> usize {
        self.index.bytes() + self.recent.bytes()
    }
}

#[derive(Clone)]
pub struct Head {
    pub stored: StoredHead,
    /// Of `stored.config`.
    pub(super) checked: Option<Checked>,
    /// Every change after `indexed_after`. The numbers from there on have no gap.
    pub(super) changes: Changes,
    indexed_after: Revision,
    wary_for: u8,
}

impl Head {
    pub const MAX_INDEX_BYTES: usize = 1 << 20;

    pub fn new(stored: StoredHead) -> Self {
        Self {
            indexed_after: stored.guard.revision,
            stored,
            checked: None,
            changes: Changes::default(),
            wary_for: 0,
        }
    }

    /// Moves on to `stored`, which `changes` have led to.
    pub fn advance(&mut self, stored: StoredHead, checked: Option<Checked>, changes: Changes) {
        let has_jumped =
            self.revision() < stored.guard.era.floor && stored.guard.revision > self.revision();
        (self.stored, self.checked) = (stored, checked);
        self.changes.index.absorb(&changes.index);
        self.changes.recent.append(changes.recent);
        if has_jumped || self.changes.bytes() > Self::MAX_INDEX_BYTES {
            (self.changes, self.indexed_after) = (Changes::default(), self.revision());
        }
    }

    /// As [`Self::advance`], for a head that was read, and so for changes that others made.
    pub fn catch_up(&mut self, stored: StoredHead, changes: Changes) {
        self.wary_for = match stored.guard.revision > self.revision() {
            true => WARY_GROUPS,
            false => self.wary_for.saturating_sub(1),
        };
        let is_same = stored.config.as_str() == self.stored.config.as_str();
        let checked = self.checked.take().filter(|_| is_same);
        self.advance(stored, checked, changes);
    }

    pub fn revision(&self) -> Revision {
        self.stored.guard.revision
    }

    /// Whether the index reaches back to `revision`, which then surely exists.
    pub fn remembers(&self, revision: Revision) -> bool {
        (self.indexed_after..=self.revision()).contains(&revision)
    }

    /// Whether planning on this without reading it again is likely to pass the guard.
    pub fn is_likely_current(&self) -> bool {
        self.wary_for == 0 && self.stored.guard.hold.is_none() && !self.stored.guard.trashed
    }

    pub fn bytes(&self) -> usize {
        let own = self.stored.lineage.as_ref().map_or(0, |lineage| lineage.own.bytes());
        let checked = self.checked.as_ref().map_or(0, Checked::bytes);
        self.stored.config.as_str().len() + self.changes.bytes() + own + checked
    }
}
