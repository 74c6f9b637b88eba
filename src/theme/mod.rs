//! All that is known about `chat-room` themes. It is pure.

pub mod color;
pub mod contrast;
pub mod css;
mod customizable;
pub mod design_tokens;
mod extension;
pub mod fields;
mod independence;
mod layout;
pub mod legibility;
mod listing;
mod mode;
pub mod overrides;
mod paint;
mod places;
pub mod references;
mod schema;
pub mod slots;
mod starters;
pub mod unshown;

pub use customizable::customizable_errors;
pub use extension::{BadExtension, EXTENDS_KEYWORD, compose};
pub use independence::concerns_only_itself;
pub use layout::{BadLayout, COLOR_KEYWORD, Layout};
pub use listing::listing;
pub use mode::Mode;
pub use schema::{CHAT_ROOM, CHAT_ROOM_SCHEMA};
pub use starters::{Starter, starters};
