//! The services of this module, wired together.

use super::{
    Catalog, Collections, Continuity, Creator, Gate, History, Holds, Limits, Mover, Parents,
    Result, Schemas,
};
use crate::events::Feed;
use crate::settings::Settings;
use crate::store::Store;

#[derive(Clone)]
pub struct Templates {
    pub catalog: Catalog,
    pub collections: Collections,
    pub gate: Gate,
    pub mover: Mover,
    pub continuity: Continuity,
    pub creator: Creator,
    pub history: History,
    pub holds: Holds,
    pub parents: Parents,
    pub schemas: Schemas,
    pub limits: Limits,
}

impl Templates {
    pub async fn new(store: &Store, feed: &Feed, settings: &Settings) -> Result<Self> {
        let limits = Limits::from(settings);
        let history = History::new(store.clone());
        let schemas = Schemas::new(store.clone(), history.clone(), limits)?;
        let catalog = Catalog::new(store.clone(), history.clone(), feed.clone());
        let continuity = Continuity::new(store.clone()).await?;
        let gate = Gate::new(store.clone(), catalog.clone());
        Ok(Self {
            collections: Collections { store: store.clone() },
            mover: Mover { store: store.clone(), gate: gate.clone(), feed: feed.clone() },
            gate,
            creator: Creator::new(
                store.clone(),
                catalog.clone(),
                schemas.clone(),
                history.clone(),
                continuity.clone(),
                limits,
            ),
            continuity,
            holds: Holds::new(store.clone(), feed.clone()),
            parents: Parents::new(store.clone(), history.clone()),
            catalog,
            history,
            schemas,
            limits,
        })
    }
}
