//! What a node remembers of a template between groups of edits. The commit's guard checks it.

use crate::merge::Pointer;
use crate::model::{Result, Revision, TemplateId};
use crate::store::{Order, Store, StoredHead};
use crate::templates::change_index::ChangeIndex;

const MAX_INDEX_BYTES: usize = 1 << 20;
/// Further behind than this, starting the index again is cheaper than reading what was missed.
const MAX_CATCH_UP: Revision = 8192;
/// After another node has written, this many groups read the head first instead of trusting it.
const WARY_GROUPS: u8 = 8;

pub(super) struct Head {
    pub stored: StoredHead,
    /// Every change after `indexed_after`.
    touched: ChangeIndex,
    indexed_after: Revision,
    wary_for: u8,
}

impl Head {
    pub fn new(stored: StoredHead) -> Self {
        Self {
            indexed_after: stored.guard.revision,
            stored,
            touched: ChangeIndex::default(),
            wary_for: 0,
        }
    }

    /// Reads the head, and keeps `known`'s index by reading what others have written since.
    pub async fn load(store: &Store, id: TemplateId, known: Option<Self>) -> Result<Self> {
        let stored = store.head(id).await?;
        let current = stored.guard.revision;
        let Some(mut head) =
            known.filter(|known| (0..=MAX_CATCH_UP).contains(&(current - known.revision())))
        else {
            return Ok(Self::new(stored));
        };
        head.wary_for =
            if current > head.revision() { WARY_GROUPS } else { head.wary_for.saturating_sub(1) };
        let mut missed = ChangeIndex::default();
        let mut read = head.revision();
        while read < current {
            let entries = store.revisions(id, read + 1..=current, Order::OldestFirst, 1024).await?;
            if entries.is_empty() || missed.bytes() > MAX_INDEX_BYTES {
                return Ok(Self::new(stored));
            }
            for entry in entries {
                entry
                    .parse_changes()?
                    .iter()
                    .for_each(|change| missed.note(&change.path, entry.revision));
                read = entry.revision;
            }
        }
        head.advance(stored, &missed);
        Ok(head)
    }

    pub fn advance(&mut self, stored: StoredHead, touched: &ChangeIndex) {
        self.stored = stored;
        self.touched.absorb(touched);
        if self.touched.bytes() > MAX_INDEX_BYTES {
            (self.touched, self.indexed_after) = (ChangeIndex::default(), self.revision());
        }
    }

    pub fn revision(&self) -> Revision {
        self.stored.guard.revision
    }

    /// False also when the index does not reach back to `base`.
    pub fn untouched_since(&self, base: Revision, path: &Pointer) -> bool {
        base >= self.indexed_after && self.touched.last_change(path) <= base
    }

    /// Whether planning on this without reading it again is likely to pass the guard.
    pub fn is_likely_current(&self) -> bool {
        self.wary_for == 0 && self.stored.guard.hold.is_none() && !self.stored.guard.trashed
    }

    pub fn bytes(&self) -> usize {
        self.stored.config.as_str().len() + self.touched.bytes()
    }
}
