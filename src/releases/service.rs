//! Runs each change to a template's releases in one transaction, under the lock on its row.

use super::checks::{self, Checks};
use super::error::{Error, Result};
use super::fit;
use super::request::Publish;
use super::rules::{self, Ends, Plan};
use crate::delivery::Delivery;
use crate::events::Feed;
use crate::model::{
    Actor, BadBase, Denied, Idempotency, Page, Release, ReleaseId, ReleaseState, Revision,
    TemplateId, Window,
};
use crate::store::Store;
use crate::templates::Templates;

#[derive(Clone)]
pub struct Releases {
    store: Store,
    templates: Templates,
    feed: Feed,
    delivery: Delivery,
}

impl Releases {
    pub fn new(store: Store, templates: Templates, feed: Feed, delivery: Delivery) -> Self {
        Self { store, templates, feed, delivery }
    }

    pub async fn publish(
        &self,
        id: TemplateId,
        request: Publish,
        actor: &Actor,
        key: Option<Idempotency>,
    ) -> Result<Release> {
        // Before the lock, so that edits go on meanwhile.
        let files = Box::pin(self.delivery.prepare(id, request.revision)).await?;
        let listing = match files.clone() {
            Some(files) => {
                Box::pin(fit::check(&self.templates, id, request.revision)).await?;
                Box::pin(self.delivery.catalogue.listing((id, request.revision), files)).await?
            }
            None => None,
        };
        let transaction = self.store.begin().await?;
        let (current, timeline) =
            transaction.lock_timeline(id).await?.ok_or(Denied::NoTemplate(id))?;
        let has_revision = transaction.has_revision(id, request.revision).await?;
        let Some(files) = files.filter(|_| has_revision) else {
            return Err(BadBase::Unknown { base: request.revision, current }.into());
        };
        let Plan { release, cancels } =
            rules::publish(request, actor, ReleaseId::generate(), &timeline)?;
        transaction.end_each(&cancels, timeline.now, actor).await?;
        transaction.add_release(&release, &files, actor).await?;
        if let Some(listing) = listing {
            transaction.add_listing(&release, listing).await?;
        }
        transaction.commit_once(key, &release).await?;
        self.changed(id);
        Ok(release)
    }

    pub async fn cancel(
        &self,
        id: TemplateId,
        release: ReleaseId,
        actor: &Actor,
        key: Option<Idempotency>,
    ) -> Result<()> {
        self.end(id, release, rules::cancel, actor, key).await
    }

    pub async fn withdraw(
        &self,
        id: TemplateId,
        release: ReleaseId,
        if_live: bool,
        actor: &Actor,
        key: Option<Idempotency>,
    ) -> Result<()> {
        self.end(id, release, |state| rules::withdraw(state, if_live), actor, key).await
    }

    async fn end(
        &self,
        id: TemplateId,
        release: ReleaseId,
        rule: impl FnOnce(ReleaseState) -> Result<Ends>,
        actor: &Actor,
        key: Option<Idempotency>,
    ) -> Result<()> {
        let transaction = self.store.begin().await?;
        let (_, timeline) = transaction.lock_timeline(id).await?.ok_or(Denied::NoTemplate(id))?;
        let release = transaction.release(&timeline, release).await?.ok_or(Error::NoRelease)?;
        match rule(release.state)? {
            Ends::Nothing => {}
            Ends::ThisOne => transaction.end_each(&[release], timeline.now, actor).await?,
            Ends::All => transaction.end_timeline(&timeline, actor).await?,
        }
        transaction.commit_once(key, &()).await?;
        self.changed(id);
        Ok(())
    }

    pub async fn list(
        &self,
        id: TemplateId,
        state: Option<ReleaseState>,
        window: Window<ReleaseId>,
    ) -> Result<Page<Release>> {
        self.store.existing(id).await?;
        Ok(self.store.releases(id, state, window).await?)
    }

    pub async fn checks(&self, id: TemplateId, revision: Option<Revision>) -> Result<Checks> {
        Ok(checks::run(&self.store, &self.templates, id, revision).await?)
    }

    /// Makes a change to what is public show at once on this node. The others follow in a second.
    pub fn changed(&self, id: TemplateId) {
        self.delivery.forget(id);
        self.feed.changed(id);
    }
}
