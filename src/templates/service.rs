//! The services of this module, wired together.

use super::{Catalog, History, Holds, Limits, Schemas};
use crate::cluster::lock::Locks;
use crate::events::Feed;
use crate::model::Result;
use crate::settings::Settings;
use crate::store::Store;

#[derive(Clone)]
pub struct Templates {
    pub catalog: Catalog,
    pub history: History,
    pub holds: Holds,
    pub schemas: Schemas,
    pub limits: Limits,
}

impl Templates {
    pub fn new(store: &Store, locks: &Locks, feed: &Feed, settings: &Settings) -> Result<Self> {
        let limits = Limits::from(settings);
        let schemas = Schemas::new(store.clone(), limits)?;
        let history = History::new(store.clone());
        Ok(Self {
            catalog: Catalog::new(
                store.clone(),
                schemas.clone(),
                history.clone(),
                feed.clone(),
                limits,
            ),
            holds: Holds::new(store.clone(), locks.clone(), feed.clone()),
            history,
            schemas,
            limits,
        })
    }
}
