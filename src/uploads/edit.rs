//! The one edit that a checked and stored batch becomes.

use super::leases::Claim;
use crate::assets::file_set::FileEdit;
use crate::editing::{BatchNotes, Edit, Writer};
use crate::model::{Asset, Base, Config, ExportRecord, JobRequest, Revision, Warning, WarningRule};

/// For somebody who uploads an old export to go back to it.
pub(super) fn merged_against(revision: Revision) -> Warning {
    let why = format!(
        "the batch was exported from revision {revision}, so what has changed since stays; to undo that too, restore that revision, or upload it without this file"
    );
    Warning::new(ExportRecord::PATH, WarningRule::OlderExport, why)
}

pub(super) fn edit(
    claim: &Claim,
    request: &JobRequest,
    exported_at: Option<Revision>,
    config: Option<Config>,
    assets: Vec<Asset>,
    batch: BatchNotes,
) -> Edit {
    let removed = request.remove.iter().map(|path| FileEdit { path: path.clone(), wanted: None });
    let base = exported_at.map_or(request.base, Base::Merge);
    let only_at = match (request.base, request.seen) {
        (Base::Exactly(revision), None) => Some(revision),
        _ => None,
    };
    let writer = Writer { author: claim.author.clone(), base, hold: claim.hold_token, key: None };
    let mut edit = Edit::of_batch(claim.template, writer, (claim.fence, batch), config, assets);
    edit.files.extend(removed);
    Edit { seen: request.seen, only_at, ..edit }
}
