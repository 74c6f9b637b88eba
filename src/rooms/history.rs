//! A room's last revisions, kept in its row as the way back from each to the one before.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use uuid::Uuid;

use super::state::State;
use crate::merge::{self, Change, Json, Pointer, tree};
use crate::model::{Actor, Conflict, Revision, Timestamp};
use crate::store::RoomRow;

const REVISIONS_KEPT: usize = 32;

/// One line of a row's history.
#[derive(Serialize, Deserialize)]
struct Step {
    /// The revision before. Numbers have gaps.
    from: Revision,
    by: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    by_id: Option<Uuid>,
    at: i64,
    undo: Vec<Change>,
}

/// The row's history once `changes` have been made to its document, which is `before`.
pub(super) fn extended(
    (row, before): (&RoomRow, &Value),
    changes: Vec<Change>,
    (author, at): (&Actor, Timestamp),
) -> serde_json::Result<String> {
    let to = |path, after| Change { path, before: None, after };
    let undo: Vec<_> = changes.into_iter().map(|change| to(change.path, change.before)).collect();
    // Each change has its whole path, so many can be far larger than the document.
    let path_bytes: usize = undo.iter().map(|change| change.path.as_str().len() + 20).sum();
    let undo = match path_bytes > row.overrides.len() + 100 {
        true => vec![to(Pointer::root(), Some(Json::of(before)))],
        false => undo,
    };
    let (by, by_id) = (author.name.to_string(), author.id);
    let step = serde_json::to_string(&Step { from: row.revision, by, by_id, at: at.0, undo })?;
    let older = row.history.split_inclusive('\n').take(REVISIONS_KEPT - 1);
    Ok([&step, "\n"].into_iter().chain(older).collect())
}

/// The room's document at `revision`, if that is remembered.
pub(super) fn document_at(row: &RoomRow, revision: Revision) -> serde_json::Result<Option<Value>> {
    if revision == 0 {
        return State::blank().document().map(Some);
    }
    let (mut reached, mut document) = (row.revision, State::from(row).document()?);
    let mut steps = row.history.lines();
    while reached > revision {
        let Some(line) = steps.next() else { break };
        let step: Step = serde_json::from_str(line)?;
        merge::apply(&mut document, &step.undo)?;
        reached = step.from;
    }
    Ok((reached == revision).then_some(document))
}

/// Says who last changed each conflicting value, as far as that is remembered.
pub(super) fn attribute(row: &RoomRow, conflicts: &mut [Conflict]) -> serde_json::Result<()> {
    let (mut revision, now) = (row.revision, State::from(row).document()?);
    let (mut earlier, mut open) = (tree::copy(&now), Vec::from_iter(conflicts));
    for line in row.history.lines() {
        let step: Step = serde_json::from_str(line)?;
        merge::apply(&mut earlier, &step.undo)?;
        let is_changed = |conflict: &mut &mut Conflict| {
            let path = Pointer::from_escaped(&conflict.path);
            path.get(&earlier) != path.get(&now)
        };
        for conflict in open.extract_if(.., is_changed) {
            (conflict.changed_by, conflict.changed_by_id) = (Some(step.by.clone()), step.by_id);
            (conflict.changed_in, conflict.changed_at) = (Some(revision), Some(Timestamp(step.at)));
        }
        if open.is_empty() {
            break;
        }
        revision = step.from;
    }
    Ok(())
}
