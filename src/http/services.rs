//! What the routes work with.

use std::sync::Arc;

use super::capacity::Capacity;
use crate::accounts::Accounts;
use crate::assets::blobs::Blobs;
use crate::cluster::lock::Locks;
use crate::delivery::Delivery;
use crate::editing::{Commands, Editor};
use crate::editions::Editions;
use crate::events::Feed;
use crate::releases::Releases;
use crate::removal::{Purges, Takedowns};
use crate::rooms::Rooms;
use crate::rooms::pictures::Pictures;
use crate::settings::Settings;
use crate::sign_on::SignOn;
use crate::store::Store;
use crate::templates::Templates;
use crate::uploads::Uploads;
use crate::variants::Variants;
use crate::webhooks::Webhooks;

pub struct Services {
    pub settings: Arc<Settings>,
    pub capacity: Capacity,
    pub store: Store,
    pub locks: Locks,
    pub blobs: Blobs,
    pub accounts: Accounts,
    pub sign_on: Option<SignOn>,
    pub templates: Templates,
    pub editor: Editor,
    pub feed: Feed,
    pub delivery: Delivery,
    pub uploads: Uploads,
    pub webhooks: Webhooks,
    pub releases: Releases,
    pub rooms: Rooms,
    pub editions: Editions,
    pub pictures: Pictures,
    pub takedowns: Takedowns,
    pub purges: Purges,
}

impl Services {
    pub(super) fn variants(&self) -> Variants<'_> {
        Variants { editor: &self.editor, history: &self.templates.history, store: &self.store }
    }

    pub(super) fn commands(&self) -> Commands<'_> {
        Commands { editor: &self.editor, history: &self.templates.history, store: &self.store }
    }
}
