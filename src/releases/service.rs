//! Runs each change to releases in one transaction, under the locks on their templates' rows.

use serde::Serialize;

use super::checks::{self, Checks};
use super::error::{Error, Result};
use super::preparation::prepare;
use super::previews::Previews;
use super::request::{Item, Publish, PublishGroup, PublishedGroup};
use super::rules::{self, Ends};
use super::terms::Terms;
use super::{ends, group, publishing};
use crate::delivery::Delivery;
use crate::events::Feed;
use crate::model::{
    Actor, GroupId, Idempotency, Page, Release, ReleaseId, ReleaseState, Revision, ScheduleCursor,
    ScheduleEntry, TemplateId, Visible, Window,
};
use crate::shares::{PATIENCE, Shares, Who};
use crate::store::Store;
use crate::templates::Templates;

#[derive(Clone)]
pub struct Releases {
    pub previews: Previews,
    store: Store,
    templates: Templates,
    feed: Feed,
    delivery: Delivery,
    /// Each has all its lists of files in memory.
    groups: Shares,
}

impl Releases {
    pub fn new(store: Store, templates: Templates, feed: Feed, delivery: Delivery) -> Self {
        let groups = Shares::new("3 groups being published", 3, 256);
        let previews = Previews {
            store: store.clone(),
            templates: templates.clone(),
            delivery: delivery.clone(),
        };
        Self { previews, store, templates, feed, delivery, groups }
    }

    pub async fn publish(
        &self,
        id: TemplateId,
        request: Publish,
        actor: &Actor,
        key: Option<Idempotency>,
    ) -> Result<Release> {
        let (terms, item) = Terms::of_one(id, request);
        self.publish_all((&terms, &[item]), actor, key, |mut one| one.remove(0)).await
    }

    pub async fn publish_group(
        &self,
        request: PublishGroup,
        actor: &Actor,
        key: Option<Idempotency>,
    ) -> Result<PublishedGroup> {
        let (terms, items) = group::read(request, &self.templates.catalog).await?;
        let who = Who::Caller(actor.id.unwrap_or_default());
        let _turn = self.groups.take(&who, 1, PATIENCE).await?;
        self.publish_all((&terms, &items), actor, key, |items| PublishedGroup { items }).await
    }

    /// `answer` gets one release for each item, and gives what a repeat is answered with too.
    async fn publish_all<T: Serialize>(
        &self,
        asked @ (terms, items): (&Terms, &[Item]),
        actor: &Actor,
        key: Option<Idempotency>,
        answer: impl FnOnce(Vec<Release>) -> T,
    ) -> Result<T> {
        // So that a slip is refused before the slow part.
        terms.note()?;
        terms.start(self.store.now().await?)?;
        let prepared = Box::pin(prepare((&self.templates, &self.delivery), terms, items)).await?;
        let transaction = self.store.begin().await?;
        let answer =
            answer(Box::pin(publishing::write(&transaction, asked, prepared, actor)).await?);
        transaction.commit_once(key, &answer).await?;
        self.changed(&Vec::from_iter(items.iter().map(|item| item.template)));
        Ok(answer)
    }

    /// Cancels all of it that is still scheduled.
    pub async fn cancel_group(
        &self,
        group: GroupId,
        actor: &Actor,
        key: Option<Idempotency>,
    ) -> Result<()> {
        let transaction = self.store.begin().await?;
        let (now, releases) = transaction.lock_group(group).await?;
        if releases.is_empty() {
            return Err(Error::NoGroup);
        }
        let mut scheduled = Vec::new();
        for release in releases {
            if rules::cancel(release.state)? == Ends::ThisOne {
                scheduled.push(release);
            }
        }
        let ids = Vec::from_iter(scheduled.iter().map(|release| release.template));
        transaction.end_each(&scheduled, now, actor).await?;
        ends::close_gaps(&transaction, &ids, now).await?;
        transaction.commit_once(key, &()).await?;
        self.changed(&ids);
        Ok(())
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
        transaction.lock_existing(id).await?;
        let timeline = transaction.timeline(id).await?;
        let release = transaction.release(&timeline, release).await?.ok_or(Error::NoRelease)?;
        match rule(release.state)? {
            Ends::Nothing => {}
            Ends::ThisOne => {
                transaction.end_each(&[release], timeline.now, actor).await?;
                ends::close_gaps(&transaction, &[id], timeline.now).await?;
            }
            Ends::All => transaction.end_timeline(&timeline, actor).await?,
        }
        transaction.commit_once(key, &()).await?;
        self.changed(&[id]);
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

    pub async fn schedule(
        &self,
        visible: &Visible,
        window: Window<ScheduleCursor>,
    ) -> Result<Page<ScheduleEntry>> {
        Ok(self.store.schedule(visible, window).await?)
    }

    pub async fn checks(&self, id: TemplateId, revision: Option<Revision>) -> Result<Checks> {
        Ok(checks::run(&self.store, &self.templates, id, revision).await?)
    }

    /// Makes a change to what is public show at once on this node. The others follow in a second.
    pub fn changed(&self, ids: &[TemplateId]) {
        self.delivery.forget(ids);
        ids.iter().for_each(|id| self.feed.changed(*id));
    }
}
