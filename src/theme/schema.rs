//! The built-in schema that the rest of this module gives a meaning to.

pub const CHAT_ROOM: &str = "chat-room";
pub const CHAT_ROOM_SCHEMA: &str = include_str!("../../config/chat-room.schema.json");

/// The sections that are no part of a look: no room overrides them, and no stylesheet has them.
pub(super) const ABOUT_THE_THEME: [&str; 2] = ["listing", "customizable"];
