//! Reads rooms as they are now.

use std::collections::HashMap;

use super::state::State;
use crate::model::{PictureId, RoomKey, RoomPicture};
use crate::store::{Result, RoomHead, SharedReads, Store};

#[derive(Clone)]
pub struct Seen {
    pub state: State,
    /// Those that its overrides name.
    pub pictures: Vec<RoomPicture>,
}

#[derive(Clone)]
pub(super) struct Reader(SharedReads<RoomKey, Seen>);

impl Reader {
    pub fn start(store: &Store) -> Self {
        Self(SharedReads::start(store, |store, keys| {
            Box::pin(async { with_pictures(store, store.room_heads(keys).await?).await })
        }))
    }

    pub async fn read(&self, room: RoomKey) -> Result<Seen> {
        let blank = || Seen { state: State::blank(), pictures: Vec::new() };
        Ok(self.0.read(room).await?.unwrap_or_else(blank))
    }
}

pub(super) async fn with_pictures(
    store: &Store,
    heads: Vec<RoomHead>,
) -> Result<HashMap<RoomKey, Seen>> {
    let keys = Vec::from_iter(heads.iter().filter(|it| it.has_pictures).map(|it| it.key));
    let mut uploaded = store.pictures_of(&keys).await?;
    let seen = |head: RoomHead| {
        let (key, state) = (head.key, State::from(head));
        let mut pictures = uploaded.remove(&key).unwrap_or_default();
        if !pictures.is_empty() {
            let named = PictureId::named_by(&state.overrides.to_value()?);
            pictures.retain(|picture| named.contains(&picture.id));
        }
        Ok((key, Seen { state, pictures }))
    };
    heads.into_iter().map(seen).collect()
}
