//! Lets a caller at a template, or answers as if there were none.
//!
//! A global role needs no lookup. For a grant, a node remembers each template's collection until any
//! template moves, and asks at most once a second whether one has. A refusal never rests on memory.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::{Catalog, Error, Result, Template};
use crate::accounts::{Action, Refusal, Resource, authorize};
use crate::cache::{FreshCache, SizedCache};
use crate::model::{
    Caller, CollectionName, Revision, RevisionEntry, Stamp, TemplateId, TemplateRef,
    TemplateSummary,
};
use crate::store::Store;

const REMEMBERED_BYTES: usize = 8 << 20;

#[derive(Clone)]
pub struct Gate {
    store: Store,
    catalog: Catalog,
    last_move: Arc<FreshCache<(), Stamp>>,
    collections: Arc<SizedCache<TemplateId, (CollectionName, Stamp)>>,
}

impl Gate {
    pub(super) fn new(store: Store, catalog: Catalog) -> Self {
        let collections = Arc::new(SizedCache::new(REMEMBERED_BYTES));
        Self { store, catalog, last_move: Arc::default(), collections }
    }

    /// Somebody whose role covers every collection is let in to a template that does not exist, too.
    pub async fn admit(&self, caller: &Caller, action: Action, id: TemplateId) -> Result<()> {
        match authorize(caller, action, Resource::Template(id, None)) {
            // Boxed, so that the common case does not carry a query's large future.
            Err(_) if !caller.grants.is_empty() => {
                Box::pin(self.admit_by_grant(caller, action, id)).await
            }
            verdict => Ok(verdict?),
        }
    }

    async fn admit_by_grant(&self, caller: &Caller, action: Action, id: TemplateId) -> Result<()> {
        if let Some((collection, stamp)) = self.collections.get(&id)
            && authorize(caller, action, Resource::Template(id, Some(&collection))).is_ok()
            && stamp == self.last_move.get(&(), || self.store.last_move()).await?
        {
            return Ok(());
        }
        let collection = match self.store.collection_of(id).await? {
            Some((collection, stamp)) => {
                self.collections.put(id, (collection.clone(), stamp), 0);
                Some(collection)
            }
            None => self.store.last_collection_of(id).await?,
        };
        Ok(authorize(caller, action, Resource::Template(id, collection.as_ref()))?)
    }

    pub async fn shows(&self, caller: &Caller, id: TemplateId) -> Result<bool> {
        match self.admit(caller, Action::Read, id).await {
            Err(Error::Refused(_)) => Ok(false),
            verdict => verdict.map(|()| true),
        }
    }

    /// Takes the parents that the caller cannot view out of a template's history.
    pub async fn hide_parents(&self, caller: &Caller, entries: &mut [RevisionEntry]) -> Result<()> {
        let parent_of = |entry: &RevisionEntry| entry.details.parent.map(|parent| parent.id);
        for parent in BTreeSet::from_iter(entries.iter().filter_map(parent_of)) {
            if !self.shows(caller, parent).await? {
                let naming_it = entries.iter_mut().filter(|entry| parent_of(entry) == Some(parent));
                naming_it.for_each(RevisionEntry::hide_parent);
            }
        }
        Ok(())
    }

    /// The template as a first answer had it, less a parent that has been hidden since.
    pub async fn answer_again(
        &self,
        caller: &Caller,
        mut first: TemplateSummary,
    ) -> Result<Template> {
        if let Some(parent) = &first.parent
            && !self.shows(caller, parent.id).await?
        {
            first.parent = None;
        }
        self.catalog.as_summarised(first).await
    }

    /// As [`Catalog::find`], but a hidden template's slug is nobody's.
    pub async fn find(
        &self,
        caller: &Caller,
        action: Action,
        template: TemplateRef,
        base: Option<Revision>,
    ) -> Result<TemplateId> {
        let id = self.catalog.find(template.clone(), None).await?;
        match (self.admit(caller, action, id).await, template) {
            (Err(Error::Refused(Refusal::Hidden(_))), TemplateRef::Slug(slug)) => {
                Err(Error::NoSlug(slug))
            }
            (Err(error), _) => Err(error),
            (Ok(()), template) => self.catalog.find(template, base).await.map(|_| id),
        }
    }

    /// For a template that a request only reads from, such as a parent.
    pub async fn find_if_given(
        &self,
        caller: &Caller,
        template: Option<TemplateRef>,
    ) -> Result<Option<TemplateId>> {
        let Some(template) = template else { return Ok(None) };
        self.find(caller, Action::Read, template, None).await.map(Some)
    }

    /// Makes a move show at once on this node.
    pub(super) fn note_move(&self) {
        self.last_move.clear();
    }
}
