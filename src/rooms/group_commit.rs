//! Lets the edits of many rooms share a transaction, and so a disk flush.
//!
//! A group locks its rooms' rows, and then decides its edits in turn. So nodes take fair turns on
//! a room, with no lock in Redis. Nothing waits for company: a group is whatever arrived while the
//! last one ran. It is answered, refusals too, only once it is durable.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use futures_util::future::join_all;
use serde::{Deserialize, Serialize};
use tokio::sync::{mpsc, oneshot};

use super::edit::{RoomEdit, Target};
use super::error::{Error, Result};
use super::plan::{Facts, Themes, plan};
use super::state::State;
use crate::delivery::Delivery;
use crate::memory::{tree_cost, with_trees};
use crate::model::{AuditAction, PictureId, Revision, RoomKey, Sha256, Timestamp};
use crate::shares::Share;
use crate::store::{self, PicturesByRoom, Recorded, RoomRow, RoomWrite, Store, Transaction};
use crate::templates::Continuity;

/// A row is at most 300 KiB, with its history.
const MAX_GROUP: usize = 128;
/// The trees of the themes that one group checks its edits against. Other writers wait meanwhile.
const THEME_BYTES_PER_GROUP: usize = 8 << 20;
/// A group is decided again if another node makes one of its rooms first.
const ATTEMPTS: usize = 8;

/// What is kept under an idempotency key. It has none of a room's content, which can be erased.
#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub(super) room_revision: Revision,
}

pub(super) struct Waiting {
    pub edit: Arc<RoomEdit>,
    pub reply: oneshot::Sender<Result<State>>,
    /// This is what bounds the queue.
    pub _share: Share,
}

#[derive(Clone)]
pub(super) struct GroupCommit {
    pub store: Store,
    pub continuity: Continuity,
    pub delivery: Delivery,
}

/// What a group has read under its locks.
struct Locked {
    rows: HashMap<RoomKey, RoomRow>,
    themes: Themes,
    pictures: PicturesByRoom,
    taken_keys: HashSet<Sha256>,
    floor: Revision,
}

#[derive(Default)]
struct Decided {
    verdicts: Vec<Result<State>>,
    writes: HashMap<RoomKey, RoomWrite>,
    keys: Vec<Recorded>,
    resets: Vec<Target>,
    /// The pictures that have left each room's overrides.
    released: Vec<(RoomKey, Vec<PictureId>)>,
}

type Edits = [Arc<RoomEdit>];

impl GroupCommit {
    /// Runs until the queue's senders are dropped.
    pub async fn serve(self, mut queue: mpsc::UnboundedReceiver<Waiting>) {
        let mut group = Vec::new();
        while !group.is_empty() || queue.recv_many(&mut group, MAX_GROUP).await > 0 {
            let edits = Vec::from_iter(group.iter().map(|waiting| waiting.edit.clone()));
            let verdicts = self.commit(&edits).await;
            let verdicts = verdicts.unwrap_or_else(|error| vec![Err(error); edits.len()]);
            for (waiting, verdict) in group.drain(..verdicts.len()).zip(verdicts) {
                waiting.reply.send(verdict).ok();
            }
        }
    }

    /// The verdicts on the first of `edits`, of which there is at least one.
    async fn commit(&self, edits: &Edits) -> Result<Vec<Result<State>>> {
        for _ in 0..ATTEMPTS {
            let (transaction, floor) = self.continuity.begin().await?;
            let locked = self.lock(&transaction, edits, floor).await?;
            let (fitting, cost) = locked.fitting(edits);
            let group = fitting.to_vec();
            let Decided { verdicts, writes, keys, resets, released } =
                with_trees(cost, move || locked.decide(&group)).await?;
            if writes.is_empty() && keys.is_empty() {
                return Ok(verdicts);
            }
            for Target { actor, id, .. } in resets {
                transaction.audit(&actor, AuditAction::RoomReset, id.as_str(), None).await?;
            }
            for (room, pictures) in released {
                transaction.release_pictures(room, &pictures).await?;
            }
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
        let rows = rows.into_iter().map(|row| (row.key, row)).collect();
        Ok(Locked { rows, themes, pictures, taken_keys, floor })
    }
}

impl Locked {
    /// The edits that this group takes on, and the memory that deciding any one of them takes.
    fn fitting<'a>(&self, edits: &'a Edits) -> (&'a Edits, usize) {
        let (mut total, mut most) = (0, 0);
        let fits = |edit: &&Arc<RoomEdit>| {
            let id = edit.theme.or_else(|| self.rows.get(&edit.target.key)?.theme);
            let theme = id.and_then(|id| self.themes.get(&id)?.as_ref().ok()?.as_ref());
            let cost = theme.map_or(0, |theme| theme.tree_cost) + tree_cost(edit.patch.as_str());
            let fits = total == 0 || total + cost <= THEME_BYTES_PER_GROUP;
            if fits {
                (total, most) = (total + cost, most.max(cost));
            }
            fits
        };
        let count = edits.iter().take_while(fits).count();
        (&edits[..count], 2 * most)
    }

    fn decide(&self, edits: &Edits) -> Decided {
        let (mut decided, mut taken_keys) = (Decided::default(), self.taken_keys.clone());
        for edit in edits {
            let verdict = match edit.key {
                Some(key) if taken_keys.contains(&key.key) => Err(store::Error::KeyTaken.into()),
                _ => self.decide_one(edit, &mut decided),
            };
            taken_keys.extend(edit.key.filter(|_| verdict.is_ok()).map(|key| key.key));
            decided.verdicts.push(verdict);
        }
        decided
    }

    fn decide_one(&self, edit: &RoomEdit, decided: &mut Decided) -> Result<State> {
        let key = edit.target.key;
        let (stored, blank) = (self.rows.get(&key), RoomRow::blank(key));
        let row = decided.writes.get(&key).map(|write| &write.row).or(stored).unwrap_or(&blank);
        let pictures = self.pictures.get(&key).map_or(&[][..], Vec::as_slice);
        let facts =
            Facts { themes: &self.themes, pictures, floor: self.floor, now: Timestamp::now() };
        let next = plan(row, edit, &facts)?;
        let state = State::from(next.as_ref().unwrap_or(row));
        let released = next.as_ref().map(|next| released_pictures(row, next)).transpose()?;
        decided.released.extend(released.filter(|it| !it.is_empty()).map(|it| (key, it)));
        let outcome = Outcome { room_revision: state.revision };
        decided.keys.extend(edit.key.map(|key| Recorded::new(key, &outcome)).transpose()?);
        if let Some(row) = next {
            let (is_new, theme_before) = (stored.is_none(), stored.and_then(|row| row.theme));
            decided.writes.insert(key, RoomWrite { row, is_new, theme_before });
            decided.resets.extend(edit.is_reset.then(|| edit.target.clone()));
        }
        Ok(state)
    }
}

fn released_pictures(before: &RoomRow, after: &RoomRow) -> serde_json::Result<Vec<PictureId>> {
    if !before.has_pictures {
        return Ok(Vec::new());
    }
    let mut released = PictureId::named_in(&before.overrides)?;
    let kept = PictureId::named_in(&after.overrides)?;
    released.retain(|id| !kept.contains(id));
    Ok(released)
}
