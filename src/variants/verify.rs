//! Checks that a variant differs from the revision that it follows only in what is its own.
//!
//! This is for a process of its own, and so keeps its trees outside `memory::with_trees`.

use crate::assets::file_set;
use crate::model::{Lineage, ParentRevision};
use crate::store::{Store, StoredHead};
use crate::templates::{Error, History, Result};

/// Returns the first thing that is wrong, if anything is. It is safe beside running servers.
pub async fn verify_lineage(store: &Store, head: &StoredHead) -> Result<Option<String>> {
    let id = head.guard.id;
    let Some(Lineage { parent, own }) = head.lineage.as_deref() else { return Ok(None) };
    let ParentRevision { id: parent, revision } = *parent;
    let fault = match History::new(store.clone()).state(parent, revision).await {
        Err(Error::NoRevision(_)) => Some(format!("its parent has no revision {revision}")),
        state => {
            let fields = own.follow(&head.config.to_value()?, &state?.config.to_value()?);
            let mine = store.all_assets(id, head.guard.revision).await?;
            let files = file_set::differences(&mine, &store.all_assets(parent, revision).await?);
            let files = files.iter().map(|it| it.path.as_str()).filter(|path| !own.covers(path));
            let stray = fields.iter().map(|change| change.path.as_str()).chain(files).next();
            stray.map(|path| format!("{path:?} is neither its own nor as in its parent"))
        }
    };
    // The parent's purge may have begun since the head was read.
    Ok(if fault.is_some() && store.is_purged(parent).await? { None } else { fault })
}
