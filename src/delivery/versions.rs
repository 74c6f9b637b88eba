//! Finds which revision an address serves, and asks the database at most once a second for each.

use std::sync::Arc;
use std::time::Instant;

use super::error::{Error, Result};
use super::served::Served;
use crate::cache::{FreshCache, OnceCache};
use crate::model::{PreviewKey, Revision, TemplateId, Term, Version};
use crate::store::{SharedReads, Stamps, Store};

const VERSION_BYTES: usize = 2 << 20;

/// How an app names a theme.
#[derive(Clone, Copy)]
pub enum Address {
    Live(TemplateId),
    /// One that has been live, and was not withdrawn.
    Released(TemplateId, Revision),
    Preview(PreviewKey),
}

#[derive(Clone)]
pub struct Versions {
    store: Store,
    terms: SharedReads<TemplateId, (Term, Stamps)>,
    live: Arc<FreshCache<TemplateId, Option<Served>>>,
    released: Arc<FreshCache<(TemplateId, Revision), Option<Version>>>,
    previews: Arc<FreshCache<PreviewKey, Option<Served>>>,
    known: Arc<OnceCache<(TemplateId, Revision, Stamps), Version>>,
}

impl Versions {
    pub(super) fn new(store: Store) -> Self {
        let (live, released, previews) = Default::default();
        let known = Arc::new(OnceCache::new(VERSION_BYTES));
        let terms = SharedReads::start(&store, |store, ids| Box::pin(store.live_terms(ids)));
        Self { terms, store, live, released, previews, known }
    }

    pub(super) fn forget(&self, ids: &[TemplateId]) {
        ids.iter().for_each(|id| self.live.forget(id));
        self.released.clear();
        self.forget_previews();
    }

    /// Makes a revocation show at once on this node.
    pub fn forget_previews(&self) {
        self.previews.clear();
    }

    pub async fn at(&self, address: Address) -> Result<Version> {
        match address {
            Address::Live(id) => Ok(self.live(id).await?.ok_or(Error::NotPublished)?.version),
            Address::Released(id, revision) => {
                self.released(id, revision).await?.ok_or(Error::NotReleased(revision))
            }
            Address::Preview(key) => {
                let working = self.preview(key).await?.filter(|served| !served.has_ended());
                Ok(working.ok_or(Error::NoPreview)?.version)
            }
        }
    }

    /// Of any revision, for those who are signed in.
    pub async fn of(&self, id: TemplateId, revision: Revision) -> Result<Version> {
        let stamps = self.store.version_stamps(id, revision).await?.ok_or(Error::NoRevision)?;
        self.stamped(id, revision, stamps).await
    }

    async fn stamped(&self, id: TemplateId, revision: Revision, stamps: Stamps) -> Result<Version> {
        let look_up =
            || async { Ok((self.store.version(id, revision).await?.ok_or(Error::NoRevision)?, 0)) };
        self.known.get(&(id, revision, stamps), look_up).await
    }

    pub(super) async fn live(&self, id: TemplateId) -> Result<Option<Served>> {
        let look_up = || async {
            let asked = Instant::now();
            let Some((term, stamps)) = self.terms.read(id).await? else { return Ok(None) };
            Ok(Some(Served::new(self.stamped(id, term.revision, stamps).await?, term, asked)))
        };
        self.live.get(&id, look_up).await
    }

    async fn preview(&self, key: PreviewKey) -> Result<Option<Served>> {
        let look_up = || async {
            let asked = Instant::now();
            let Some((id, term)) = self.store.previewed(key).await? else { return Ok(None) };
            Ok(Some(Served::new(self.of(id, term.revision).await?, term, asked)))
        };
        self.previews.get(&key, look_up).await
    }

    async fn released(&self, id: TemplateId, revision: Revision) -> Result<Option<Version>> {
        let look_up = || async {
            match self.store.has_been_live(id, revision).await? {
                true => self.of(id, revision).await.map(Some),
                false => Ok(None),
            }
        };
        self.released.get(&(id, revision), look_up).await
    }
}
