//! Checks a working copy as a whole, once a proposal has been applied to its config.

use std::cell::LazyCell;
use std::collections::{BTreeSet, HashMap};

use super::working_copy::WorkingCopy;
use super::{Checked, Proposal, Stop};
use crate::assets::file_set;
use crate::editing::{Error, Origin};
use crate::merge::Pointer;
use crate::model::{AssetPath, Config, Reference, references};
use crate::templates::rules::{check_is_object, dangling, refuse_if_any};

/// Returns the config's text.
pub fn validate(
    copy: &WorkingCopy<'_>,
    origin: Origin,
    proposal: &Proposal,
) -> Result<(Config, Checked), Stop> {
    let (tree, limits) = (copy.config()?, copy.facts.limits);
    check_is_object(tree)?;
    let checked = Checked::new(limits.check_shape(tree)?);
    let config =
        limits.within_size(Config::with_room_for(copy.state.config.as_str().len(), tree))?;
    let dangling = dangling_references(copy, origin, proposal)?.into_iter().map(dangling);
    refuse_if_any(copy.facts.schema.errors(tree).into_iter().chain(dangling))?;
    if !proposal.files.is_empty() {
        file_set::check(copy.current_files(), &proposal.files)?;
    }
    Ok((config, checked))
}

/// None dangled before, so only new references and removed files need looking at.
fn dangling_references(
    copy: &WorkingCopy<'_>,
    origin: Origin,
    proposal: &Proposal,
) -> Result<Vec<Reference>, Stop> {
    let config = copy.config()?;
    let kept: HashMap<&AssetPath, bool> =
        proposal.files.iter().map(|file| (&file.path, file.wanted.is_some())).collect();
    let new_values =
        proposal.changes.iter().filter_map(|change| Some((&change.path, change.path.get(config)?)));
    let mut suspects: Vec<_> = new_values.flat_map(|(at, value)| references(at, value)).collect();
    suspects.retain(|reference| !reference.path.as_ref().is_ok_and(|path| kept.contains_key(path)));

    let paths = suspects.iter().filter_map(|reference| reference.path.as_ref().ok());
    let unknown: Vec<AssetPath> =
        paths.filter(|path| copy.spans(path).is_none()).cloned().collect();
    if !unknown.is_empty() {
        return Err(Stop::NeedsFiles(unknown));
    }
    let known_files = LazyCell::new(|| -> BTreeSet<&str> {
        let current = copy.current_files().map(|file| &file.path).chain(kept.keys().copied());
        current.filter(|path| kept.get(path) != Some(&false)).map(AssetPath::as_str).collect()
    });
    let is_met = |reference: &Reference| match &reference.path {
        _ if reference.is_folder => reference.is_met_by(&known_files),
        Ok(path) => {
            kept.get(path).copied().unwrap_or_else(|| copy.file_at(path, copy.revision()).is_some())
        }
        Err(_) => false,
    };
    suspects.retain(|reference| !is_met(reference));

    let removed = kept.iter().filter(|(_, kept)| !**kept).map(|(path, _)| *path);
    let removed: BTreeSet<&str> = removed.map(AssetPath::as_str).collect();
    if !removed.is_empty() {
        for reference in references(&Pointer::root(), config) {
            match (&reference.path, origin) {
                _ if !reference.is_met_by(&removed) || is_met(&reference) => {}
                (Ok(path), Origin::DeleteAsset | Origin::Upload(_) | Origin::Reset) => {
                    return Err(Error::FileInUse { path: path.clone(), at: reference.at }.into());
                }
                _ => suspects.push(reference),
            }
        }
    }
    Ok(suspects)
}
