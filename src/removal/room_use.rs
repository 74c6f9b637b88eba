//! A room's picture, as the report on its bytes shows it.

use serde::Serialize;
use utoipa::ToSchema;

use crate::model::PictureId;
use crate::rooms::Keys;
use crate::store::{PictureUse, Result};

#[derive(Serialize, ToSchema)]
pub(super) struct RoomUse {
    /// The app's id for the room.
    room: String,
    /// What names the picture in an override.
    value: String,
    pub url: String,
    /// The room's overrides name it. Its `url` works only while they do.
    is_current: bool,
    #[serde(skip)]
    pub look_url: String,
}

impl RoomUse {
    pub fn new(found: PictureUse, keys: Keys, origin: &str) -> Result<Self> {
        let PictureUse { room, picture, room_id, salt, overrides } = found;
        let look = keys.look(room, salt);
        Ok(Self {
            room: room_id,
            value: picture.value(),
            url: look.picture_url(origin, picture),
            is_current: PictureId::named_in(&overrides)?.contains(&picture),
            look_url: look.url(origin),
        })
    }
}
