//! What a caller wants done to a room.

use serde::Deserialize;
use serde_json::{Map, Value, json};
use utoipa::ToSchema;

use super::error::{Error, Result};
use super::state::{OVERRIDES, THEME};
use crate::merge::{Json, present};
use crate::model::{
    Actor, AppUser, Base, Config, Idempotency, RoomId, RoomKey, Salt, TemplateId, TemplateRef,
};

/// A room, and who has been let into it.
#[derive(Clone)]
pub struct Target {
    pub id: RoomId,
    pub key: RoomKey,
    pub actor: Actor,
    /// The salt that the room must still have, if the caller has a pass.
    pub pass_salt: Option<Salt>,
}

impl Target {
    /// Refuses a pass from before the room, which now has `salt`, was deleted.
    pub fn admit(&self, salt: Salt) -> Result<()> {
        if self.pass_salt.is_none_or(|its| its == salt) { Ok(()) } else { Err(Error::PassEnded) }
    }
}

/// An RFC 7396 merge patch of a room.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct RoomPatch {
    /// A live theme's id or slug, or null for none.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<String>)]
    pub theme: Option<Option<TemplateRef>>,
    /// Part of a config. A null removes that override, or all of them.
    #[serde(default, deserialize_with = "present")]
    #[schema(value_type = Option<Config>)]
    pub overrides: Option<Option<Map<String, Value>>>,
}

pub struct RoomEdit {
    pub(super) target: Target,
    pub(super) base: Base,
    pub(super) key: Option<Idempotency>,
    /// A merge patch of the room's document.
    pub(super) patch: Json,
    /// The theme that the patch chooses.
    pub(super) theme: Option<TemplateId>,
    /// Whose claim lets it choose a limited edition.
    pub(super) user: Option<AppUser>,
    pub(super) is_reset: bool,
}

impl RoomEdit {
    /// `theme` and `overrides` are as in a [`RoomPatch`].
    pub(super) fn new(
        target: Target,
        (base, key): (Base, Option<Idempotency>),
        theme: Option<Option<TemplateId>>,
        overrides: Option<Value>,
    ) -> Self {
        let mut patch = Map::with_capacity(2);
        patch.extend(theme.map(|theme| (THEME.to_owned(), json!(theme))));
        patch.extend(overrides.map(|overrides| (OVERRIDES.to_owned(), overrides)));
        let (patch, theme) = (Json::of(&patch.into()), theme.flatten());
        Self { target, base, key, patch, theme, user: None, is_reset: false }
    }

    /// An operator's removal of all overrides and pictures.
    pub fn reset(target: Target, base: Base, key: Option<Idempotency>) -> Self {
        Self { is_reset: true, ..Self::new(target, (base, key), None, Some(Value::Null)) }
    }
}
