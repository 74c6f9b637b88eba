//! What `pull` and `push` share: a template as a folder, and the server that it came from.

mod folder;
mod lost_base;
mod plan;
mod records;
mod server;
pub mod terminal;
mod theme_file;
mod update;

pub use folder::{Folder, LocalFile};
pub use lost_base::{base_is_lost, start_afresh};
pub use plan::Side;
pub use records::{PendingPush, Records, Version};
pub use server::{Connection, Server};
pub use update::update;
