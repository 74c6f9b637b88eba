//! Replays a template's whole history, and checks it against its snapshots, its head and its files.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::merge::{self, Pointer};
use crate::model::{AssetPath, Result, TemplateId, references};
use crate::store::{Order, Store};

/// Returns the first thing that is wrong, if anything is. It is safe beside running servers.
pub async fn verify_history(store: &Store, id: TemplateId) -> Result<Option<String>> {
    let head = store.head(id).await?;
    let last = head.guard.revision;
    let (mut config, mut replayed): (Value, _) = (json!({}), 0);
    while replayed < last {
        let entries = store.revisions(id, replayed + 1..=last, Order::OldestFirst, 1000).await?;
        let snapshots = store.snapshot_revisions(id, replayed + 1..=replayed + 1000).await?;
        if entries.is_empty() {
            return Ok(Some(format!("revision {} is missing", replayed + 1)));
        }
        for entry in entries {
            replayed += 1;
            if entry.revision != replayed {
                return Ok(Some(format!("revision {replayed} is missing")));
            }
            let changes = entry.parse_changes()?;
            if let Some(change) = changes.iter().find(|change| {
                change.path.get(&config)
                    != change.before.as_ref().and_then(|before| before.parse().ok()).as_ref()
            }) {
                return Ok(Some(format!(
                    "revision {replayed} does not follow from the one before at {:?}",
                    change.path.as_str()
                )));
            }
            merge::apply(&mut config, &changes).map_err(crate::model::Problem::internal)?;
            if snapshots.contains(&replayed) {
                let snapshot = store.state_at(id, replayed).await?;
                if snapshot.map(|state| state.config.to_value()).transpose()?.as_ref()
                    != Some(&config)
                {
                    return Ok(Some(format!(
                        "the snapshot at revision {replayed} differs from its history"
                    )));
                }
            }
        }
    }
    if head.config.to_value()? != config {
        return Ok(Some("the current config differs from its history".to_owned()));
    }
    let files: HashSet<AssetPath> =
        store.all_assets(id, last).await?.into_iter().map(|asset| asset.path).collect();
    let mut named = references(&Pointer::root(), &config).into_iter();
    let dangling =
        named.find(|reference| !reference.path.as_ref().is_ok_and(|path| files.contains(path)));
    Ok(dangling.map(|reference| {
        format!("{:?} names a file that the template does not have", reference.at.as_str())
    }))
}
