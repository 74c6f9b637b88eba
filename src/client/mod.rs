//! What `pull` and `push` share: a template as a folder, and the server that it came from.

mod folder;
mod plan;
mod records;
mod server;
pub mod terminal;
mod update;

pub use folder::{Folder, LocalFile};
pub use plan::Side;
pub use records::{PendingPush, Records, Version};
pub use server::{Connection, Server};
pub use update::update;

/// Runs file work off the async threads.
async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> anyhow::Result<T> + Send + 'static,
) -> anyhow::Result<T> {
    tokio::task::spawn_blocking(work).await?
}
