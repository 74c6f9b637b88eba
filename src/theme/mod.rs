//! All that is known about `chat-room` themes. It is pure.

pub mod contrast;
pub mod css;
pub mod legibility;
mod schema;
pub mod slots;
mod starters;

pub use schema::{CHAT_ROOM, CHAT_ROOM_SCHEMA, applies_to};
pub use starters::{Starter, starters};
