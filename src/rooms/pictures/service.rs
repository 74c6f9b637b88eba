//! What the routes do with rooms' pictures.

use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use futures_util::Stream;
use uuid::Uuid;

use super::collection::Collector;
use super::error::{Error, Result};
use super::original::Original;
use super::upload::{NewPicture, Upload};
use crate::assets::blobs::Blobs;
use crate::assets::erasure::Eraser;
use crate::model::{Asset, Idempotency, LookKey, PictureId, Problem, RoomKey, Salt, TakenDown};
use crate::rooms;
use crate::rooms::edit::Target;
use crate::rooms::keys::Keys;
use crate::rooms::rate_limit::RateLimit;
use crate::settings::Settings;
use crate::shares::Share;
use crate::store::{self, Store};

/// Passes are many, so a few slow ones must not take all of a node's places.
const AT_ONCE_FOR_A_PASS: usize = 2;

pub struct Pictures {
    store: Store,
    blobs: Blobs,
    settings: Arc<Settings>,
    pub collector: Collector,
    /// How often a pass's holder may upload.
    pass_uploads: RateLimit,
}

/// An original that has been sent to a room.
pub struct Received {
    pub original: Original,
    salt: Salt,
}

impl Pictures {
    pub fn new(store: &Store, blobs: &Blobs, eraser: &Eraser, settings: &Arc<Settings>) -> Self {
        Self {
            store: store.clone(),
            blobs: blobs.clone(),
            settings: settings.clone(),
            collector: Collector::new(store, eraser),
            pass_uploads: RateLimit::per_minute(settings.pass_pictures_per_minute),
        }
    }

    /// For a pass's holder who has `under_way` uploads, this one included.
    pub fn admit_host(&self, host: Uuid, under_way: usize) -> Result<(), rooms::Error> {
        if under_way > AT_ONCE_FOR_A_PASS {
            return Err(rooms::Error::TooManyRequests(Duration::from_secs(1)));
        }
        self.pass_uploads.take(host)
    }

    pub async fn receive(
        &self,
        target: &Target,
        body: impl Stream<Item = Result<Bytes, Problem>>,
    ) -> Result<Received> {
        let salt = match target.pass_salt {
            Some(salt) => salt,
            None => {
                let head = self.store.room_heads(&[target.key]).await?.pop();
                head.map(|head| head.salt).unwrap_or_default()
            }
        };
        let Settings { data_dir, stall_timeout, .. } = &*self.settings;
        let original = Original::receive(body, data_dir.clone(), *stall_timeout).await?;
        Ok(Received { original, salt })
    }

    /// It runs to its end, and keeps `share` until then, even if the caller leaves.
    pub async fn add(
        &self,
        target: Target,
        Received { original, salt }: Received,
        key: Option<Idempotency>,
        share: Share,
    ) -> Result<NewPicture> {
        let (store, blobs) = (self.store.clone(), self.blobs.clone());
        let (quota, collector) = (self.settings.max_room_pictures, self.collector.clone());
        let upload = async move {
            let _share = share;
            let added = Upload { store, blobs, quota, target, salt, key }.run(original).await;
            // It may have evicted a picture, or left its own blob unused.
            collector.wake();
            added
        };
        tokio::spawn(upload).await?
    }

    /// An upload's first answer, if its `value` can still be used.
    pub async fn repeat(&self, room: RoomKey, first: NewPicture) -> Result<NewPicture> {
        let picture = self.store.picture(room, first.id().ok_or(Error::Erased)?).await?;
        if picture.ok_or(Error::Erased)?.is_taken_down { Err(Error::Refused) } else { Ok(first) }
    }

    /// Nothing is cached: beside sending a picture its rows cost little, and a look from one node
    /// must never name a picture that another does not know yet.
    pub async fn shown(&self, keys: Keys, look: LookKey, id: PictureId) -> Result<Asset> {
        let head = self.store.room_heads(&[look.room]).await?.pop();
        let head = head.filter(|head| keys.look(head.key, head.salt) == look);
        let overrides = head.ok_or(Error::NotShown)?.overrides;
        let picture = self.store.picture(look.room, id).await?.ok_or(Error::NotShown)?;
        if picture.is_taken_down {
            return Err(TakenDown.into());
        }
        let named = PictureId::named_in(&overrides).map_err(store::Error::from)?;
        named.contains(&id).then_some(picture).ok_or(Error::NotShown)
    }
}
