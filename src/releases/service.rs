//! Runs each change to releases in one transaction, under the locks on their templates' rows.

use serde::Serialize;

use super::checks::{self, Checks};
use super::error::{Error, Result};
use super::preparation::prepare;
use super::previews::Previews;
use super::request::{Item, Publish, PublishGroup, PublishedGroup};
use super::rules::{self, Ends};
use super::terms::Terms;
use super::{ends, group, rights, submission};
use crate::accounts::{Action, visible};
use crate::delivery::Delivery;
use crate::events::Feed;
use crate::model::{
    Actor, Caller, GroupId, Idempotency, Page, Release, ReleaseId, ReleaseState, Revision,
    ScheduleCursor, ScheduleEntry, TemplateId, Timeline, Timestamp, Visible, Window,
};
use crate::shares::{PATIENCE, Share, Shares, Who};
use crate::store::{Store, Transaction};
use crate::templates::Templates;

#[derive(Clone)]
pub struct Releases {
    pub previews: Previews,
    pub(super) store: Store,
    pub(super) templates: Templates,
    feed: Feed,
    pub(super) delivery: Delivery,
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
        caller: &Caller,
        key: Option<Idempotency>,
    ) -> Result<Release> {
        let (terms, item) = Terms::of_one(id, request);
        self.publish_all((&terms, &[item]), caller, key, |mut one| one.remove(0)).await
    }

    pub async fn publish_group(
        &self,
        request: PublishGroup,
        caller: &Caller,
        key: Option<Idempotency>,
    ) -> Result<PublishedGroup> {
        let (terms, items) = group::read(request, &self.templates.gate, caller).await?;
        let _turn = self.turn(&terms, caller).await?;
        self.publish_all((&terms, &items), caller, key, |items| PublishedGroup { items }).await
    }

    /// Only a group needs one.
    pub(super) async fn turn(&self, terms: &Terms, caller: &Caller) -> Result<Option<Share>> {
        let Some(_) = terms.group else { return Ok(None) };
        Ok(Some(self.groups.take(&Who::Caller(caller.id), 1, PATIENCE).await?))
    }

    /// `answer` gets one release for each item, and gives what a repeat is answered with too.
    async fn publish_all<T: Serialize>(
        &self,
        asked @ (terms, items): (&Terms, &[Item]),
        caller: &Caller,
        key: Option<Idempotency>,
        answer: impl FnOnce(Vec<Release>) -> T,
    ) -> Result<T> {
        // So that a slip is refused before the slow part.
        terms.note()?;
        terms.start(self.store.now().await?)?;
        let prepared = Box::pin(prepare((&self.templates, &self.delivery), terms, items)).await?;
        let transaction = self.store.begin().await?;
        let answer =
            answer(Box::pin(submission::write(&transaction, asked, prepared, caller)).await?);
        transaction.commit_once(key, &answer).await?;
        self.changed(&Vec::from_iter(items.iter().map(|item| item.template)));
        Ok(answer)
    }

    /// Cancels all of it that is still scheduled or in review.
    pub async fn cancel_group(
        &self,
        group: GroupId,
        caller: &Caller,
        key: Option<Idempotency>,
    ) -> Result<()> {
        let transaction = self.store.begin().await?;
        let request = transaction.lock_request(group.0).await?;
        let all = Vec::from_iter(request.releases().filter(|it| it.group == Some(group)));
        let ids = Vec::from_iter(all.iter().map(|release| release.template));
        let (placements, visible) = (transaction.placements(&ids).await?, visible(caller));
        if !placements.values().any(|it| visible.shows(&it.collection)) {
            return Err(Error::NoGroup);
        }
        let standing = all.iter().filter(|release| release.ended_at.is_none());
        let standing = standing.filter_map(|it| placements.get_key_value(&it.template));
        rights::on_all(caller, Action::Publish, standing.map(|(id, it)| (*id, &it.collection)))?;
        let mut ending = Vec::new();
        for release in all {
            if rules::cancel(release.state)? == Ends::ThisOne {
                ending.push(release.clone());
            }
        }
        end_each(&transaction, ending, request.now, &caller.actor()).await?;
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
        self.end(id, release, |state, _| rules::cancel(state), actor, key).await
    }

    pub async fn withdraw(
        &self,
        id: TemplateId,
        release: ReleaseId,
        if_live: bool,
        actor: &Actor,
        key: Option<Idempotency>,
    ) -> Result<()> {
        self.end(
            id,
            release,
            |state, timeline| rules::withdraw(state, timeline, if_live),
            actor,
            key,
        )
        .await
    }

    async fn end(
        &self,
        id: TemplateId,
        release: ReleaseId,
        rule: impl FnOnce(ReleaseState, &Timeline) -> Result<Ends>,
        actor: &Actor,
        key: Option<Idempotency>,
    ) -> Result<()> {
        let transaction = self.store.begin().await?;
        transaction.lock_existing(id).await?;
        let timeline = transaction.timeline(id).await?;
        let release = transaction.release((id, release), timeline.now).await?;
        let release = release.ok_or(Error::NoRelease)?;
        match rule(release.state, &timeline)? {
            Ends::Nothing => {}
            Ends::ThisOne => end_each(&transaction, vec![release], timeline.now, actor).await?,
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

async fn end_each(
    transaction: &Transaction,
    releases: Vec<Release>,
    now: Timestamp,
    actor: &Actor,
) -> Result<()> {
    let (waiting, published): (Vec<_>, Vec<_>) =
        releases.into_iter().partition(|release| release.state == ReleaseState::InReview);
    transaction.cancel_waiting(&waiting, now, actor).await?;
    transaction.end_each(&published, now, actor).await?;
    ends::close_gaps(transaction, &Vec::from_iter(published.iter().map(|it| it.template)), now)
        .await
}
