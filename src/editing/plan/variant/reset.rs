//! Has some of a variant's fields and files follow its parent again.

use std::collections::HashSet;

use serde_json::Value;

use crate::assets::file_set;
use crate::editing::plan::Proposal;
use crate::editing::plan::working_copy::WorkingCopy;
use crate::editing::{Result, VariantError};
use crate::merge::{self, Json, Own, Pointer, tree};
use crate::model::{AssetPath, Conflict, ConflictKind, Lineage, Named, Revision};
use crate::templates::ParentState;

/// The variant as the author of a reset saw it.
type Seen<'a> = (Revision, &'a Value, &'a Own);

/// Returns a conflict for each value that it would take away, and that its author has not seen.
pub fn reset(
    copy: &WorkingCopy<'_>,
    (paths, parent): (&[String], &ParentState),
    seen: Seen<'_>,
    proposal: &mut Proposal,
) -> Result<Vec<Conflict>> {
    let now = copy.state.lineage.as_deref().ok_or(VariantError::NoParent)?;
    let (mut own, theirs, mut released) = (now.own.clone(), parent.config.to_value()?, Vec::new());
    let mine = copy.config()?;
    let files = copy.current_files().chain(&parent.files).map(|file| &file.path);
    let places: HashSet<&str> = files.flat_map(|it| it.folders().chain([it.as_str()])).collect();
    for path in paths {
        let field = Own::is_field(path).then(|| Pointer::from_escaped(path));
        match field.filter(|field| field.get(mine).or(field.get(&theirs)).is_some()) {
            Some(field) => own.split(&field, mine, &theirs).map_err(VariantError::InOwnValue)?,
            None if places.contains(path.as_str()) => {}
            None if now.own.within(path).chain(seen.2.within(path)).next().is_some() => {}
            None => return Err(VariantError::UnknownPath(path.clone()).into()),
        }
        released.extend(own.release(path));
    }
    proposal.changes = own.follow(mine, &theirs);
    for file in newly_named(copy, parent, proposal)? {
        released.extend(own.release(file.as_str()));
    }
    proposal.files = file_set::differences(copy.current_files(), &parent.files);
    proposal.files.retain(|file| !own.covers(file.path.as_str()));
    proposal.set_lineage(Some(now), Some(Lineage { parent: now.parent, own }))?;
    let conflicts =
        released.iter().filter_map(|it| conflict((copy, mine), it, (parent, &theirs), seen));
    let conflicts = conflicts.collect();
    proposal.reset = released;
    Ok(conflicts)
}

/// The parent's files that the variant has removed, and that the values which come back need.
fn newly_named(
    copy: &WorkingCopy<'_>,
    parent: &ParentState,
    proposal: &Proposal,
) -> Result<Vec<AssetPath>> {
    let mut config = tree::copy(copy.config()?);
    merge::apply(&mut config, &proposal.changes)?;
    let (before, after) = (Named::by(copy.config()?), Named::by(&config));
    let named = parent.files.iter().filter(|it| after.covers(&it.path) && !before.covers(&it.path));
    let needed = named.flat_map(|file| file.needs.iter().chain([&file.path]));
    Ok(needed.filter(|path| copy.file_at(path, copy.revision()).is_none()).cloned().collect())
}

fn conflict(
    (copy, mine): (&WorkingCopy<'_>, &Value),
    path: &str,
    (parent, parents): (&ParentState, &Value),
    (base, base_config, base_own): Seen<'_>,
) -> Option<Conflict> {
    if Own::is_field(path) {
        let field = Pointer::from_escaped(path);
        let sides = [base_config, mine, parents].map(|config| field.get(config));
        let conflict =
            || Conflict::new(ConflictKind::Config, path, sides.map(|it| it.map(Json::of)));
        return (sides[0] != sides[1] || !base_own.covers(path)).then(conflict);
    }
    let file = AssetPath::from_stored(path.to_owned());
    let sides =
        [copy.file_at(&file, base), copy.file_at(&file, copy.revision()), parent.file(path)];
    let sides = sides.map(|side| side.map(|file| file.sha256));
    (sides[0] != sides[1] || !base_own.covers(path)).then(|| copy.file_conflict(&file, sides))
}
