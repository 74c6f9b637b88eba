//! Replays a template's whole history, and checks it against its snapshots, its head and its files.
//!
//! This is for a process of its own, and so keeps its tree outside `memory::with_trees`.

use serde_json::{Value, json};

use super::{History, Result};
use crate::merge::{self, Json, Pointer};
use crate::model::{RevisionEntry, references};
use crate::store::{Order, Store, StoredHead};

/// Returns the first thing that is wrong, if anything is. It is safe beside running servers.
pub async fn verify_history(store: &Store, head: &StoredHead) -> Result<Option<String>> {
    let (id, history) = (head.guard.id, History::new(store.clone()));
    let last = head.guard.revision;
    let (mut config, mut replayed) = (json!({}), 0);
    while replayed < last {
        let entries = store.revisions(id, replayed + 1..=last, Order::OldestFirst, 1000).await?;
        let Some(newest) = entries.last() else {
            return Ok(Some(format!("revision {last} is missing")));
        };
        let snapshots = store.snapshot_revisions(id, replayed + 1..=newest.revision).await?;
        for entry in entries {
            if entry.previous() != replayed {
                return Ok(Some(format!("revision {} is missing", entry.previous())));
            }
            replayed = entry.revision;
            if let Some(path) = replay(&mut config, &entry)? {
                let path = path.as_str();
                return Ok(Some(format!(
                    "revision {replayed} does not follow from the one before at {path:?}"
                )));
            }
            if snapshots.contains(&replayed)
                && history.state(id, replayed).await?.config.to_value()? != config
            {
                return Ok(Some(format!(
                    "the snapshot at revision {replayed} differs from its history"
                )));
            }
        }
    }
    if head.config.to_value()? != config || history.stamp(id, last).await? != head.guard.stamp {
        return Ok(Some("the current config differs from its history".to_owned()));
    }
    let assets = store.all_assets(id, last).await?;
    let files = assets.iter().map(|asset| asset.path.as_str()).collect();
    let mut named = references(&Pointer::root(), &config).into_iter();
    let dangling = named.find(|reference| !reference.is_met_by(&files));
    Ok(dangling.map(|reference| {
        format!("{:?} names a file that the template does not have", reference.at.as_str())
    }))
}

/// Applies the entry, or returns the place where it expects another value.
fn replay(config: &mut Value, entry: &RevisionEntry) -> Result<Option<Pointer>> {
    let changes = entry.parse_changes()?;
    for change in &changes {
        if change.path.get(config) != change.before.as_ref().map(Json::parse).transpose()?.as_ref()
        {
            return Ok(Some(change.path.clone()));
        }
    }
    merge::apply(config, &changes)?;
    Ok(None)
}
