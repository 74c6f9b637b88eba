//! The `data` of the event `room.changed`. It has none of a room's content, which can be erased.

use serde::Serialize;

use crate::model::{Revision, RoomId, TemplateId};

#[derive(Serialize)]
pub(super) struct RoomChanged {
    pub room: RoomId,
    pub revision: Revision,
    pub theme: Option<TemplateId>,
    pub change: Change,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Change {
    Edited,
    Reset,
    Deleted,
}
