//! What a push would send: how a folder differs from its base.

use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::Value;

use crate::client::{Version, terminal::printable};
use crate::merge::files::{Sides, Verdict, decide};
use crate::merge::{self, Pointer};
use crate::model::AssetPath;
use crate::theme::slots;
use crate::uploads::Faults;

#[derive(Debug, Default, Serialize)]
pub struct Changes {
    pub fields: Vec<Pointer>,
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
    pub fn bind_new_files(&mut self, config: &mut Value) -> crate::model::Result<()> {
        let new_files = || self.added.iter();
        let rivals = Faults::of(slots::rivals(new_files()));
        if !rivals.is_empty() {
            return Err(rivals.into());
        }
        for (field, reference) in slots::bindings(new_files(), config) {
            field.set(config, reference);
            self.fields.push(field);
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
        for field in &self.fields {
            println!("edit    {}", printable(field.as_str()));
        }
        for (verb, paths) in
            [("add", &self.added), ("replace", &self.changed), ("remove", &self.removed)]
        {
            paths.iter().for_each(|path| println!("{verb:7} {path}"));
        }
        for path in &self.missing {
            println!("keep    {path} (not in the folder; --delete removes it)");
        }
    }
}
