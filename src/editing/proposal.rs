//! Merges one edit with what came since its base: the config, the files and the name.

use serde_json::Value;

use super::working_copy::{Stop, WorkingCopy};
use super::{ConfigEdit, Edit};
use crate::assets::file_set::FileEdit;
use crate::merge::{self, Change, Patch};
use crate::model::{Asset, Base, Code, Config, Conflict, ConflictKind, Problem, Renamed, Revision};
use crate::store::AssetSpan;
use crate::templates::rules::check_is_object;

/// What an edit would change in the copy. It has not been validated yet.
#[derive(Default)]
pub(super) struct Proposal {
    pub changes: Vec<Change>,
    pub files: Vec<FileEdit>,
    pub renamed: Option<Renamed>,
}

impl Proposal {
    pub fn merge(copy: &WorkingCopy<'_>, edit: &Edit) -> Result<Self, Stop> {
        let base = match edit.writer.base {
            Base::Merge(base) => base,
            Base::Exactly(_) | Base::Latest => copy.revision(),
        };
        let mut merger = Merger { copy, edit, base, conflicts: Vec::new() };
        let proposal =
            Self { changes: merger.config()?, files: merger.files(), renamed: merger.name()? };
        match merger.conflicts.is_empty() {
            true => Ok(proposal),
            false => Err(conflict_problem(merger.conflicts, copy.revision()).into()),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.files.is_empty() && self.renamed.is_none()
    }
}

struct Merger<'a> {
    copy: &'a WorkingCopy<'a>,
    edit: &'a Edit,
    base: Revision,
    conflicts: Vec<Conflict>,
}

impl Merger<'_> {
    /// The name and config at the base, if they are at hand.
    fn base_state(&self) -> Result<(&str, &Config), Stop> {
        let mut heads = [&self.copy.state, &self.copy.head.stored].into_iter();
        match (heads.find(|head| head.guard.revision == self.base), &self.edit.base_state) {
            (Some(head), _) => Ok((&head.name, &head.config)),
            (None, Some(state)) => Ok((&state.name, &state.config)),
            (None, None) => Err(Stop::NeedsBase),
        }
    }

    fn config(&mut self) -> Result<Vec<Change>, Stop> {
        let theirs = &self.copy.config;
        let (base, yours, named) = match &self.edit.config {
            ConfigEdit::Keep => return Ok(Vec::new()),
            ConfigEdit::Patch(patch) if self.is_undisturbed(patch) => {
                return Ok(self.run(patch, theirs)?);
            }
            ConfigEdit::Patch(patch) => {
                let base = self.base_state()?.1.to_value()?;
                let mut yours = base.clone();
                merge::apply(&mut yours, &self.run(patch, &base)?).map_err(Problem::internal)?;
                (base, yours, patch.named())
            }
            ConfigEdit::Replace(yours) => {
                (self.base_state()?.1.to_value()?, yours.clone(), Vec::new())
            }
            ConfigEdit::Bind(bindings) => {
                let base = self.base_state()?.1.to_value()?;
                let mut yours = base.clone();
                for (path, value) in
                    bindings.iter().filter(|(path, value)| path.get(theirs) != Some(value))
                {
                    path.set(&mut yours, value.clone());
                }
                (base, yours, Vec::new())
            }
        };
        check_is_object(&yours)?;
        let merged = merge::three_way(&base, theirs, &yours, &named);
        for clash in merged.clashes {
            self.conflict(
                ConflictKind::Config,
                clash.path.into(),
                [clash.base, clash.theirs, clash.yours],
                None,
            );
        }
        Ok(merged.changes)
    }

    /// If so, the patch can go straight onto the current config, and the base is not needed.
    fn is_undisturbed(&self, patch: &Patch) -> bool {
        let WorkingCopy { head, touched, .. } = self.copy;
        let untouched =
            |path| head.untouched_since(self.base, path) && touched.last_change(path) <= self.base;
        self.base == self.copy.revision() || patch.footprint().iter().all(untouched)
    }

    fn run(&self, patch: &Patch, config: &Value) -> Result<Vec<Change>, Problem> {
        let limits = &self.copy.facts.limits;
        patch.changes(config, limits.config).map_err(|error| limits.patch_problem(error))
    }

    fn files(&mut self) -> Vec<FileEdit> {
        let (copy, mut taken) = (self.copy, Vec::new());
        let content = |file: Option<&Asset>| file.map(|file| file.sha256);
        for file in &self.edit.files {
            let base = content(copy.file_at(&file.path, self.base));
            let theirs = content(copy.file_at(&file.path, copy.revision()));
            let yours = content(file.wanted.as_ref());
            if yours == theirs || yours == base {
                continue;
            }
            if theirs == base {
                taken.push(file.clone());
                continue;
            }
            let turns = copy
                .spans(&file.path)
                .unwrap_or_default()
                .iter()
                .flat_map(|span| [span.since, span.until]);
            let changed_in = turns.filter(|turn| *turn != AssetSpan::OPEN).max();
            let sides = [base, theirs, yours].map(|side| side.map(merge::Json::string));
            self.conflict(ConflictKind::File, file.path.to_string(), sides, changed_in);
        }
        taken
    }

    fn name(&mut self) -> Result<Option<Renamed>, Stop> {
        let Some(yours) = &self.edit.name else { return Ok(None) };
        let (base, theirs) = (self.base_state()?.0, &self.copy.state.name);
        if base != theirs {
            let sides = [base, theirs, yours].map(|name| Some(merge::Json::string(name)));
            self.conflict(ConflictKind::Name, "name".to_owned(), sides, None);
        }
        Ok((yours != theirs).then(|| Renamed { before: theirs.clone(), after: yours.clone() }))
    }

    fn conflict(
        &mut self,
        kind: ConflictKind,
        path: String,
        sides: [Option<merge::Json>; 3],
        changed_in: Option<Revision>,
    ) {
        let [base, theirs, yours] = sides;
        self.conflicts.push(Conflict {
            kind,
            path,
            base,
            theirs,
            yours,
            changed_by: None,
            changed_by_id: None,
            changed_in,
            changed_at: None,
        });
    }
}

fn conflict_problem(conflicts: Vec<Conflict>, revision: Revision) -> Problem {
    let first = conflicts.first().map(|conflict| conflict.path.as_str()).unwrap_or_default();
    let others = match conflicts.len() {
        1 => String::new(),
        count => format!(" and {} more", count - 1),
    };
    let detail = format!(
        "{first:?}{others} changed since your base, so nothing was written. Choose between the values in `conflicts`, and write again on revision {revision}."
    );
    Code::EditConflict
        .because(detail)
        .with(|details| (details.revision, details.conflicts) = (Some(revision), conflicts))
}
