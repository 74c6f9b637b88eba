//! Publishing: a release pins one revision for apps.

mod checks;

use serde::Deserialize;
use utoipa::ToSchema;

pub use checks::Checks;

use crate::delivery::Delivery;
use crate::events::Feed;
use crate::model::{
    Caller, Page, PageRequest, Release, ReleaseId, Result, Revision, TemplateId, Timestamp,
};
use crate::store::Store;
use crate::templates::History;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Publish {
    /// The revision that was reviewed. Later edits stay out of the release.
    #[schema(value_type = i64)]
    pub revision: Revision,
    /// Now, unless given.
    pub publish_at: Option<Timestamp>,
}

#[derive(Clone)]
pub struct Releases {
    store: Store,
    history: History,
    feed: Feed,
    delivery: Delivery,
}

impl Releases {
    pub fn new(store: Store, history: History, feed: Feed, delivery: Delivery) -> Self {
        Self { store, history, feed, delivery }
    }

    pub async fn publish(
        &self,
        id: TemplateId,
        request: Publish,
        caller: &Caller,
    ) -> Result<Release> {
        self.store
            .publish(id, request.revision, request.publish_at, &caller.name)
            .await
            .inspect(|_| self.changed(id))
    }

    pub async fn list(&self, id: TemplateId, page: &PageRequest) -> Result<Page<Release>> {
        self.store.existing(id).await?;
        self.store.releases(id, page).await
    }

    pub async fn end(&self, id: TemplateId, release: ReleaseId, caller: &Caller) -> Result<()> {
        self.store.end_release(id, release, &caller.name).await.inspect(|()| self.changed(id))
    }

    /// Makes a change to what is public show at once on this node. The others follow in a second.
    pub fn changed(&self, id: TemplateId) {
        self.delivery.forget(id);
        self.feed.changed(id);
    }
}
