//! Words a stored batch as one edit, which then takes the same path as any other.

use crate::assets::file_set::FileEdit;
use crate::editing::{ConfigEdit, Edit, Origin, Writer};
use crate::model::{Actor, Asset, Config};
use crate::store::Claim;

pub(super) fn edit(claim: &Claim, theme: Option<Config>, assets: Vec<Asset>) -> Edit {
    let Claim { template, request, .. } = claim;
    let config = theme.map_or(ConfigEdit::BindFiles, ConfigEdit::Replace);
    let sent =
        assets.into_iter().map(|file| FileEdit { path: file.path.clone(), wanted: Some(file) });
    let removed = request.remove.iter().map(|path| FileEdit { path: path.clone(), wanted: None });
    let writer = Writer {
        author: Actor::named(&claim.author),
        base: request.base,
        hold: claim.hold_token,
        key: None,
    };
    let edit = Edit::new(*template, writer, Origin::Upload(claim.fence), config);
    Edit { seen: request.seen, files: sent.chain(removed).collect(), ..edit }
}
