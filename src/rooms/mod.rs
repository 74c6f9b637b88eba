//! Rooms: an app's users pick a theme, change what it lets them, and get the result as a look.
//!
//! A room is one small row. Edits are merged as a template's are, and many rooms share a
//! transaction. A look is worked out when it is asked for, so a release writes to no room.

mod change;
mod dress;
mod edit;
mod error;
mod group;
mod group_commit;
mod history;
mod keys;
mod limited;
mod listing;
mod looks;
mod metrics;
pub mod pictures;
mod plan;
mod rate_limit;
mod reader;
mod service;
mod state;

pub use edit::{RoomEdit, RoomPatch, Target};
pub use error::Error;
pub use keys::Keys;
pub use listing::{RoomSummary, list};
pub use looks::{Looks, Recent};
pub use rate_limit::RateLimit;
pub use service::Rooms;
pub use state::{Edited, EditedRoom, Room, State};
