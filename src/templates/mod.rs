//! Templates: their catalog, schemas, history, holds, edits and live events.

mod catalog;
pub mod edit;
mod feed;
mod history;
mod holds;
mod references;
mod rules;
mod schemas;
mod starters;
mod touched;
mod verify;

use std::sync::Arc;

use tokio_util::sync::CancellationToken;

pub use catalog::{Catalog, CreateTemplate, Template};
pub use feed::{Event, Feed};
pub use history::{Diff, History};
pub use holds::{HoldRequest, Holds, LockEntry};
pub use references::{references, replace_references};
pub use rules::Limits;
pub use schemas::{CHAT_ROOM, SchemaName, Schemas};
pub use starters::{Starter, starters};
pub use verify::verify_history;

use crate::lock::Locks;
use crate::model::Result;
use crate::platform::bus::Bus;
use crate::platform::metrics::Registry;
use crate::platform::settings::Settings;
use crate::store::Store;
use edit::Editor;

#[derive(Clone)]
pub struct Templates {
    pub catalog: Catalog,
    pub editor: Editor,
    pub feed: Feed,
    pub history: History,
    pub holds: Holds,
    pub schemas: Schemas,
    pub limits: Limits,
}

impl Templates {
    /// Starts tasks on the current runtime. Event streams end when `stopping` is cancelled.
    pub fn new(
        store: &Store,
        locks: &Locks,
        bus: &Bus,
        settings: &Arc<Settings>,
        registry: &mut Registry,
        stopping: &CancellationToken,
    ) -> Result<Self> {
        let limits = Limits::from(&**settings);
        let schemas = Schemas::new(store.clone(), limits)?;
        let history = History::new(store.clone());
        let feed = Feed::new(store.clone(), bus.clone(), settings, stopping.clone());
        Ok(Self {
            catalog: Catalog::new(
                store.clone(),
                schemas.clone(),
                history.clone(),
                feed.clone(),
                limits,
            ),
            editor: Editor::new(store, locks, &schemas, &history, &feed, settings, registry),
            holds: Holds::new(store.clone(), locks.clone(), feed.clone()),
            feed,
            history,
            schemas,
            limits,
        })
    }
}
