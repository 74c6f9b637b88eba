//! Lets the edits of many rooms share a transaction, and so a disk flush.
//!
//! A group locks its rooms' rows, and then decides its edits in turn. So nodes take fair turns on
//! a room, with no lock in Redis. It is answered, refusals too, only once it is durable.

use std::collections::HashSet;
use std::sync::Arc;

use futures_util::future::join_all;

use super::edit::{RoomEdit, Target};
use super::error::{Error, Result};
use super::group::{Decided, Edits, Locked};
use super::limited::Limited;
use super::state::State;
use crate::delivery::Delivery;
use crate::groups::Worker;
use crate::memory::with_trees;
use crate::model::{AuditAction, EventType};
use crate::shares::Share;
use crate::store::{RoomRow, Store, Transaction};
use crate::templates::Continuity;

/// A group is decided again if another node makes one of its rooms first.
const ATTEMPTS: usize = 8;

pub(super) struct Waiting {
    pub edit: Arc<RoomEdit>,
    /// This is what bounds the queue.
    pub _share: Share,
}

#[derive(Clone)]
pub(super) struct GroupCommit {
    pub store: Store,
    pub continuity: Continuity,
    pub delivery: Delivery,
}

impl Worker for GroupCommit {
    type Job = Waiting;
    type Answer = Result<State>;
    /// A row is at most 300 KiB, with its history.
    const LARGEST_GROUP: usize = 128;

    async fn answer(&mut self, group: &[Waiting]) -> Vec<Result<State>> {
        let edits = Vec::from_iter(group.iter().map(|waiting| waiting.edit.clone()));
        self.commit(&edits).await.unwrap_or_else(|error| vec![Err(error); edits.len()])
    }
}

impl GroupCommit {
    /// The verdicts on the first of `edits`, of which there is at least one.
    async fn commit(&self, edits: &Edits) -> Result<Vec<Result<State>>> {
        for _ in 0..ATTEMPTS {
            let (transaction, floor) = self.continuity.begin().await?;
            let locked = self.lock(&transaction, edits, floor).await?;
            let (fitting, cost) = locked.fitting(edits);
            let group = fitting.to_vec();
            let Decided { verdicts, writes, keys, resets, changes, released } =
                with_trees(cost, move || locked.decide(&group)).await?;
            if writes.is_empty() && keys.is_empty() && resets.is_empty() {
                return Ok(verdicts);
            }
            for Target { actor, id, key, .. } in resets {
                // Or a host could put the same picture straight back.
                transaction.erase_pictures(key).await?;
                transaction.audit(&actor, AuditAction::RoomReset, id.as_str(), None).await?;
            }
            for (room, pictures) in released {
                transaction.release_pictures(room, &pictures).await?;
            }
            transaction.record_events(EventType::RoomChanged, changes).await?;
            if self.store.commit_rooms(transaction, writes.into_values().collect(), keys).await? {
                return Ok(verdicts);
            }
        }
        Err(Error::Busy)
    }

    async fn lock(&self, transaction: &Transaction, edits: &Edits, floor: i64) -> Result<Locked> {
        let rooms = Vec::from_iter(edits.iter().map(|edit| edit.target.key));
        let rows = transaction.lock_rooms(&rooms).await?;
        self.store.sightings().note_newest(rows.iter().map(RoomRow::sighting));
        let keys = Vec::from_iter(edits.iter().filter_map(|edit| Some(edit.key?.key)));
        let taken_keys = transaction.taken_keys(&keys).await?;

        let bringing_files = edits.iter().filter(|edit| edit.patch.as_str().contains("asset:"));
        let having_pictures = rows.iter().filter(|row| row.has_pictures).map(|row| row.key);
        let rooms = Vec::from_iter(bringing_files.map(|it| it.target.key).chain(having_pictures));
        let pictures = transaction.pictures_of(&rooms).await?;

        let chosen = edits.iter().filter_map(|edit| edit.theme);
        let ids: HashSet<_> = rows.iter().filter_map(|row| row.theme).chain(chosen).collect();
        let load =
            |id| async move { (id, self.delivery.live_theme(id).await.map_err(Error::from)) };
        let themes = join_all(ids.into_iter().map(load)).await.into_iter().collect();
        let limited = Limited::read(transaction, edits).await?;
        let rows = rows.into_iter().map(|row| (row.key, row)).collect();
        Ok(Locked { rows, themes, limited, pictures, taken_keys, floor })
    }
}
