//! What a push would send: how a folder differs from its base.

use std::collections::{BTreeSet, HashSet};
use std::fs::File;

use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::Value;

use crate::client::terminal::say;
use crate::client::{Folder, Version};
use crate::merge::files::{Sides, Verdict, decide};
use crate::merge::{self, Pointer};
use crate::model::{AssetPath, Bound, Named, Problem};
use crate::theme::slots::{self, Binding, Slot};
use crate::uploads::{Faults, medium_of};

#[derive(Debug, Default, Serialize)]
pub struct Changes {
    pub fields: Vec<Pointer>,
    /// New files that were bound by name. Their fields are in `fields` too.
    pub bound: Vec<Bound>,
    pub added: Vec<AssetPath>,
    pub changed: Vec<AssetPath>,
    pub removed: Vec<AssetPath>,
    /// Gone from the folder, but left on the server for want of `--delete`.
    pub missing: Vec<AssetPath>,
}

impl Changes {
    pub fn between(base: &Version, mine: &Version, delete: bool) -> Self {
        let fields = merge::diff(&base.config, &mine.config).into_iter().map(|change| change.path);
        let mut changes = Self { fields: fields.collect(), ..Self::default() };
        for path in base.files.keys().chain(mine.files.keys()).collect::<BTreeSet<_>>() {
            let (base, yours) = (base.files.get(path), mine.files.get(path));
            // As if the server still had the base. It merges whatever came since.
            let list = match decide(&Sides { base, seen: base, theirs: base, yours }) {
                Verdict::TakeYours if base.is_none() => &mut changes.added,
                Verdict::TakeYours if yours.is_some() => &mut changes.changed,
                Verdict::TakeYours if delete => &mut changes.removed,
                Verdict::TakeYours => &mut changes.missing,
                Verdict::Same | Verdict::KeepTheirs | Verdict::Clash => continue,
            };
            list.push(path.clone());
        }
        changes
    }

    /// Binds new files by name, as in a batch without a `theme.json`. We do that here and send
    /// the config, or a changed file would take back a slot that was since given to another.
    ///
    /// Whoever has edited the config chooses there, so then only empty slots are filled.
    pub fn bind_new_files(&mut self, folder: &Folder, config: &mut Value) -> Result<()> {
        let mut bindable = Vec::new();
        for path in self.added.iter().filter(|path| Slot::named_by(path.as_str()).is_some()) {
            let location = &folder.files[path].location;
            let medium = File::open(location).and_then(|file| medium_of(path, file));
            let medium = medium.with_context(|| format!("cannot read {}", location.display()))?;
            bindable.extend(Slot::of(path, medium).map(|slot| (path, slot.folded())));
        }
        if !self.fields.is_empty() {
            let named = Named::by(config).files;
            let all = slots::bindings(bindable.iter().map(|(path, _)| *path), config);
            let filled = all.iter().filter(|it| it.field.get(config).is_some()).map(|it| it.path);
            let settled: HashSet<_> = filled
                .chain(bindable.iter().map(|(path, _)| *path).filter(|path| named.contains(*path)))
                .filter_map(|path| Some(Slot::named_by(path.as_str())?.folded()))
                .collect();
            bindable.retain(|(_, slot)| !settled.contains(slot));
        }
        let paths = || bindable.iter().map(|(path, _)| *path);
        let rivals = Faults::of(slots::rivals(paths()));
        if !rivals.is_empty() {
            return Err(Problem::from(rivals).into());
        }
        for Binding { path, field, other_density } in slots::bindings(paths(), config) {
            if other_density.is_none_or(|named| self.removed.binary_search(&named).is_ok()) {
                field.set(config, path.reference().into());
                self.fields.push(field.clone());
                self.bound.push(Bound { path: path.clone(), field });
            }
        }
        Ok(())
    }

    pub fn to_send(&self) -> impl Iterator<Item = &AssetPath> {
        self.added.iter().chain(&self.changed)
    }

    pub fn is_empty(&self) -> bool {
        self.fields.is_empty() && self.removed.is_empty() && self.to_send().next().is_none()
    }

    pub fn print(&self) {
        let edited = &self.fields[..self.fields.len() - self.bound.len()];
        edited.iter().for_each(|field| say("edit", field));
        for (verb, paths) in
            [("add", &self.added), ("replace", &self.changed), ("remove", &self.removed)]
        {
            paths.iter().for_each(|path| say(verb, path));
        }
        for Bound { path, field } in &self.bound {
            say("bind", format_args!("{path} to {field}"));
        }
        for path in &self.missing {
            say("keep", format_args!("{path} (not in the folder; --delete removes it)"));
        }
    }
}
