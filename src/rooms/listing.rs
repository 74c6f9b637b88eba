//! Rooms as operators review them.

use serde::Serialize;
use utoipa::ToSchema;

use super::error::Result;
use super::keys::Keys;
use super::reader::{Seen, with_pictures};
use super::state::Room;
use crate::model::{Page, RoomId, RoomPicture, Sha256, Timestamp, Window};
use crate::store::{self, ListedRoom, RoomCursor, RoomFilter, Store};

#[derive(Serialize, ToSchema)]
pub struct RoomSummary {
    #[serde(flatten)]
    #[schema(inline)]
    room: Room,
    changed_at: Timestamp,
    /// A pass's user, or the name of a token or an operator.
    changed_by: String,
    /// Those of its own that its overrides name.
    pictures: Vec<ListedPicture>,
}

#[derive(Serialize, ToSchema)]
struct ListedPicture {
    /// The string that names it in the overrides.
    value: String,
    url: String,
    /// What to take it down by.
    sha256: Sha256,
    width: u32,
    height: u32,
    size: u64,
    taken_down: bool,
}

/// Addresses start with `origin`.
pub async fn list(
    store: &Store,
    filter: RoomFilter,
    window: Window<RoomCursor>,
    (keys, origin): (Keys, &str),
) -> Result<Page<RoomSummary>> {
    let Page { items, next_cursor } = store.rooms(filter, window).await?;
    let mut seen = with_pictures(store, items.iter().map(|it| it.head.clone()).collect()).await?;
    let summary = |ListedRoom { head, id, changed_by }| {
        let Seen { state, pictures } = seen.remove(&head.key)?;
        let look = keys.look(head.key, state.salt);
        let picture = |RoomPicture { id, sha256, size, width, height, is_taken_down }| {
            let (value, url) = (id.value(), look.picture_url(origin, id));
            ListedPicture { value, url, sha256, width, height, size, taken_down: is_taken_down }
        };
        let pictures = pictures.into_iter().map(picture).collect();
        let room = Room::new(RoomId::try_from(id).ok()?, state, look.url(origin));
        Some(RoomSummary { room, changed_at: head.changed_at, changed_by, pictures })
    };
    let items = items.into_iter().map(summary).collect::<Option<_>>();
    let damaged = || store::Error::Fault("a stored room's id is damaged".into());
    Ok(Page { items: items.ok_or_else(damaged)?, next_cursor })
}
