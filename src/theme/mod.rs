//! All that is known about `chat-room` themes. It is pure.

pub mod color;
pub mod contrast;
pub mod css;
mod fields;
pub mod legibility;
mod resolve;
mod schema;
pub mod slots;
mod starters;
pub mod unshown;

pub use resolve::resolve_colors;
pub use schema::{CHAT_ROOM, CHAT_ROOM_SCHEMA, applies_to};
pub use starters::{Starter, starters};
