//! Words a stored batch as one edit, which then takes the same path as any other.

use std::collections::HashMap;

use serde_json::Value;

use super::Shared;
use crate::assets::file_set::FileEdit;
use crate::theme::slots;

use crate::editing::{ConfigEdit, Edit, Origin, Writer};
use crate::merge;
use crate::model::{Asset, Base, JobRequest, Result, Revision, Skipped, TemplateId};
use crate::store::Claim;

/// What the edit is merged from. A job without a base wins anyway, and has no use for `seen`.
pub(super) fn base_of(request: &JobRequest) -> Base {
    request.base.revision().and(request.seen).map_or(request.base, Base::Merge)
}

pub(super) async fn edit(
    uploads: &Shared,
    claim: &Claim,
    theme: Option<Value>,
    assets: Vec<Asset>,
    binds_by_name: bool,
) -> Result<Edit> {
    let Claim { template, request, .. } = claim;
    let config = match theme {
        Some(config) => ConfigEdit::Replace(config),
        None if binds_by_name => {
            let base = config_at(uploads, *template, request.base.revision()).await?;
            ConfigEdit::Bind(slots::bindings(assets.iter().map(|asset| &asset.path), &base))
        }
        None => ConfigEdit::Keep,
    };
    let sent =
        assets.into_iter().map(|file| FileEdit { path: file.path.clone(), wanted: Some(file) });
    let removed = request.remove.iter().map(|path| FileEdit { path: path.clone(), wanted: None });
    let writer = Writer {
        author: crate::model::Actor::named(&claim.author),
        base: base_of(request),
        hold: claim.hold_token,
        key: None,
    };
    let mut edit = Edit::new(*template, writer, Origin::Upload(claim.fence), config)
        .with_files(sent.chain(removed).collect());
    if let Some((base, seen)) = request.base.revision().zip(request.seen) {
        overrule(uploads, &mut edit, base, seen).await?;
    }
    Ok(edit)
}

/// The files that only restate the base, where somebody has changed the file since. The merge
/// keeps the newer one, which the sender should be told.
pub(super) async fn outdated(
    uploads: &Shared,
    claim: &Claim,
    sent: &[Asset],
) -> Result<Vec<Skipped>> {
    let Base::Merge(base) = claim.request.base else { return Ok(Vec::new()) };
    let current = uploads.store.write_guard(claim.template).await?.revision;
    let changed = uploads.store.asset_differences(claim.template, base, current).await?;
    let restates = |file: &&Asset| matches!(changed.get(&file.path), Some((Some(then), _)) if then.sha256 == file.sha256);
    let reason = "it is as in your base, so the later change to it stays";
    Ok(sent
        .iter()
        .filter(restates)
        .map(|file| Skipped { path: file.path.to_string(), reason: reason.into() })
        .collect())
}

/// Lays what the edit changes in `base` over the revision `seen`. What it merely restates from
/// `base` must not win too, or it would undo other people's work.
async fn overrule(uploads: &Shared, edit: &mut Edit, base: Revision, seen: Revision) -> Result<()> {
    let base_files = uploads.store.all_assets(edit.template, base).await?;
    let base_files: HashMap<_, _> = base_files.into_iter().map(|a| (a.path, a.sha256)).collect();
    edit.files.retain(|file| {
        file.wanted.as_ref().map(|asset| &asset.sha256) != base_files.get(&file.path)
    });

    let base = config_at(uploads, edit.template, Some(base)).await?;
    match &mut edit.config {
        ConfigEdit::Bind(bindings) => bindings.retain(|(at, value)| at.get(&base) != Some(value)),
        ConfigEdit::Replace(yours) if yours.is_object() => {
            let mut theirs = config_at(uploads, edit.template, Some(seen)).await?;
            merge::three_way(&base, &theirs, yours, &[])
                .overrule(&mut theirs)
                .map_err(crate::model::Problem::internal)?;
            *yours = theirs;
        }
        _ => {}
    }
    Ok(())
}

async fn config_at(uploads: &Shared, id: TemplateId, revision: Option<Revision>) -> Result<Value> {
    let history = &uploads.templates.history;
    history.state(id, history.resolve(id, revision).await?).await?.config.to_value()
}
