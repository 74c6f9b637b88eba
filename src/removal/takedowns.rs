//! Says where some bytes are used, and takes them down.

use serde::Serialize;
use utoipa::ToSchema;

use super::error::{Error, Result};
use super::room_use::RoomUse;
use super::urls::{MOST_FILES, PublicUrls};
use crate::assets::erasure::Eraser;
use crate::cache::FRESH_FOR;
use crate::model::{Actor, Idempotency, Sha256, Takedown};
use crate::rooms::Keys;
use crate::store::{BlobUse, Store};

const MOST_USES: usize = 500;

#[derive(Serialize, ToSchema)]
pub struct BlobReport {
    /// The first 500, newest template first.
    uses: Vec<BlobUse>,
    /// Whether there are more uses.
    has_more: bool,
    /// Up to 500 rooms' pictures that are these bytes, or were made from them. Only a caller who
    /// may list rooms is told of them, here and in `urls`.
    rooms: Vec<RoomUse>,
    has_more_rooms: bool,
    #[serde(flatten)]
    #[schema(inline)]
    urls: PublicUrls,
    #[schema(required)]
    takedown: Option<Takedown>,
}

pub struct Takedowns {
    store: Store,
    eraser: Eraser,
}

impl Takedowns {
    pub fn new(store: &Store, eraser: &Eraser) -> Self {
        Self { store: store.clone(), eraser: eraser.clone() }
    }

    /// URLs start with each of `origins`, and rooms' with the last. Without `keys`, rooms are left out.
    pub async fn report(
        &self,
        sha256: Sha256,
        origins: &[String; 2],
        keys: Option<Keys>,
    ) -> Result<BlobReport> {
        self.check_known(sha256).await?;
        let reach = self.store.reach_of(sha256).await?;
        let mut uses = self.store.blob_uses(&reach, MOST_USES + 1).await?;
        let has_more = uses.len() > MOST_USES;
        uses.truncate(MOST_USES);
        let mut rooms = match keys {
            Some(keys) => self.rooms(&reach, keys, origins).await?,
            None => Vec::new(),
        };
        let urls = self.urls(&reach, &rooms, origins).await?;
        let has_more_rooms = rooms.len() > MOST_FILES;
        rooms.truncate(MOST_FILES);
        let takedown = self.store.takedown(sha256).await?;
        Ok(BlobReport { uses, has_more, rooms, has_more_rooms, urls, takedown })
    }

    pub async fn begin(
        &self,
        sha256: Sha256,
        reason: String,
        actor: &Actor,
        key: Option<Idempotency>,
    ) -> Result<()> {
        self.check_known(sha256).await?;
        let transaction = self.store.begin().await?;
        transaction.take_down(sha256, reason, actor).await?;
        Ok(transaction.commit_once(key, &()).await?)
    }

    /// Waits out every node's caches first. Otherwise a node could look for bytes that are gone,
    /// or hand them to a CDN that has just been purged.
    pub async fn finish(
        &self,
        sha256: Sha256,
        origins: &[String; 2],
        keys: Keys,
    ) -> Result<PublicUrls> {
        let Takedown { at, .. } = self.store.takedown(sha256).await?.ok_or(Error::NoBlob)?;
        tokio::time::sleep(FRESH_FOR).await;
        self.eraser.taken_down(at).await.map_err(Error::NotErased)?;
        self.eraser.past_zips().await.map_err(Error::NotErased)?;
        let reach = self.store.reach_of(sha256).await?;
        self.urls(&reach, &self.rooms(&reach, keys, origins).await?, origins).await
    }

    async fn check_known(&self, sha256: Sha256) -> Result<()> {
        self.store.knows_blob(sha256).await?.then_some(()).ok_or(Error::NoBlob)
    }

    async fn rooms(
        &self,
        reach: &[Sha256],
        keys: Keys,
        [_, own]: &[String; 2],
    ) -> Result<Vec<RoomUse>> {
        let found = self.store.picture_uses(reach, MOST_FILES + 1).await?;
        Ok(found.into_iter().map(|it| RoomUse::new(it, keys, own)).collect::<Result<_, _>>()?)
    }

    async fn urls(
        &self,
        reach: &[Sha256],
        rooms: &[RoomUse],
        origins: &[String],
    ) -> Result<PublicUrls> {
        let files = self.store.released_files(reach, MOST_FILES + 1).await?;
        Ok(PublicUrls::of(&files, rooms, origins))
    }
}
