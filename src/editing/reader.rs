//! Reads what the planner needs from the database, and runs it.

use std::sync::Arc;

use super::parent_reader::ParentReader;
use super::plan::{
    Changes, Facts, Head, ParentStep, Past, Pending, Plan, Planned, Signature, plan,
};
use super::{Edit, Result};
use crate::memory::{tree_cost, with_trees};
use crate::merge::Own;
use crate::model::{
    Actor, AssetPath, BadBase, Era, Revision, Stamp, TemplateId, Timestamp, WriteGuard,
};
use crate::store::{AssetSpan, Order, Store, StoredHead, Surroundings};
use crate::templates::{self, ParentState, Templates};

/// Further behind than this, starting the index again is cheaper than reading what was missed.
const MAX_CATCH_UP: Revision = 8192;
/// About what the planner keeps for each file of a template whose files change.
const COST_PER_FILE: usize = 512;

/// Repeats are rare, and a commit misses if one of its idempotency keys is taken.
#[derive(Clone, Copy, PartialEq)]
pub enum Keys {
    AssumeFree,
    LookUp,
}

#[derive(Clone)]
pub struct Reader {
    pub store: Store,
    pub templates: Templates,
}

impl Reader {
    /// Reads the head, and keeps `known`'s index by reading what others have written since.
    pub async fn head(&self, id: TemplateId, known: Option<Arc<Head>>) -> Result<Head> {
        let stored = self.store.head(id).await?;
        let Some(known) = known else { return Ok(Head::new(stored)) };
        if !self.follows(&stored, &known.stored).await? {
            // Fails if the revision went in a purge, which deletes the template's row first.
            self.store.write_guard(id).await?;
            // Another node may have made the numbers jump already.
            if stored.guard.era.floor <= known.revision() {
                self.templates.continuity.skip_numbers().await?;
            }
            return Ok(Head::new(self.store.head(id).await?));
        }
        let (mut missed, mut read, current) =
            (Changes::default(), known.revision(), stored.guard.revision);
        while read < current {
            if current - read > MAX_CATCH_UP || missed.bytes() > Head::MAX_INDEX_BYTES {
                return Ok(Head::new(stored));
            }
            let entries =
                self.store.revisions(id, read + 1..=current, Order::OldestFirst, 1024).await?;
            let Some(newest) = entries.last() else { return Ok(Head::new(stored)) };
            for entry in &entries {
                let author = Actor { id: entry.author_id, name: entry.author.as_str().into() };
                let signature = Signature { revision: entry.revision, author, at: entry.at };
                missed.note(&signature, entry.parse_changes()?);
            }
            read = newest.revision;
        }
        let mut head = Arc::unwrap_or_clone(known);
        head.catch_up(stored, missed);
        Ok(head)
    }

    /// Whether `earlier` is still in the history of `now`.
    async fn follows(&self, now: &StoredHead, earlier: &StoredHead) -> Result<bool> {
        let (now, earlier) = (&now.guard, &earlier.guard);
        let stamp = match now.revision == earlier.revision {
            true => Some(now.stamp),
            false => self.store.stamp_of(now.id, earlier.revision).await?,
        };
        Ok(stamp == Some(earlier.stamp))
    }

    /// For an edit that the planner has handed back at revision `current`.
    pub async fn past(&self, edit: &Edit, era: Era, current: Revision) -> Result<Past> {
        let state = async |base| match self.templates.history.state(edit.template, base).await {
            Err(templates::Error::NoRevision(_)) => Err(BadBase::Unknown { base, current }.into()),
            state => state,
        };
        let base = state(edit.writer.base.revision().unwrap_or(current)).await?;
        let seen = match edit.seen {
            Some(seen) => Some(state(seen).await?),
            None => None,
        };
        Ok(Past { base, seen, era })
    }

    pub async fn plan(
        &self,
        head: &Arc<Head>,
        edits: &Arc<[Pending]>,
        keys: Keys,
    ) -> Result<Box<Plan>> {
        let mut facts = self.facts(head, edits).await?;
        if keys == Keys::LookUp {
            let keys = edits.iter().filter_map(|pending| Some(pending.edit.writer.key?.key));
            facts.taken_keys = self.store.taken_keys(&Vec::from_iter(keys)).await?;
        }
        // A merge has the head's tree twice, and each edit's trees are gone before the next's.
        let one_head = tree_cost(head.stored.config.as_str());
        let largest_edit = edits.iter().map(|edit| edit.tree_cost(one_head)).max().unwrap_or(0);
        let trees = 2 * one_head + largest_edit + facts.parent.tree_cost(&head.stored.config);
        // This ends, because each pass looks up paths that no earlier pass did.
        loop {
            let (cost, inputs) =
                (trees + facts.files.len() * COST_PER_FILE, (head.clone(), edits.clone()));
            let planned;
            (planned, facts) =
                with_trees(cost, move || (plan(&inputs.0, &facts, &inputs.1), facts)).await?;
            let unknown: Vec<AssetPath> = match planned? {
                Planned::Ready(plan) => return Ok(plan),
                Planned::NeedsFiles(unknown) => unknown.into_iter().collect(),
            };
            let mut spans =
                self.store.spans_at_or_in(head.stored.guard.id, &unknown, head.revision()).await?;
            spans.retain(|span| !facts.files.contains_key(&span.asset.path));
            facts.add_files(unknown, spans);
        }
    }

    async fn parent_step(&self, head: &StoredHead, first: Option<&Edit>) -> Result<ParentStep> {
        let Some(edit) = first.filter(|edit| edit.consults_parent(head.lineage.is_some())) else {
            return Ok(ParentStep::None);
        };
        let (store, parents) = (&self.store, &self.templates.parents);
        Box::pin(ParentReader { store, parents, head, edit }.step()).await
    }

    /// Only its own are read, since the others are `parent`'s, which all its variants share.
    async fn files_of_variant(
        &self,
        variant: &WriteGuard,
        own: &Own,
        parent: &ParentState,
    ) -> Result<Vec<AssetSpan>> {
        let paths: Vec<_> = own.files().map(|path| AssetPath::from_stored(path.into())).collect();
        let mut spans = self.store.asset_spans(variant.id, &paths, variant.revision).await?;
        let inherited = parent.files.iter().filter(|file| !own.lists(file.path.as_str())).cloned();
        let (since, until) = (variant.revision, AssetSpan::OPEN);
        spans.extend(inherited.map(|asset| AssetSpan { since, until, asset }));
        Ok(spans)
    }

    async fn facts(&self, head: &Head, edits: &[Pending]) -> Result<Facts> {
        let edits: Vec<&Edit> = edits.iter().map(|pending| &*pending.edit).collect();
        let (schema, schema_fence) = self.templates.schemas.get(&head.stored.schema).await?;
        let mut facts = Facts {
            schema,
            schema_fence,
            limits: self.templates.limits,
            now: Timestamp::now(),
            stamp: Stamp::generate(),
            taken_keys: Default::default(),
            taken_slugs: Vec::new(),
            files: Default::default(),
            ended_attempts: Vec::new(),
            parent: self.parent_step(&head.stored, edits.first().copied()).await?,
        };
        for edit in &edits {
            if let Some(fence) = edit.fence()
                && !self.store.may_commit(fence).await?
            {
                facts.ended_attempts.push(fence);
            }
            if let Some(slug) = &edit.slug
                && self.store.template_with_slug(slug).await?.is_some()
            {
                facts.taken_slugs.push(slug.clone());
            }
        }
        let compares_files = |index| index == 0 && facts.parent.compares_files();
        let with_files = edits.into_iter().enumerate();
        let with_files =
            with_files.filter(|(index, it)| !it.files.is_empty() || compares_files(*index));
        let with_files: Vec<&Edit> = with_files.map(|(_, edit)| edit).collect();
        if !with_files.is_empty() {
            let bases = with_files
                .iter()
                .flat_map(|edit| edit.writer.base.revision().into_iter().chain(edit.seen));
            let (oldest, current) = (bases.fold(head.revision(), Revision::min), head.revision());
            let id = head.stored.guard.id;
            let spans = match (&facts.parent, &head.stored.lineage) {
                (ParentStep::Update { from, .. }, Some(lineage)) => {
                    Box::pin(self.files_of_variant(&head.stored.guard, &lineage.own, from)).await?
                }
                (parent, _) => match surroundings(&with_files).filter(|_| !parent.compares_files())
                {
                    Some(near) => {
                        Box::pin(self.store.spans_around(id, &near, (oldest, current))).await?
                    }
                    None => self.store.all_asset_spans(id, oldest, current).await?,
                },
            };
            facts.add_files(
                with_files.iter().flat_map(|edit| &edit.files).map(|file| file.path.clone()),
                spans,
            );
        }
        Ok(facts)
    }
}

/// `None` if planning them takes the whole list of files.
fn surroundings(edits: &[&Edit]) -> Option<Surroundings> {
    let files = || edits.iter().flat_map(|edit| &edit.files);
    let reads_tokens = edits.iter().any(|edit| edit.batch.tokens_read_beside.is_some());
    let needs_images = files().flat_map(|file| &file.wanted).any(|file| !file.needs.is_empty());
    Surroundings::of(files().map(|file| (&file.path, file.wanted.is_none())))
        .filter(|_| !reads_tokens && !needs_images)
}
