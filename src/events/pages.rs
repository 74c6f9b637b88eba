//! Revisions as events, a page at a time. Streams that are at the same place share one read.

use std::collections::BTreeSet;
use std::sync::Arc;

use bytes::Bytes;

use super::error::Result;
use super::frame;
use super::view::Head;
use super::watcher::POLL;
use crate::cache::{OnceCache, SizedCache};
use crate::model::{Revision, RevisionEntry, TemplateId};
use crate::shares::{Shares, Who};
use crate::store::{self, Order, Store};

const REVISIONS_PER_PAGE: u64 = 256;
const CACHE_BYTES: usize = 6 << 20;
/// A page may be several megabytes.
const READS_AT_ONCE: usize = 3;

#[derive(Clone)]
pub(super) struct Page {
    pub frames: Bytes,
    /// The next page starts after this.
    pub last: Revision,
    /// The templates that it names as a parent.
    pub parents: Arc<BTreeSet<TemplateId>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Parents {
    Shown,
    Hidden,
}

pub(super) struct Pages {
    store: Store,
    recent: OnceCache<(TemplateId, Revision, Head, Parents), Page>,
    /// Outlasts the pages, so that a stream can wait for room without reading one.
    sizes: SizedCache<(TemplateId, Revision), usize>,
    reads: Shares,
}

impl Pages {
    pub fn new(store: Store, streams: usize) -> Self {
        let reads = Shares::new("reads for event streams", READS_AT_ONCE, streams);
        Self { store, recent: OnceCache::new(CACHE_BYTES), sizes: SizedCache::new(1 << 20), reads }
    }

    /// How large the page after `sent` was when it was last read. It may have grown.
    pub fn last_size(&self, id: TemplateId, sent: Revision) -> Option<usize> {
        self.sizes.get(&(id, sent))
    }

    pub async fn after(
        &self,
        id: TemplateId,
        sent: Revision,
        (head, parents): (Head, Parents),
        who: &Who,
    ) -> Result<Page> {
        let read = || async {
            let _turn = self.reads.take(who, 1, POLL).await?;
            let unsent = sent + 1..=head.revision;
            let mut entries =
                self.store.revisions(id, unsent, Order::OldestFirst, REVISIONS_PER_PAGE).await?;
            let last = entries.last().map_or(head.revision, |entry| entry.revision);
            if parents == Parents::Hidden {
                entries.iter_mut().for_each(RevisionEntry::hide_parent);
            }
            let parents = entries.iter().filter_map(|entry| Some(entry.details.parent?.id));
            let parents = Arc::new(parents.collect());
            let frames = frame::revisions(entries).map_err(store::Error::from)?;
            let bytes = frames.len();
            self.sizes.put((id, sent), bytes, 0);
            Ok((Page { frames, last, parents }, bytes))
        };
        self.recent.get(&(id, sent, head, parents), read).await
    }
}
