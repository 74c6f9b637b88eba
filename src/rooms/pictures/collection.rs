//! Erases the pictures that no override has named for a day, and the bytes that rooms have given up.
//!
//! It looks at a picture once after its upload, and once after each time that it leaves the
//! overrides. So its cost follows what changes, and not the number of rooms.

use std::sync::Arc;
use std::time::Duration;

use tokio::sync::Notify;
use tokio::time::{MissedTickBehavior, interval};

use crate::assets::erasure::{Eraser, Error};
use crate::model::PictureId;
use crate::store::{self, PictureRow, Store};

const UNUSED_FOR: Duration = Duration::from_secs(24 * 3600);

#[derive(Clone)]
pub struct Collector {
    store: Store,
    eraser: Eraser,
    has_work: Arc<Notify>,
}

impl Collector {
    pub(super) fn new(store: &Store, eraser: &Eraser) -> Self {
        Self { store: store.clone(), eraser: eraser.clone(), has_work: Arc::default() }
    }

    /// Has the blobs that were just given up erased now, and not in the next round.
    pub fn wake(&self) {
        self.has_work.notify_one();
    }

    /// Never returns, and may be cancelled at any time.
    pub async fn keep_collecting(self, period: Duration) {
        let mut rounds = interval(period);
        rounds.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let outcome = tokio::select! {
                _ = rounds.tick() => self.round().await,
                () = self.has_work.notified() => self.eraser.unused_blobs().await,
            };
            if let Err(error) = outcome {
                tracing::warn!(%error, "the collection of pictures will go on in the next round");
            }
        }
    }

    async fn round(&self) -> Result<(), Error> {
        while self.step().await? {
            self.eraser.unused_blobs().await?;
        }
        Ok(())
    }

    /// Returns false if no picture was due.
    async fn step(&self) -> store::Result<bool> {
        let since = self.store.now().await? - UNUSED_FOR;
        let rooms = self.store.rooms_with_pictures_unused(since).await?;
        if rooms.is_empty() {
            return Ok(false);
        }
        let transaction = self.store.begin().await?;
        let mut named = Vec::new();
        for room in transaction.lock_rooms(&rooms).await? {
            let ids = PictureId::named_in(&room.overrides)?;
            named.extend(ids.into_iter().map(|id| (room.key, id)));
        }
        let due = transaction.pictures_unused(&rooms, since).await?;
        let (used, unused): (Vec<PictureRow>, _) =
            due.into_iter().partition(|picture| named.contains(&(picture.room, picture.id)));
        transaction.retain_pictures(&used).await?;
        transaction.remove_pictures(&unused).await?;
        transaction.commit().await.map(|()| true)
    }
}
