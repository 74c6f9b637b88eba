//! Brings a variant from one revision of its parent to another.

use std::collections::{BTreeSet, HashSet};

use serde_json::Value;

use crate::assets::file_set::{self, FileEdit};
use crate::editing::plan::Proposal;
use crate::editing::plan::working_copy::WorkingCopy;
use crate::editing::{Result, UpdatedVariant};
use crate::merge::{self, Own, Pointer, tree};
use crate::model::{Asset, AssetPath, Lineage, Reference, references};
use crate::templates::ParentState;

pub(super) fn update(
    copy: &WorkingCopy<'_>,
    own: &Own,
    (from, to): (&ParentState, &ParentState),
    proposal: &mut Proposal,
) -> Result<Lineage> {
    let (mut own, theirs) = (own.clone(), to.config.to_value()?);
    keep_showing_own_files(&mut own, copy.config()?, &theirs);
    proposal.changes = own.follow(copy.config()?, &theirs);
    let mut kept = own.shields(&from.config.to_value()?, &theirs);
    drop(theirs);
    if from.assets_revision != to.assets_revision {
        proposal.files = file_set::differences(&from.files, &to.files);
        proposal.files.retain(|file| !own.lists(file.path.as_str()));
        if proposal.files.iter().any(|file| file.wanted.is_none()) {
            let mut config = tree::copy(copy.config()?);
            merge::apply(&mut config, &proposal.changes)?;
            let needed = still_needed(&config, copy.current_files().collect(), &proposal.files);
            proposal.files.retain(|file| !needed.contains(&file.path));
            needed.iter().for_each(|path| own.add(path.as_str()));
        }
        let content = |parent: &ParentState, path| parent.file(path).map(|file| file.sha256);
        let shielded = own.files().filter(|path| content(from, path) != content(to, path));
        kept.extend(shielded.map(str::to_owned));
    }
    let fields = proposal.changes.iter().map(|change| change.path.to_string());
    proposal.update = Some(Box::new(UpdatedVariant {
        template: copy.state.guard.id,
        name: copy.state.name.clone(),
        revision: copy.revision(),
        changed: fields.chain(proposal.files.iter().map(|file| file.path.to_string())).collect(),
        kept,
    }));
    Ok(Lineage { parent: to.fence.parent, own })
}

/// A field that names an own file becomes own rather than turn to another, or a variant's picture
/// would go when the parent's changes its format. An array is more than that one file, and follows.
fn keep_showing_own_files(own: &mut Own, mine: &Value, theirs: &Value) {
    if own.files().next().is_none() {
        return;
    }
    for Reference { at, path, .. } in references(&Pointer::root(), mine) {
        let names_own_file = path.is_ok_and(|path| own.lists(path.as_str()));
        if names_own_file && at.get(theirs) != at.get(mine) && at.outside_arrays(mine) == at {
            own.add(at.as_str());
        }
    }
}

/// Of the files that `edits` remove, those that `config` names, and the images of an animation
/// that stays. A folder that it names needs them only if it would be empty.
fn still_needed(config: &Value, current: Vec<&Asset>, edits: &[FileEdit]) -> HashSet<AssetPath> {
    let after = file_set::after(current.iter().copied(), edits);
    let staying: BTreeSet<&str> = after.keys().map(|path| path.as_str()).collect();
    let named = references(&Pointer::root(), config);
    let unmet = named.iter().filter(|reference| !reference.is_met_by(&staying));
    let unmet: HashSet<&str> =
        unmet.filter_map(|it| Some(it.path.as_ref().ok()?.as_str())).collect();
    let is_named = |file: &&Asset| {
        file.path.folders().chain([file.path.as_str()]).any(|place| unmet.contains(place))
    };
    let going = current.iter().copied().filter(|file| !after.contains_key(&file.path));
    let images = after.values().copied().chain(going.clone().filter(is_named));
    let images: HashSet<&AssetPath> = images.flat_map(|file| file.needs.iter()).collect();
    let needed = going.filter(|file| is_named(file) || images.contains(&file.path));
    needed.map(|file| file.path.clone()).collect()
}
