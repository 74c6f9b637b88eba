//! Reads rooms as they are now. The requests that arrive while a query runs share the next one.

use std::collections::HashMap;

use super::state::State;
use crate::groups::{Queue, Worker};
use crate::model::{PictureId, RoomKey, RoomPicture};
use crate::shares::PATIENCE;
use crate::store::{Error, Result, RoomHead, Store};

const QUERIES_AT_ONCE: usize = 2;

#[derive(Clone)]
pub struct Seen {
    pub state: State,
    /// Those that its overrides name.
    pub pictures: Vec<RoomPicture>,
}

#[derive(Clone)]
pub(super) struct Reader(Queue<Query>);

impl Reader {
    pub fn start(store: Store) -> Self {
        let queries = [(); QUERIES_AT_ONCE].map(|()| Query(store.clone()));
        Self(Queue::start(8 * Query::LARGEST_GROUP, queries))
    }

    pub async fn read(&self, room: RoomKey) -> Result<Seen> {
        let seen = tokio::time::timeout(PATIENCE, self.0.ask(room)).await;
        seen.ok().flatten().unwrap_or(Err(Error::Unreachable))
    }
}

struct Query(Store);

impl Worker for Query {
    type Job = RoomKey;
    type Answer = Result<Seen>;
    const LARGEST_GROUP: usize = 128;
    const SKIPS_ABANDONED: bool = true;

    async fn answer(&mut self, keys: &[RoomKey]) -> Vec<Result<Seen>> {
        let store = &self.0;
        let found = async { with_pictures(store, store.room_heads(keys).await?).await }.await;
        let blank = || Seen { state: State::blank(), pictures: Vec::new() };
        let seen = |key| match &found {
            Ok(found) => Ok(found.get(key).cloned().unwrap_or_else(blank)),
            Err(error) => Err(error.clone()),
        };
        keys.iter().map(seen).collect()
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
