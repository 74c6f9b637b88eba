//! A template as it would be after the edits accepted so far, and the writes that would make it so.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::sync::Arc;

use serde_json::Value;

use super::{Changes, Checked, Facts, Head, ParentStep, Proposal, Signature, binding};
use crate::assets::file_set::FileEdit;
use crate::editing::{Edit, Origin, Result};
use crate::merge::{self, Change, Clash, Json, Pointer, tree};
use crate::model::{
    Asset, AssetPath, Config, Conflict, ConflictKind, Lineage, ParentRevision, Revision,
    RevisionDetails, Sha256, Skipped, Warning,
};
use crate::store::{
    AssetSpan, FileWrite, JobEnd, LineageWrite, NewRevision, Snapshot, StoredHead, TemplateWrite,
};

/// A snapshot follows such changes, so that reading any revision replays only small rows.
const LARGE_CHANGES_BYTES: usize = 64 << 10;
const MOST_RESETS_LISTED: usize = 100;

pub struct WorkingCopy<'a> {
    pub head: &'a Head,
    pub facts: &'a Facts,
    pub state: StoredHead,
    /// `state.config`, once it has had to be parsed.
    tree: OnceCell<Value>,
    checked: RefCell<Option<Checked>>,
    /// Of the configs handled and the changes made so far: a measure of both work and memory.
    pub bytes: usize,
    changes: Changes,
    /// The paths that this group has changed. The facts have the others.
    files: HashMap<AssetPath, Vec<AssetSpan>>,
    revisions: Vec<NewRevision>,
    file_writes: Vec<FileWrite>,
    jobs: Vec<JobEnd>,
    lineages: Vec<LineageWrite>,
}

impl<'a> WorkingCopy<'a> {
    pub fn new(head: &'a Head, facts: &'a Facts) -> Self {
        let (changes, files, revisions, file_writes, jobs, lineages) = Default::default();
        Self {
            head,
            facts,
            state: head.stored.clone(),
            tree: OnceCell::new(),
            checked: RefCell::new(head.checked.clone()),
            bytes: 0,
            changes,
            files,
            revisions,
            file_writes,
            jobs,
            lineages,
        }
    }

    pub fn config(&self) -> serde_json::Result<&Value> {
        match self.tree.get() {
            Some(tree) => Ok(tree),
            None => self.state.config.to_value().map(|tree| self.tree.get_or_init(|| tree)),
        }
    }

    /// Stands for the config, to a patch with this footprint. It is the whole, if that is parsed anyway.
    pub fn excerpt(&self, footprint: &[Pointer]) -> serde_json::Result<Cow<'_, Value>> {
        let mut checked = self.checked.borrow_mut();
        let checked = checked.as_mut().filter(|_| self.tree.get().is_none());
        match checked.and_then(|checked| checked.excerpt(&self.state.config, footprint)) {
            Some(excerpt) => Ok(Cow::Owned(excerpt)),
            None => self.config().map(Cow::Borrowed),
        }
    }

    pub fn revision(&self) -> Revision {
        self.state.guard.revision
    }

    /// Whether `revision` is known to exist, without a look at history.
    pub fn knows(&self, revision: Revision) -> bool {
        let is_new = |first: &NewRevision| (first.revision..=self.revision()).contains(&revision);
        self.head.remembers(revision) || self.revisions.first().is_some_and(is_new)
    }

    /// False also when the index does not reach back to `base`.
    pub fn untouched_since(&self, base: Revision, path: &Pointer) -> bool {
        self.knows(base) && self.last_change(path).is_none_or(|revision| revision <= base)
    }

    /// The latest first.
    fn known_changes(&self) -> [&Changes; 2] {
        [&self.changes, &self.head.changes]
    }

    /// The revision that last changed something at, inside or around `path`, if that is remembered.
    pub fn last_change(&self, path: &Pointer) -> Option<Revision> {
        self.known_changes().map(|it| it.index.last_change(path)).into_iter().find(|it| *it > 0)
    }

    /// Says who made the other side, as far as that is remembered.
    pub fn config_conflict(&self, Clash { path, base, theirs, yours }: Clash) -> Conflict {
        let changed_in = self.last_change(&path);
        let mut conflict = Conflict::new(ConflictKind::Config, path, [base, theirs, yours]);
        let signed = |changes: &'_ Changes| changes.recent.signature(changed_in?).cloned();
        if let Some(Signature { author, at, .. }) =
            self.known_changes().into_iter().find_map(signed)
        {
            conflict.sign(&author.name, author.id, at);
        }
        Conflict { changed_in, ..conflict }
    }

    /// What stand for the config at `base` and now, to a patch with this footprint. `None` if the
    /// changes between them are not remembered.
    pub fn then_and_now(
        &self,
        base: Revision,
        mut footprint: Vec<Pointer>,
    ) -> serde_json::Result<Option<(Value, Cow<'_, Value>)>> {
        let undoing = self.known_changes().map(|it| it.recent.undoing(base, &mut footprint));
        let ([Some(later), Some(earlier)], true) = (undoing, self.knows(base)) else {
            return Ok(None);
        };
        let now = self.excerpt(&footprint)?;
        let mut then = tree::copy(&now);
        for undo in later.into_iter().chain(earlier) {
            merge::apply(&mut then, std::slice::from_ref(undo))?;
        }
        Ok(Some((then, now)))
    }

    /// `None` if the path has not been looked up.
    pub fn spans(&self, path: &AssetPath) -> Option<&[AssetSpan]> {
        self.files.get(path).or_else(|| self.facts.files.get(path)).map(Vec::as_slice)
    }

    pub fn file_at(&self, path: &AssetPath, revision: Revision) -> Option<&Asset> {
        self.spans(path)?.iter().find(|span| span.covers(revision)).map(|span| &span.asset)
    }

    /// Those that bear on the group's changes to files, which may be all.
    pub fn current_files(&self) -> impl Iterator<Item = &Asset> {
        let unchanged = self.facts.files.keys().filter(|path| !self.files.contains_key(*path));
        unchanged.chain(self.files.keys()).filter_map(|path| self.file_at(path, self.revision()))
    }

    /// `sides` are the contents at the base, now, and as wanted.
    pub fn file_conflict(&self, path: &AssetPath, sides: [Option<Sha256>; 3]) -> Conflict {
        let spans = self.spans(path).unwrap_or_default();
        let turns = spans.iter().flat_map(|span| [span.since, span.until]);
        let changed_in = turns.filter(|turn| *turn != AssetSpan::OPEN).max();
        let sides = sides.map(|side| side.map(Json::string));
        Conflict { changed_in, ..Conflict::new(ConflictKind::File, path, sides) }
    }

    pub fn parent_step(&self, edit: &Edit) -> &'a ParentStep {
        static NONE: ParentStep = ParentStep::None;
        if edit.consults_parent(self.state.lineage.is_some()) { &self.facts.parent } else { &NONE }
    }

    /// Applies a proposal, and gives the config's next text, if that needs no look at all of it.
    pub fn apply_if_small(&mut self, proposal: &Proposal) -> serde_json::Result<Option<Config>> {
        let config =
            Checked::change(self.checked.get_mut(), &self.state.config, proposal, self.facts);
        if let (Some(_), Some(tree)) = (&config, self.tree.get_mut()) {
            merge::apply(tree, &proposal.changes)?;
        }
        Ok(config)
    }

    /// To the tree. [`Self::accept`] or [`Self::revert`] must follow.
    pub fn apply(&mut self, changes: &[Change]) -> serde_json::Result<()> {
        let mut tree = self.tree.take().map_or_else(|| self.state.config.to_value(), Ok)?;
        merge::apply(&mut tree, changes)?;
        self.tree = tree.into();
        Ok(())
    }

    pub fn accept(&mut self, checked: Checked) {
        *self.checked.get_mut() = self.facts.schema.has_independent_fields.then_some(checked);
    }

    /// It will be parsed again, so that removed keys return to their places.
    pub fn revert(&mut self) {
        self.tree.take();
    }

    /// Makes a revision of a proposal that has been applied, giving `config`.
    pub fn record(&mut self, edit: &Edit, proposal: Proposal, config: Config) -> Result<()> {
        let (previous, revision) = (self.revision(), self.state.guard.next_revision());
        let changes = serde_json::to_string(&proposal.changes)?;
        let signature =
            Signature { revision, author: edit.writer.author.clone(), at: self.facts.now };
        self.changes.note(&signature, proposal.changes);
        self.bytes += changes.len();
        let parent = match proposal.lineage {
            Some(lineage) => self.record_lineage(lineage, revision)?,
            None => None,
        };
        let details = RevisionDetails {
            files_changed: proposal.files.len(),
            renamed: proposal.renamed,
            source_revision: match edit.origin {
                Origin::Restore(source) | Origin::Undo(source) => Some(source),
                Origin::ParentUpdate(parent) => Some(parent.revision),
                _ => None,
            },
            job: edit.fence().map(|fence| fence.job),
            slug: proposal.slug,
            parent,
            reset: proposal.reset.into_iter().take(MOST_RESETS_LISTED).collect(),
            previous_revision: (revision > previous + 1).then_some(previous),
        };
        if !proposal.files.is_empty() {
            self.record_files(proposal.files, revision);
        }
        if let Some(renamed) = &details.renamed {
            self.state.name.clone_from(&renamed.after);
        }
        self.state.slug = self.state.slug.take().or_else(|| details.slug.clone());
        (self.state.guard.revision, self.state.guard.stamp) = (revision, self.facts.stamp);
        self.state.config = config;
        // A name is stored only in snapshots.
        let needs_snapshot = revision % Snapshot::INTERVAL == 1
            || changes.len() >= LARGE_CHANGES_BYTES
            || details.renamed.is_some()
            || details.previous_revision.is_some();
        self.revisions.push(NewRevision {
            revision,
            stamp: self.facts.stamp,
            assets_revision: self.state.assets_revision,
            author: signature.author,
            at: signature.at,
            kind: edit.origin.into(),
            details,
            changes,
            snapshot: needs_snapshot.then(|| self.snapshot()),
        });
        Ok(())
    }

    /// Returns what the template follows, if that is new.
    fn record_lineage(
        &mut self,
        lineage: Option<Lineage>,
        revision: Revision,
    ) -> Result<Option<ParentRevision>> {
        let write = LineageWrite::new(self.state.guard.id, revision, lineage.as_ref())?;
        self.bytes += write.bytes();
        self.lineages.push(write);
        let parent = lineage.as_ref().map(|lineage| lineage.parent);
        let earlier = std::mem::replace(&mut self.state.lineage, lineage.map(Arc::new));
        Ok(parent.filter(|parent| earlier.is_none_or(|earlier| earlier.parent != *parent)))
    }

    fn record_files(&mut self, files: Vec<FileEdit>, revision: Revision) {
        let mut write = FileWrite { revision, ..FileWrite::default() };
        for FileEdit { path, wanted } in files {
            let mut spans = self.spans(&path).unwrap_or_default().to_vec();
            if let Some(current) = spans.iter_mut().find(|span| span.covers(revision)) {
                current.until = revision;
                write.ended.push(path.clone());
            }
            spans.extend(wanted.clone().map(|asset| AssetSpan {
                since: revision,
                until: AssetSpan::OPEN,
                asset,
            }));
            write.begun.extend(wanted);
            self.files.insert(path, spans);
        }
        self.file_writes.push(write);
        self.state.assets_revision = revision;
    }

    /// An upload's job ends at the current revision, whether or not it made that one.
    pub fn end_job(
        &mut self,
        edit: &Edit,
        skipped: Vec<Skipped>,
        of_merge: Vec<Warning>,
    ) -> Result<()> {
        let Some(fence) = edit.fence() else { return Ok(()) };
        let (bound, mut warnings) = binding::report(edit, self.config()?, &skipped);
        warnings.extend(of_merge);
        let (revision, applied) = (self.revision(), edit.batch.applied.clone());
        self.jobs.push(JobEnd { fence, revision, skipped, bound, warnings, applied });
        Ok(())
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot { name: self.state.name.clone(), config: self.state.config.clone() }
    }

    pub fn finish(self) -> (TemplateWrite, StoredHead, Option<Checked>, Changes) {
        let write = TemplateWrite {
            planned_on: self.head.stored.guard.clone(),
            schema: self.facts.schema_fence.clone(),
            head: self.snapshot(),
            revisions: self.revisions,
            files: self.file_writes,
            jobs: self.jobs,
            parent: self.facts.parent.fence(),
            lineages: self.lineages,
        };
        (write, self.state, self.checked.into_inner(), self.changes)
    }
}
