//! The built-in schema that the rest of this module gives a meaning to.

pub const CHAT_ROOM: &str = "chat-room";
pub const CHAT_ROOM_SCHEMA: &str = include_str!("../../config/chat-room.schema.json");
