//! Gives a proposal the lineage that it leads to.

use super::update::update;
use crate::assets::file_set;
use crate::editing::plan::working_copy::WorkingCopy;
use crate::editing::plan::{ParentStep, Proposal, Stop};
use crate::editing::{Edit, Result};
use crate::merge::{self, Own, tree};
use crate::model::{AssetPath, Lineage};
use crate::templates::ParentState;

/// For a proposal that has been merged, and not yet applied.
pub fn settle(copy: &WorkingCopy<'_>, edit: &Edit, proposal: &mut Proposal) -> Result<(), Stop> {
    let now = copy.state.lineage.as_deref();
    let next = match (copy.parent_step(edit), now) {
        (ParentStep::Refuse(error), _) => return Err(error.clone().into()),
        (ParentStep::Detach, _) => None,
        (ParentStep::Adopt(parent), _) => Some(beside(parent, Own::default(), copy, proposal)?),
        (_, None) | (ParentStep::Reset { .. }, _) => return Ok(()),
        (ParentStep::Update { from, to }, Some(now)) => {
            Some(update(copy, &now.own, (from, to), proposal)?)
        }
        (ParentStep::GoBack { parent, from, to }, Some(now)) => {
            let mut own = now.own.clone();
            from.paths().filter(|path| !to.covers(path)).for_each(|path| own.remove(path));
            to.paths().filter(|path| !from.lists(path)).for_each(|path| own.add(path));
            Some(beside(parent, own, copy, proposal)?)
        }
        (ParentStep::None, Some(now)) => {
            let fields = proposal.changes.iter().map(|change| change.path.as_str());
            let files = proposal.files.iter().map(|file| &file.path);
            let files = files.chain(&proposal.agreed).map(AssetPath::as_str);
            if fields.chain(files.clone()).all(|path| now.own.covers(path)) {
                return Ok(());
            }
            let mut next = now.clone();
            next.own.note(&proposal.changes)?;
            files.for_each(|path| next.own.add(path));
            Some(next)
        }
    };
    Ok(proposal.set_lineage(now, next)?)
}

/// With `own`, and whatever else the proposal leaves different from `parent`.
fn beside(
    parent: &ParentState,
    mut own: Own,
    copy: &WorkingCopy<'_>,
    proposal: &Proposal,
) -> Result<Lineage> {
    let mut mine = tree::copy(copy.config()?);
    merge::apply(&mut mine, &proposal.changes)?;
    let mut inherited = tree::copy(&mine);
    merge::apply(&mut inherited, &own.follow(&mine, &parent.config.to_value()?))?;
    own.note(&merge::diff(&inherited, &mine))?;
    let files = file_set::after(copy.current_files(), &proposal.files);
    for file in file_set::differences(files.into_values(), &parent.files) {
        own.add(file.path.as_str());
    }
    Ok(Lineage { parent: parent.fence.parent, own })
}
