//! The built-in schema that the rest of this module gives a meaning to.

pub const CHAT_ROOM: &str = "chat-room";
pub const CHAT_ROOM_SCHEMA: &str = include_str!("../../config/chat-room.schema.json");

/// Whether a template with this schema has slots, units in its stylesheet, and texts to check.
pub fn applies_to(schema: &str) -> bool {
    schema == CHAT_ROOM
}
