//! Merges one edit with what came since its base: the config, the files and the name.

use std::borrow::Cow;
use std::collections::HashSet;

use serde_json::Value;

use super::working_copy::WorkingCopy;
use super::{ParentStep, Past, Pending, Proposal, Stop, token_report, variant};
use crate::assets::file_set::FileEdit;
use crate::editing::{ConfigEdit, Edit, Error};
use crate::merge::files::{self, Sides};
use crate::merge::{self, Change, Json, Patch, Pointer, tree};
use crate::model::{
    AssetPath, Base, Config, Conflict, ConflictKind, Renamed, Revision, SkipRule, Skipped, Warning,
    theme_file,
};
use crate::templates::rules::check_is_object;
use crate::theme::design_tokens::{self, Configs, Fingerprint, Setting};
use crate::theme::slots::{self, Binding};
use crate::{store, templates};

pub fn propose(copy: &WorkingCopy<'_>, Pending { edit, past }: &Pending) -> Result<Proposal, Stop> {
    let base = match edit.merge_base() {
        Base::Merge(base) => base,
        Base::Exactly(_) | Base::Latest => copy.revision(),
    };
    let past = past.as_deref().filter(|past| past.era == copy.state.guard.era);
    let overrules = edit.writer.base.revision().filter(|_| edit.seen.is_some());
    if past.is_none() && (overrules.is_some() || !copy.knows(base)) {
        return Err(Stop::NeedsPast);
    }
    let read_beside = edit.batch.tokens_read_beside.as_ref();
    if read_beside.is_some_and(|files| *files != Fingerprint::of(copy.current_files())) {
        return Err(Error::TokensFilesChanged.into());
    }
    let (conflicts, warnings, unedited_tokens) = Default::default();
    let mut merger =
        Merger { copy, edit, past, base, overrules, conflicts, warnings, unedited_tokens };
    let changes = merger.config()?;
    let changes = merger.with_unedited_tokens(changes)?;
    let warnings = std::mem::take(&mut merger.warnings);
    let mut proposal = Proposal { changes, warnings, ..Proposal::default() };
    edit.files.iter().for_each(|file| merger.file(file, &mut proposal));
    (proposal.renamed, proposal.slug) = (merger.name()?, merger.slug()?);
    if let ParentStep::Reset { parent, seen } = copy.parent_step(edit) {
        let seen = (base, &merger.base_config()?, seen);
        merger.conflicts.extend(variant::reset(copy, (&edit.reset, parent), seen, &mut proposal)?);
    }
    match merger.conflicts {
        conflicts if conflicts.is_empty() => {
            variant::settle(copy, edit, &mut proposal).map(|()| proposal)
        }
        conflicts => Err(Error::Conflict { revision: copy.revision(), conflicts }.into()),
    }
}

struct Merger<'a> {
    copy: &'a WorkingCopy<'a>,
    edit: &'a Edit,
    past: Option<&'a Past>,
    /// What theirs is compared with.
    base: Revision,
    /// What the edit was made from, if `base` is a later revision that it overrules.
    overrules: Option<Revision>,
    conflicts: Vec<Conflict>,
    warnings: Vec<Warning>,
    unedited_tokens: Vec<Setting<'a>>,
}

impl<'a> Merger<'a> {
    /// The name and config at the base, if they are at hand.
    fn base_state(&self) -> Result<(&str, &Config), Stop> {
        let mut heads = [&self.copy.state, &self.copy.head.stored].into_iter();
        match (heads.find(|head| head.guard.revision == self.base), self.past) {
            (Some(head), _) => Ok((&head.name, &head.config)),
            (None, Some(Past { base, seen: None, .. }) | Some(Past { seen: Some(base), .. })) => {
                Ok((&base.name, &base.config))
            }
            (None, None) => Err(Stop::NeedsPast),
        }
    }

    fn base_config(&self) -> Result<Value, Stop> {
        Ok(self.base_state()?.1.to_value()?)
    }

    /// The config that the edit was made from, if that is not the base.
    fn overruling_config(&self) -> Result<Option<Value>, Stop> {
        let past = self.past.filter(|_| self.overrules.is_some());
        Ok(past.map(|past| past.base.config.to_value()).transpose()?)
    }

    fn config(&mut self) -> Result<Vec<Change>, Stop> {
        let batch = &self.edit.batch;
        match &self.edit.config {
            ConfigEdit::Keep => Ok(Vec::new()),
            ConfigEdit::Merge(text) => self.patch(Patch::Merge(self.within_bounds(text)?)),
            ConfigEdit::Steps(text) => {
                let steps = Patch::steps(text.to_value()?);
                self.patch(steps.map_err(|error| store::Error::Fault(error.to_string()))?)
            }
            ConfigEdit::Replace(text) => self.replace(text),
            ConfigEdit::BindFiles if batch.bindable.is_empty() && batch.tokens.is_empty() => {
                Ok(Vec::new())
            }
            ConfigEdit::BindFiles => self.bind(),
        }
    }

    fn within_bounds(&self, text: &Config) -> Result<Value, Stop> {
        let value = text.to_value()?;
        self.copy.facts.limits.check_shape(&value)?;
        Ok(value)
    }

    fn patch(&mut self, patch: Patch) -> Result<Vec<Change>, Stop> {
        let (copy, limits) = (self.copy, self.copy.facts.limits);
        let changes_to = |patch: Patch, config: &Value| {
            patch.changes(config, limits.config).map_err(|error| limits.failed_patch(error))
        };
        // Then the patch can go straight onto the current config, and the base is not needed.
        let footprint = patch.footprint();
        let is_undisturbed = self.base == copy.revision()
            || footprint.iter().all(|path| copy.untouched_since(self.base, path));
        if is_undisturbed {
            return Ok(changes_to(patch, &*copy.excerpt(&footprint)?)?);
        }
        let (base, theirs) = match copy.then_and_now(self.base, footprint)? {
            Some(remembered) => remembered,
            None => (self.base_config()?, Cow::Borrowed(copy.config()?)),
        };
        let named = patch.named();
        let changes = changes_to(patch, &base)?;
        let mut yours = tree::copy(&base);
        merge::apply(&mut yours, &changes)?;
        self.merge([&base, &theirs, &yours], &named)
    }

    fn replace(&mut self, text: &Config) -> Result<Vec<Change>, Stop> {
        self.base_state()?;
        let mut yours = self.within_bounds(text)?;
        check_is_object(&yours)?;
        let original = self.overruling_config()?;
        if self.edit.fence().is_some() {
            let made_from = match &original {
                Some(original) => original,
                None => &self.base_config()?,
            };
            theme_file::drop_schema_key(&mut yours, made_from);
            let tokens = self.tokens(made_from, Some(&yours))?;
            design_tokens::lay_over(&mut yours, &tokens);
        }
        if let Some(original) = original {
            let mut seen = self.base_config()?;
            let merged = merge::three_way(&original, &seen, &std::mem::take(&mut yours), &[]);
            merged.overrule(&mut seen)?;
            yours = seen;
        }
        self.merge([&self.base_config()?, self.copy.config()?, &yours], &[])
    }

    fn bind(&mut self) -> Result<Vec<Change>, Stop> {
        let (base, original) = (self.base_config()?, self.overruling_config()?);
        let removals = self.edit.files.iter().filter(|file| file.wanted.is_none());
        let removed: HashSet<&AssetPath> = removals.map(|file| &file.path).collect();
        let wanted = |Binding { path, field, other_density }| {
            let stays = other_density.is_some_and(|named| !removed.contains(&named));
            (!stays).then(|| (field, Value::from(path.reference())))
        };
        let bindable = self.edit.batch.bindable.iter();
        let chosen = slots::bindings(bindable, original.as_ref().unwrap_or(&base));
        let mut bindings: Vec<_> = chosen.into_iter().filter_map(wanted).collect();
        for config in original.iter().chain([self.copy.config()?]) {
            bindings.retain(|(field, value)| field.get(config) != Some(value));
        }
        let tokens = self.tokens(original.as_ref().unwrap_or(&base), None)?;
        drop(original);
        let mut yours = tree::copy(&base);
        bindings.into_iter().for_each(|(field, value)| field.set(&mut yours, value));
        design_tokens::lay_over(&mut yours, &tokens);
        self.merge([&base, self.copy.config()?, &yours], &[])
    }

    /// Gives those to merge, and keeps the others for the merge's result.
    fn tokens(&mut self, base: &Value, stated: Option<&Value>) -> Result<Vec<Setting<'a>>, Stop> {
        let configs = Configs { base, stated, current: self.copy.config()? };
        let settings = design_tokens::settings(&self.edit.batch.tokens, configs);
        self.warnings = token_report::left_out(settings.left_out);
        self.unedited_tokens = settings.unedited;
        Ok(settings.to_merge)
    }

    fn with_unedited_tokens(&self, changes: Vec<Change>) -> Result<Vec<Change>, Stop> {
        if self.unedited_tokens.is_empty() {
            return Ok(changes);
        }
        let mut merged = tree::copy(self.copy.config()?);
        merge::apply(&mut merged, &changes)?;
        design_tokens::lay_over(&mut merged, &self.unedited_tokens);
        Ok(merge::diff(self.copy.config()?, &merged))
    }

    fn merge(
        &mut self,
        [base, theirs, yours]: [&Value; 3],
        named: &[Pointer],
    ) -> Result<Vec<Change>, Stop> {
        check_is_object(yours)?;
        let merged = merge::three_way(base, theirs, yours, named);
        self.conflicts.extend(merged.clashes.into_iter().map(|it| self.copy.config_conflict(it)));
        Ok(merged.changes)
    }

    fn file(&mut self, file: &FileEdit, proposal: &mut Proposal) {
        let at = |revision| self.copy.file_at(&file.path, revision).map(|asset| asset.sha256);
        let sides = Sides {
            base: at(self.overrules.unwrap_or(self.base)),
            seen: at(self.base),
            theirs: at(self.copy.revision()),
            yours: file.wanted.as_ref().map(|asset| asset.sha256),
        };
        if sides.yours == sides.theirs && sides.yours != sides.base {
            proposal.agreed.push(file.path.clone());
        }
        let (rule, reason) = match (files::decide(&sides), sides.yours) {
            (files::Verdict::TakeYours, _) => return proposal.files.push(file.clone()),
            (files::Verdict::Same, Some(_)) => return,
            (files::Verdict::Same, None) => (SkipRule::NotThere, "there is no such file to remove"),
            (files::Verdict::KeepTheirs, Some(_)) => {
                (SkipRule::Outdated, "it is as in your base, so the later change to it stays")
            }
            (files::Verdict::KeepTheirs, None) => (
                SkipRule::Outdated,
                "it was added after your base, so it stays; remove it on a newer base",
            ),
            (files::Verdict::Clash, _) => {
                let sides = [sides.seen, sides.theirs, sides.yours];
                return self.conflicts.push(self.copy.file_conflict(&file.path, sides));
            }
        };
        proposal.skipped.push(Skipped::new(&file.path, rule, reason));
    }

    fn name(&mut self) -> Result<Option<Renamed>, Stop> {
        let Some(yours) = &self.edit.name else { return Ok(None) };
        let (base, theirs) = (self.base_state()?.0, &self.copy.state.name);
        if base != theirs {
            let sides = [base, theirs, yours].map(|name| Some(Json::string(name)));
            self.conflicts.push(Conflict::new(ConflictKind::Name, "name", sides));
        }
        Ok((yours != theirs).then(|| Renamed { before: theirs.clone(), after: yours.clone() }))
    }

    fn slug(&self) -> Result<Option<String>, Error> {
        match (&self.edit.slug, &self.copy.state.slug) {
            (None, _) => Ok(None),
            (Some(yours), Some(theirs)) if yours.as_str() == theirs => Ok(None),
            (Some(_), Some(theirs)) => Err(Error::SlugIsFixed(theirs.clone())),
            (Some(yours), None) if self.copy.facts.taken_slugs.contains(yours) => {
                Err(templates::Error::SlugTaken(yours.clone()).into())
            }
            (Some(yours), None) => Ok(Some(yours.as_str().to_owned())),
        }
    }
}
