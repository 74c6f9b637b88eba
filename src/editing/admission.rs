//! Bounds the memory of the edits on this node: those that wait, and those being decided.

use bytesize::ByteSize;
use prometheus_client::metrics::gauge::Gauge;

use crate::memory::{Room, Sizes};
use crate::model::Actor;
use crate::shares::{Full, Share, Shares, Who};

/// The configs that waiting edits are based on.
const PASTS: Sizes = Sizes { free: 8 << 10, medium: 256 << 10, lane: 4 << 20 };
/// Heads, and what groups make of them, from their reading until their commit.
const GROUPS: Sizes = Sizes { free: 128 << 10, medium: 1 << 20, lane: 12 << 20 };
/// The same for edits to several templates, apart so that they hold up no others.
const MULTI_TEMPLATE: Sizes = Sizes { free: 128 << 10, medium: 1 << 20, lane: 8 << 20 };

/// Of an edit's own bookkeeping, and of each file that it names.
const BYTES_PER_EDIT: usize = 1024;
const BYTES_PER_FILE: usize = 256;

pub struct Admission {
    waiting: Shares,
    depth: Gauge,
    pub pasts: Room,
    pub groups: Room,
    pub multi_template: Room,
}

pub struct Admitted<'a> {
    depth: &'a Gauge,
    _share: Share,
}

impl Admission {
    pub fn new(size: ByteSize, depth: Gauge) -> Self {
        let capacity = usize::try_from(size.as_u64()).unwrap_or(usize::MAX);
        let waiting =
            Shares::new(format!("{size} of waiting edits (edit_queue_size)"), capacity, 0);
        let [pasts, groups, multi_template] = [PASTS, GROUPS, MULTI_TEMPLATE].map(Room::new);
        Self { waiting, depth, pasts, groups, multi_template }
    }

    /// Refuses at once if there is no room. One edit alone always fits.
    pub fn admit(
        &self,
        author: &Actor,
        text_bytes: usize,
        files: usize,
    ) -> Result<Admitted<'_>, Full> {
        let bytes = BYTES_PER_EDIT + text_bytes + files * BYTES_PER_FILE;
        let share = self.waiting.try_take(&Who::Caller(author.id.unwrap_or_default()), bytes)?;
        self.depth.inc();
        Ok(Admitted { depth: &self.depth, _share: share })
    }
}

impl Drop for Admitted<'_> {
    fn drop(&mut self) {
        self.depth.dec();
    }
}
