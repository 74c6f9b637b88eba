//! Works out a room's key and its look's address, so that a room has both before it has a row.

use std::sync::Arc;

use uuid::Uuid;

use crate::cache::FreshCache;
use crate::model::{LookKey, RoomId, RoomKey, Salt, Sha256};
use crate::store::{Result, Store};

/// The deployment's secret for rooms. It is read again each second, since a restore replaces it.
#[derive(Clone)]
pub(super) struct Secret {
    store: Store,
    known: Arc<FreshCache<(), Sha256>>,
}

impl Secret {
    pub fn new(store: Store) -> Self {
        Self { store, known: Arc::default() }
    }

    pub async fn keys(&self) -> Result<Keys> {
        self.known.get(&(), || self.store.room_secret()).await.map(Keys)
    }
}

#[derive(Clone, Copy)]
pub struct Keys(Sha256);

impl Keys {
    pub fn room(self, id: &RoomId) -> RoomKey {
        RoomKey(Uuid::from_u128(self.seal(&[b"room ", id.as_str().as_bytes()])))
    }

    pub fn look(self, room: RoomKey, salt: Salt) -> LookKey {
        LookKey { room, seal: self.seal(&[b"look ", room.0.as_bytes(), &salt.0.to_be_bytes()]) }
    }

    fn seal(self, parts: &[&[u8]]) -> u128 {
        Sha256::keyed(&self.0.0, &parts.concat()).first_half()
    }
}
