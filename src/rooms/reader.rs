//! Reads rooms as they are now. The requests that arrive while a query runs share the next one.

use std::collections::HashMap;
use std::sync::Arc;

use tokio::sync::{Semaphore, mpsc, oneshot};

use super::state::State;
use crate::model::{PictureId, RoomKey, RoomPicture};
use crate::shares::PATIENCE;
use crate::store::{Error, Result, RoomHead, Store};

const ROOMS_PER_QUERY: usize = 128;
const QUERIES_AT_ONCE: usize = 2;

#[derive(Clone)]
pub struct Seen {
    pub state: State,
    /// Those that its overrides name.
    pub pictures: Vec<RoomPicture>,
}

type Asking = (RoomKey, oneshot::Sender<Result<Seen>>);

#[derive(Clone)]
pub(super) struct Reader(mpsc::Sender<Asking>);

impl Reader {
    /// Its task ends when it is dropped.
    pub fn start(store: Store) -> Self {
        let (sender, mut receiver) = mpsc::channel(8 * ROOMS_PER_QUERY);
        let turns = Arc::new(Semaphore::new(QUERIES_AT_ONCE));
        tokio::spawn(async move {
            while let Ok(turn) = turns.clone().acquire_owned().await {
                let (mut asking, store) = (Vec::new(), store.clone());
                if receiver.recv_many(&mut asking, ROOMS_PER_QUERY).await == 0 {
                    break;
                }
                tokio::spawn(async move {
                    answer(&store, asking).await;
                    drop(turn);
                });
            }
        });
        Self(sender)
    }

    pub async fn read(&self, room: RoomKey) -> Result<Seen> {
        let (reply, seen) = oneshot::channel();
        let ask = async {
            self.0.send((room, reply)).await.ok()?;
            seen.await.ok()
        };
        tokio::time::timeout(PATIENCE, ask).await.ok().flatten().unwrap_or(Err(Error::Unreachable))
    }
}

async fn answer(store: &Store, asking: Vec<Asking>) {
    let keys = Vec::from_iter(asking.iter().map(|(key, _)| *key));
    let found = async { with_pictures(store, store.room_heads(&keys).await?).await }.await;
    let blank = || Seen { state: State::blank(), pictures: Vec::new() };
    for (key, reply) in asking {
        let seen = found.as_ref().map(|found| found.get(&key).cloned().unwrap_or_else(blank));
        reply.send(seen.map_err(Error::clone)).ok();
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
