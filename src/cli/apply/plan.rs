//! Decides, without I/O, what a template becomes when a folder is applied to it.

use std::collections::{BTreeSet, HashSet};

use super::sections;
use crate::client::{Needs, Version};
use crate::merge::files::{Sides, Verdict, decide};
use crate::merge::{self, Change, Clash, Json, Pointer};
use crate::model::{AssetPath, Conflict, ConflictKind, Reference, references};

#[derive(Clone, Copy)]
pub struct Merge<'a> {
    /// The folder that was applied last.
    pub base: &'a Version,
    pub theirs: &'a Version,
    pub mine: &'a Version,
    pub needs: &'a Needs,
    /// The folder wins the conflicts.
    pub force: bool,
}

pub struct Plan {
    /// Has theirs at each conflict, unless it is forced.
    pub wanted: Version,
    pub conflicts: Vec<Conflict>,
}

impl Plan {
    fn clashing(&self) -> HashSet<String> {
        self.conflicts.iter().map(|conflict| conflict.path.clone()).collect()
    }
}

impl Merge<'_> {
    pub fn plan(self) -> serde_json::Result<Plan> {
        let mut plan = Plan { wanted: self.theirs.clone(), conflicts: Vec::new() };
        self.values(&mut plan)?;
        self.files(&mut plan);
        self.values_whose_files_go(&mut plan)?;
        self.files_that_are_named_again(&mut plan);
        self.images_that_are_shown_again(&mut plan);
        Ok(plan)
    }

    fn values(self, plan: &mut Plan) -> serde_json::Result<()> {
        let (base, theirs) = (&self.base.config, &self.theirs.config);
        let mut mine = self.mine.config.clone();
        let stand_ins = sections::keep_open(base, theirs, &mut mine);
        let mut merged = merge::three_way(base, theirs, &mine, &[]);
        // A folder states values, and counts nothing. So an operator's equal edit is no clash.
        merged.clashes.retain(|clash| clash.path.get(theirs) != clash.path.get(&mine));
        plan.conflicts.extend(merged.clashes.iter().cloned().map(conflict));
        match self.force {
            true => merged.overrule(&mut plan.wanted.config)?,
            false => merge::apply(&mut plan.wanted.config, &merged.changes)?,
        }
        sections::drop_empty(&stand_ins, &mut plan.wanted.config);
        Ok(())
    }

    fn files(self, plan: &mut Plan) {
        for path in self.base.files.keys().chain(self.mine.files.keys()).collect::<BTreeSet<_>>() {
            let [base, theirs, yours] = self.sides().map(|version| version.files.get(path));
            match decide(&Sides { base, seen: base, theirs, yours }) {
                Verdict::Same | Verdict::KeepTheirs => {}
                Verdict::TakeYours => self.take_file(path, plan),
                Verdict::Clash => self.clash_of_files(path, plan),
            }
        }
    }

    /// The folder removes a file, and an operator's value names it.
    fn values_whose_files_go(self, plan: &mut Plan) -> serde_json::Result<()> {
        let (mine, config) = (paths(self.mine), &plan.wanted.config);
        let orphans =
            unmet(&plan.wanted).into_iter().filter(|reference| !reference.is_met_by(&mine));
        let fields: BTreeSet<_> = orphans.map(|orphan| orphan.at.outside_arrays(config)).collect();
        let (clashing, mut changes) = (plan.clashing(), Vec::new());
        let is_new = |path: &Pointer| {
            !path.ancestors().chain([path.as_str()]).any(|place| clashing.contains(place))
        };
        for path in fields.into_iter().filter(is_new) {
            let [base, theirs, yours] = self.sides().map(|it| path.get(&it.config).map(Json::of));
            changes.push(Change {
                path: path.clone(),
                before: theirs.clone(),
                after: yours.clone(),
            });
            plan.conflicts.push(conflict(Clash { path, base, theirs, yours }));
        }
        if self.force { merge::apply(&mut plan.wanted.config, &changes) } else { Ok(()) }
    }

    /// An operator has removed a file, and the folder's value names it.
    fn files_that_are_named_again(self, plan: &mut Plan) {
        let unmet = unmet(&plan.wanted);
        let named: HashSet<&str> =
            unmet.iter().filter_map(|it| Some(it.path.as_ref().ok()?.as_str())).collect();
        let clashing = plan.clashing();
        for path in self.mine.files.keys().filter(|path| !clashing.contains(path.as_str())) {
            if path.folders().chain([path.as_str()]).any(|it| named.contains(it)) {
                self.clash_of_files(path, plan);
            }
        }
    }

    /// An operator has removed an image, and the folder's animation shows it.
    fn images_that_are_shown_again(self, plan: &mut Plan) {
        let (wanted, clashing) = (&plan.wanted.files, plan.clashing());
        let is_mine = |path| wanted.get(path) == self.mine.files.get(path);
        let shown = self.needs.iter().filter(|(path, _)| is_mine(*path)).flat_map(|(_, it)| it);
        let is_gone = |path: &&AssetPath| !wanted.contains_key(*path);
        let gone: BTreeSet<_> = shown.filter(is_gone).collect();
        for path in gone.into_iter().filter(|path| !clashing.contains(path.as_str())) {
            self.clash_of_files(path, plan);
        }
    }

    fn clash_of_files(self, path: &AssetPath, plan: &mut Plan) {
        let sides = self.sides().map(|version| version.files.get(path).map(Json::string));
        plan.conflicts.push(Conflict::new(ConflictKind::File, path, sides));
        if self.force {
            self.take_file(path, plan);
        }
    }

    fn take_file(self, path: &AssetPath, plan: &mut Plan) {
        match self.mine.files.get(path) {
            Some(sha256) => plan.wanted.files.insert(path.clone(), *sha256),
            None => plan.wanted.files.remove(path),
        };
    }

    fn sides(&self) -> [&Version; 3] {
        [self.base, self.theirs, self.mine]
    }
}

fn conflict(Clash { path, base, theirs, yours }: Clash) -> Conflict {
    Conflict::new(ConflictKind::Config, path, [base, theirs, yours])
}

fn paths(version: &Version) -> BTreeSet<&str> {
    version.files.keys().map(AssetPath::as_str).collect()
}

/// The references that have no file.
fn unmet(version: &Version) -> Vec<Reference> {
    let (files, mut found) = (paths(version), references(&Pointer::root(), &version.config));
    found.retain(|reference| !reference.is_met_by(&files));
    found
}
