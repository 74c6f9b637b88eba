//! A template as it would be after the edits accepted so far. A refused edit leaves no trace on it.

use std::collections::HashMap;

use serde_json::Value;

use super::head::Head;
use super::plan::Facts;
use super::proposal::Proposal;
use super::{Edit, Edited, Origin};
use crate::assets::file_set::{self, FileEdit};
use crate::merge::{self, Pointer};
use crate::model::{
    Asset, AssetPath, Code, Config, FieldError, Problem, Result, Revision, RevisionDetails,
    references,
};
use crate::store::{
    AssetSpan, FileWrite, JobEnd, NewHead, NewRevision, Snapshot, StoredHead, TemplateWrite,
};
use crate::templates::change_index::ChangeIndex;
use crate::templates::rules::{check_is_object, dangling, refuse_if_any};

/// Why an edit was not accepted.
pub(super) enum Stop {
    Refused(Problem),
    NeedsBase,
    NeedsFiles(Vec<AssetPath>),
    /// The copy can no longer be trusted, so the whole group fails.
    Broken(Problem),
}

impl From<Problem> for Stop {
    fn from(problem: Problem) -> Self {
        Self::Refused(problem)
    }
}

pub(super) struct WorkingCopy<'a> {
    pub head: &'a Head,
    pub facts: &'a Facts,
    pub state: StoredHead,
    /// `state.config`, parsed.
    pub config: Value,
    pub touched: ChangeIndex,
    /// Of the configs handled and the changes made so far: a measure of both work and memory.
    pub bytes: usize,
    /// The paths that this group has changed. The facts have the others.
    files: HashMap<AssetPath, Vec<AssetSpan>>,
    write: TemplateWrite,
}

impl<'a> WorkingCopy<'a> {
    pub fn new(head: &'a Head, facts: &'a Facts) -> Result<Self> {
        let planned_on = head.stored.guard.clone();
        Ok(Self {
            head,
            facts,
            state: head.stored.clone(),
            config: head.stored.config.to_value()?,
            touched: ChangeIndex::default(),
            bytes: 0,
            files: HashMap::new(),
            write: TemplateWrite {
                planned_on,
                head: None,
                revisions: Vec::new(),
                files: Vec::new(),
                jobs: Vec::new(),
            },
        })
    }

    pub fn revision(&self) -> Revision {
        self.state.guard.revision
    }

    /// `None` if the path has not been looked up.
    pub fn spans(&self, path: &AssetPath) -> Option<&[AssetSpan]> {
        self.files.get(path).or_else(|| self.facts.files.get(path)).map(Vec::as_slice)
    }

    pub fn file_at(&self, path: &AssetPath, revision: Revision) -> Option<&Asset> {
        self.spans(path)?.iter().find(|span| span.covers(revision)).map(|span| &span.asset)
    }

    pub fn take(&mut self, edit: &Edit) -> Result<Edited, Stop> {
        if let Some((_, problem)) =
            self.facts.ended_attempts.iter().find(|(fence, _)| edit.fence() == Some(*fence))
        {
            return Err(problem.clone().into());
        }
        self.bytes += self.state.config.as_str().len();
        self.state.guard.admit(edit.writer.hold).map_err(Problem::from)?;
        edit.writer.base.check(self.revision()).map_err(Problem::from)?;
        let proposal = Proposal::merge(self, edit)?;
        let changed = proposal.changes.iter().map(|change| change.path.clone()).collect();
        if !proposal.is_empty() {
            merge::apply(&mut self.config, &proposal.changes).map_err(Problem::internal)?;
            match self.validate(edit, &proposal) {
                Ok(config) => self.record(edit, proposal, config).map_err(Stop::Broken)?,
                Err(stop) => {
                    // Parsed again, not reverted, so that removed keys return to their places.
                    self.config = self.state.config.to_value().map_err(Stop::Broken)?;
                    return Err(stop);
                }
            }
        }
        let revision = self.revision();
        self.write.jobs.extend(edit.fence().map(|fence| JobEnd { fence, revision }));
        Ok(Edited {
            revision,
            assets_revision: self.state.assets_revision,
            changed,
            config: self.state.config.clone(),
        })
    }

    /// Checks the config, to which the proposal has been applied, as a whole.
    fn validate(&self, edit: &Edit, proposal: &Proposal) -> Result<Config, Stop> {
        check_is_object(&self.config)?;
        let config = self.facts.limits.text_of(&self.config, self.state.config.as_str().len())?;
        let mut errors = self.facts.schema.errors(&self.config);
        errors.extend(self.dangling_references(edit, proposal)?);
        refuse_if_any(errors)?;
        if !proposal.files.is_empty() {
            let paths = self
                .facts
                .files
                .keys()
                .filter(|path| !self.files.contains_key(*path))
                .chain(self.files.keys());
            file_set::check(
                paths.filter_map(|path| self.file_at(path, self.revision())),
                &proposal.files,
            )?;
        }
        Ok(config)
    }

    /// None dangled before, so only new references and removed files need looking at.
    fn dangling_references(
        &self,
        edit: &Edit,
        proposal: &Proposal,
    ) -> Result<Vec<FieldError>, Stop> {
        let kept: HashMap<&AssetPath, bool> =
            proposal.files.iter().map(|file| (&file.path, file.wanted.is_some())).collect();
        let new_values = proposal
            .changes
            .iter()
            .filter_map(|change| Some((&change.path, change.after.as_ref()?.parse().ok()?)));
        let mut suspects: Vec<_> =
            new_values.flat_map(|(at, value)| references(at, &value)).collect();
        suspects
            .retain(|reference| !reference.path.as_ref().is_ok_and(|path| kept.contains_key(path)));

        let paths = suspects.iter().filter_map(|reference| reference.path.as_ref().ok());
        let unknown: Vec<AssetPath> =
            paths.filter(|path| self.spans(path).is_none()).cloned().collect();
        if !unknown.is_empty() {
            return Err(Stop::NeedsFiles(unknown));
        }
        suspects.retain(|reference| {
            !reference.path.as_ref().is_ok_and(|path| self.file_at(path, self.revision()).is_some())
        });

        if kept.values().any(|kept| !kept) {
            for reference in references(&Pointer::root(), &self.config) {
                match (&reference.path, edit.origin) {
                    (Ok(path), _) if kept.get(path) != Some(&false) => {}
                    (Ok(path), Origin::DeleteAsset | Origin::Upload(_)) => {
                        return Err(in_use(path, &reference.at).into());
                    }
                    _ => suspects.push(reference),
                }
            }
        }
        Ok(suspects.into_iter().map(dangling).collect())
    }

    fn record(&mut self, edit: &Edit, proposal: Proposal, config: Config) -> Result<()> {
        let revision = self.revision() + 1;
        let changes = serde_json::to_string(&proposal.changes).map_err(Problem::internal)?;
        proposal.changes.iter().for_each(|change| self.touched.note(&change.path, revision));
        self.bytes += changes.len();
        let details = RevisionDetails {
            files_changed: proposal.files.len(),
            renamed: proposal.renamed,
            source_revision: match edit.origin {
                Origin::Restore(source) | Origin::Undo(source) => Some(source),
                _ => None,
            },
            job: edit.fence().map(|fence| fence.job),
        };
        if !proposal.files.is_empty() {
            self.record_files(proposal.files, revision);
        }
        if let Some(renamed) = &details.renamed {
            self.state.name.clone_from(&renamed.after);
        }
        (self.state.guard.revision, self.state.config) = (revision, config);
        let snapshot = Snapshot::is_due(revision, &changes, details.renamed.is_some())
            .then(|| Snapshot { name: self.state.name.clone(), config: self.state.config.clone() });
        self.write.revisions.push(NewRevision {
            revision,
            assets_revision: self.state.assets_revision,
            author: edit.writer.author.clone(),
            stamp: crate::model::Stamp::generate(),
            at: self.facts.now,
            kind: edit.origin.into(),
            details,
            changes,
            snapshot,
        });
        Ok(())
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
        self.write.files.push(write);
        self.state.assets_revision = revision;
    }

    pub fn finish(mut self) -> (TemplateWrite, StoredHead, ChangeIndex) {
        if !self.write.revisions.is_empty() {
            self.write.head =
                Some(NewHead { name: self.state.name.clone(), config: self.state.config.clone() });
        }
        (self.write, self.state, self.touched)
    }
}

fn in_use(path: &AssetPath, at: &Pointer) -> Problem {
    let detail = format!(
        "The config names {:?} at {:?}. Change that value first.",
        path.as_str(),
        at.as_str()
    );
    let error = FieldError::new(at.to_string(), format!("names {:?}", path.as_str()));
    Code::AssetInUse.because(detail).with(|details| details.errors = vec![error])
}
