//! Makes a room's picture of an original.
//!
//! All that can refuse it is checked before the costly work, and again under the room's lock.
//! Until then its blob is pinned, as a batch's are, so a crash leaves it to the collector.

use futures_util::stream;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::error::{Error, Result};
use super::original::{Encoded, Original};
use super::quota;
use crate::assets::blobs::Blobs;
use crate::model::{AssetPath, BlobKey, Idempotency, JobId, PictureId, Salt, Sha256};
use crate::rooms::edit::Target;
use crate::store::{self, PictureRow, Store};

#[derive(Serialize, Deserialize, ToSchema)]
pub struct NewPicture {
    /// What to put in an override. Unless one names it, the picture is erased after a day.
    value: String,
    /// In pixels, as it is stored.
    width: u32,
    height: u32,
}

impl NewPicture {
    pub(super) fn id(&self) -> Option<PictureId> {
        PictureId::at(&AssetPath::from_reference(&self.value)?.ok()?)
    }
}

pub(super) struct Upload {
    pub store: Store,
    pub blobs: Blobs,
    pub quota: usize,
    pub target: Target,
    /// The room's, when the request began.
    pub salt: Salt,
    pub key: Option<Idempotency>,
}

impl Upload {
    pub async fn run(self, original: Original) -> Result<NewPicture> {
        self.foresee_refusal(original.sha256).await?;
        let (encoded, original) = (original.encode().await?, original.sha256);
        if self.store.is_refused(&[encoded.sha256]).await? {
            return Err(Error::Refused);
        }
        let arrival = JobId::generate();
        self.store.begin_arrival(arrival).await?;
        let kept = self.keep(arrival, &encoded, original).await;
        if kept.is_err() {
            // If this fails too, the arrival expires.
            self.store.abandon_arrival(arrival).await.ok();
        }
        kept
    }

    async fn foresee_refusal(&self, original: Sha256) -> Result<()> {
        let (store, room) = (&self.store, self.target.key);
        if let Some(key) = self.key
            && store.recorded(key.key).await?.is_some()
        {
            return Err(store::Error::KeyTaken.into());
        }
        if store.is_refused(&[original]).await? {
            return Err(Error::Refused);
        }
        let Some(head) = store.room_heads(&[room]).await?.pop() else { return Ok(()) };
        let named = PictureId::named_in(&head.overrides).map_err(store::Error::from)?;
        quota::evicted(store.picture_rows(room).await?, &named, self.quota, store.now().await?)?;
        Ok(())
    }

    async fn keep(
        &self,
        arrival: JobId,
        encoded: &Encoded,
        original: Sha256,
    ) -> Result<NewPicture> {
        let content = (encoded.sha256, encoded.bytes.len() as u64);
        let pinned = self.store.pin_blobs(arrival, &[content]).await?.pop();
        let blob = pinned.ok_or(store::Error::Unreachable)?.key;
        // Even if the store should have it already, so that uploading a lost picture mends it.
        self.blobs.write::<Error>(blob, stream::iter([Ok(encoded.bytes.clone())])).await?;
        self.commit(arrival, (blob, encoded), original).await
    }

    async fn commit(
        &self,
        arrival: JobId,
        (BlobKey { sha256, generation }, encoded): (BlobKey, &Encoded),
        original: Sha256,
    ) -> Result<NewPicture> {
        let transaction = self.store.begin().await?;
        let room = transaction.lock_room(self.target.key).await?;
        if room.salt != self.salt {
            return Err(Error::RoomDeleted);
        }
        if transaction.is_refused_for_good(&[original, sha256]).await? {
            return Err(Error::Refused);
        }
        if !transaction.adopt_arrival(arrival).await? {
            return Err(Error::Busy);
        }
        let named = PictureId::named_in(&room.overrides).map_err(store::Error::from)?;
        let (pictures, now) = (transaction.picture_rows(room.key).await?, transaction.now().await?);
        let evicted = quota::evicted(pictures, &named, self.quota, now)?;
        let (id, width, height) = (PictureId::generate(), encoded.width, encoded.height);
        let picture = PictureRow {
            room: room.key,
            id,
            room_id: self.target.id.as_str().to_owned(),
            sha256,
            generation,
            original,
            size: encoded.bytes.len() as i64,
            width: width as i32,
            height: height as i32,
            created_at: now,
            unused_since: Some(now),
        };
        transaction.add_picture(picture, arrival, &evicted).await?;
        let answer = NewPicture { value: id.value(), width, height };
        transaction.commit_once(self.key, &answer).await?;
        Ok(answer)
    }
}
