//! A room at one revision, and the document as which it is merged.

use serde::Serialize;
use serde_json::{Map, Value};
use utoipa::ToSchema;

use crate::model::{Config, Revision, RoomId, Salt, TemplateId};
use crate::store::{RoomHead, RoomRow};

pub(super) const THEME: &str = "theme";
pub(super) const OVERRIDES: &str = "overrides";

#[derive(Clone)]
pub struct State {
    pub revision: Revision,
    pub salt: Salt,
    pub theme: Option<TemplateId>,
    pub overrides: Config,
}

/// What an edit is answered from: see [`EditedRoom`].
pub struct Edited {
    pub state: State,
    pub is_later: bool,
}

/// A room as the API shows it.
#[derive(Serialize, ToSchema)]
pub struct Room {
    room: RoomId,
    #[schema(value_type = i64)]
    pub revision: Revision,
    #[schema(required)]
    theme: Option<TemplateId>,
    /// All that the room has set, whether or not its theme now allows it.
    overrides: Config,
    /// Where its look is. This changes only when the room is deleted.
    url: String,
}

/// A room as an edit left it.
#[derive(Serialize, ToSchema)]
pub struct EditedRoom {
    #[serde(flatten)]
    pub room: Room,
    /// Only in the answer to a repeat that came too late for the room as its edit left it. This is
    /// then the room as it is now.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_later: bool,
}

impl Room {
    pub fn new(room: RoomId, State { revision, theme, overrides, .. }: State, url: String) -> Self {
        Self { room, revision, theme, overrides, url }
    }
}

impl State {
    /// Of a room that was never written.
    pub(super) fn blank() -> Self {
        let overrides = Config::from_stored("{}".to_owned());
        Self { revision: 0, salt: Salt::default(), theme: None, overrides }
    }

    pub(super) fn of_document(revision: Revision, salt: Salt, document: &Value) -> Self {
        let overrides = Config::from_value(&document[OVERRIDES]);
        Self { revision, salt, theme: theme_in(document), overrides }
    }

    /// `{theme, overrides}`, with no `theme` in place of a null one.
    pub(super) fn document(&self) -> serde_json::Result<Value> {
        let mut members = Map::with_capacity(2);
        members.extend(self.theme.map(|id| (THEME.to_owned(), id.to_string().into())));
        members.insert(OVERRIDES.to_owned(), self.overrides.to_value()?);
        Ok(members.into())
    }
}

pub(super) fn theme_in(document: &Value) -> Option<TemplateId> {
    document[THEME].as_str()?.parse().ok()
}

impl From<&RoomRow> for State {
    fn from(&RoomRow { revision, salt, theme, ref overrides, .. }: &RoomRow) -> Self {
        Self { revision, salt, theme, overrides: Config::from_stored(overrides.clone()) }
    }
}

impl From<RoomHead> for State {
    fn from(RoomHead { revision, salt, theme, overrides, .. }: RoomHead) -> Self {
        Self { revision, salt, theme, overrides: Config::from_stored(overrides) }
    }
}
