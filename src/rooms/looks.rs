//! A room's look: its row, which is kept for a second, laid over the live theme.
//!
//! What is rendered is kept by its content, so rooms that are dressed alike share it.

use std::sync::Arc;

use super::dress::dress;
use super::error::{Error, Result};
use super::keys::Secret;
use super::reader::{Reader, Seen};
use crate::cache::FreshCache;
use crate::delivery::{Delivery, Format, LiveTheme, Outfit, Rendered, Rendering};
use crate::model::{LookKey, RoomKey, Sha256};
use crate::shares::Who;

const ROOM_BYTES: usize = 8 << 20;

/// A room as it was at most a second ago.
pub struct Recent {
    pub seen: Seen,
    key: LookKey,
    /// Of all that its look depends on, besides its theme.
    digest: Sha256,
}

#[derive(Clone)]
pub struct Looks {
    reader: Reader,
    secret: Secret,
    delivery: Delivery,
    rooms: Arc<FreshCache<RoomKey, Arc<Recent>>>,
}

impl Looks {
    pub(super) fn new(reader: Reader, secret: Secret, delivery: Delivery) -> Self {
        let size_of = |room: &Arc<Recent>| {
            let Seen { state, pictures } = &room.seen;
            size_of::<Recent>() + state.overrides.as_str().len() + size_of_val(&pictures[..])
        };
        let rooms = Arc::new(FreshCache::sized(ROOM_BYTES, size_of));
        Self { reader, secret, delivery, rooms }
    }

    /// Makes a change show at once on this node.
    pub(super) fn forget(&self, room: RoomKey) {
        self.rooms.forget(&room);
    }

    /// The room whose address this is.
    pub async fn room(&self, key: LookKey) -> Result<Arc<Recent>> {
        let room = self.rooms.get(&key.room, || self.read(key.room)).await?;
        Some(room).filter(|room| room.key == key).ok_or(Error::NoLook)
    }

    async fn read(&self, room: RoomKey) -> Result<Arc<Recent>> {
        let seen = self.reader.read(room).await?;
        let key = self.secret.keys().await?.look(room, seen.state.salt);
        let shown = seen.pictures.iter().filter(|picture| !picture.is_taken_down);
        let urls: String = shown.map(|picture| key.picture_url("", picture.id)).collect();
        let digest = Sha256::of_parts(&[seen.state.overrides.as_str().as_bytes(), urls.as_bytes()]);
        Ok(Arc::new(Recent { seen, key, digest }))
    }

    /// The URLs of the theme's files start with the first origin, and the pictures' with the second.
    pub async fn get(
        &self,
        key: LookKey,
        format: Format,
        [origin, own_origin]: [String; 2],
        who: &impl Fn() -> Who,
    ) -> Result<Arc<Rendered>> {
        let room = self.room(key).await?;
        let theme = match room.seen.state.theme {
            Some(id) => self.delivery.live_theme(id).await?.map(|live| live.theme),
            None => None,
        };
        let Some(theme) = theme else { return Ok(self.delivery.bare_look(format).await?) };
        let added = Some((room.digest, own_origin.clone()));
        let rendering = Rendering { version: theme.version, format, origin, room: added };
        let outfit = || {
            let shown =
                room.seen.pictures.iter().map(|it| (*it, key.picture_url(&own_origin, it.id)));
            let added_bytes = room.seen.state.overrides.as_str().len();
            let (pictures, room) = (shown.collect(), room.clone());
            let config = move |theme: &LiveTheme| {
                let Seen { state, pictures } = &room.seen;
                Ok(dress(theme, &state.overrides.to_value()?, pictures)?.config)
            };
            Outfit { config, added_bytes, pictures }
        };
        Ok(self.delivery.rendered(&rendering, outfit, who).await?)
    }
}
