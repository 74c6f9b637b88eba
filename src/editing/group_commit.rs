//! Plans groups of edits and commits them, deciding again if a guard misses.
//!
//! The first try trusts the short lock, the remembered head, and that no edit is a repeat. After a
//! miss, the rows are locked before they are read, so nodes take fair turns even without Redis.
//! No verdict leaves here before it is durable.

use std::sync::Arc;
use std::time::Duration;

use prometheus_client::metrics::counter::Counter;
use tokio::sync::{Semaphore, SemaphorePermit};

use super::decision::{Decision, commit_of};
use super::plan::{Head, Pending, Plan, Verdict};
use super::reader::{Keys, Reader};
use super::shared_flush::SharedFlush;
use super::{Error, Result, UpdatedVariant, VariantError};
use crate::cache::SizedCache;
use crate::events::Feed;
use crate::model::{TemplateId, WriteGuard};
use crate::settings::Settings;
use crate::store::{Landing, Reservation, SharedReads};

/// With its rows locked, a commit misses only if a hold, a key, a schema or an attempt ends just then.
const MAX_TRIES: usize = 5;
/// Of an update's plans, which are all held until its commit.
const MAX_UPDATE_BYTES: usize = 128 << 20;

/// The edits to one template that are decided together.
pub struct Group {
    pub template: TemplateId,
    pub edits: Arc<[Pending]>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Scope {
    /// One group, whose edits are accepted or refused one by one.
    EachEdit { lock_was_contended: bool },
    /// Groups of one edit each. The first edit's key stands for them all.
    AllOrNone,
}

pub struct GroupCommit {
    reader: Reader,
    feed: Feed,
    heads: SizedCache<TemplateId, Arc<Head>>,
    /// Apart from the heads, which are out of their cache while a group is decided.
    held: SizedCache<TemplateId, ()>,
    shared_flush: SharedFlush,
    guards: SharedReads<TemplateId, WriteGuard>,
    /// Planning with rows locked needs a second connection, so only half of them may lock rows.
    reservations: Semaphore,
    /// Before rows are locked. On SQLite that stops every writer, and no node competes for a turn.
    open_tries: usize,
    lock_wait: Duration,
    guard_misses: Counter,
}

impl GroupCommit {
    pub fn new(reader: Reader, feed: Feed, settings: &Settings, guard_misses: Counter) -> Self {
        Self {
            shared_flush: SharedFlush::start(reader.store.clone()),
            guards: SharedReads::start(&reader.store, |store, ids| {
                Box::pin(store.write_guards(ids))
            }),
            open_tries: if reader.store.is_embedded() { 2 } else { 1 },
            reader,
            feed,
            heads: SizedCache::new(32 << 20),
            held: SizedCache::new(1 << 20),
            reservations: Semaphore::new(settings.database_connections / 2),
            lock_wait: settings.lock_wait,
            guard_misses,
        }
    }

    /// Whether the template was held when this node last planned an edit to it.
    pub fn was_held(&self, id: TemplateId) -> bool {
        self.held.get(&id).is_some()
    }

    /// As it was then, if that is remembered.
    pub fn config_bytes(&self, id: TemplateId) -> Option<usize> {
        self.heads.get(&id).map(|head| head.stored.config.as_str().len())
    }

    /// Returns each group's verdicts: for the first of its edits, or more.
    pub async fn decide(&self, groups: &[Group], scope: Scope) -> Result<Vec<Vec<Verdict>>> {
        let ids: Vec<TemplateId> = groups.iter().map(|group| group.template).collect();
        let continuity = &self.reader.templates.continuity;
        let mut earlier: Vec<Decision> = Vec::new();
        for tries in 0..MAX_TRIES {
            // Before anything is read, so that what is read shows a jump that came before the trust.
            let trusted = continuity.trusted_server();
            let reserved =
                if tries < self.open_tries { None } else { Some(self.reserve(&ids).await?) };
            let reservation = reserved.as_ref().map(|(reservation, _)| reservation);
            let decisions = self.plan_all(groups, scope, earlier, (tries, reservation)).await?;

            let mut servers = decisions.iter().map(|decision| decision.planned_on().era.server);
            let landing = match servers.find(|server| Some(*server) != trusted) {
                Some(_) if tries == 0 => Landing::Missed,
                Some(server) => {
                    drop(reserved);
                    let is_trusted = continuity.wait_for(server, self.lock_wait).await;
                    is_trusted.then_some(Landing::Missed).ok_or(Error::Busy)?
                }
                None => self.commit(groups, scope, &decisions, reserved).await?,
            };
            if landing == Landing::Landed {
                return Ok(decisions.into_iter().map(|decision| self.finish(decision)).collect());
            }
            self.guard_misses.inc();
            earlier = decisions;
            // Only among several can a plan outlive a miss, which another template has caused.
            if scope != Scope::AllOrNone || landing != Landing::TemplateMissed {
                earlier
                    .drain(..)
                    .filter_map(|decision| decision.head)
                    .for_each(|head| self.remember(head));
            }
        }
        Err(Error::Busy)
    }

    /// What would become of each of several groups, which is not written.
    pub async fn rehearse(&self, groups: &[Group]) -> Result<Vec<UpdatedVariant>> {
        let decisions = self.plan_all(groups, Scope::AllOrNone, Vec::new(), (0, None)).await?;
        let as_it_is = |decision: &Decision| {
            Some(UpdatedVariant {
                revision: decision.planned_on().revision,
                ..decision.update()?.clone()
            })
        };
        Ok(decisions.iter().filter_map(as_it_is).collect())
    }

    async fn reserve(&self, ids: &[TemplateId]) -> Result<(Reservation, SemaphorePermit<'_>)> {
        let permit = tokio::time::timeout(self.lock_wait, self.reservations.acquire()).await;
        let Ok(Ok(permit)) = permit else { return Err(Error::Busy) };
        Ok((self.reader.store.reserve(ids).await?, permit))
    }

    /// Keeps those of the `earlier` decisions that the reservation confirms.
    async fn plan_all(
        &self,
        groups: &[Group],
        scope: Scope,
        earlier: Vec<Decision>,
        (tries, reservation): (usize, Option<&Reservation>),
    ) -> Result<Vec<Decision>> {
        let (mut earlier, mut decisions) = (earlier.into_iter(), Vec::new());
        let stands = |decision: &Decision| {
            reservation.is_some_and(|held| held.confirms(decision.planned_on()))
        };
        let mut update_bytes = 0;
        for group in groups {
            let decision = match (earlier.next().filter(stands), scope) {
                (Some(decision), _) => decision,
                (None, Scope::EachEdit { lock_was_contended }) => {
                    let keys = if tries == 0 { Keys::AssumeFree } else { Keys::LookUp };
                    self.plan_group(group, tries == 0 && !lock_was_contended, keys).await?
                }
                (None, Scope::AllOrNone) => Box::pin(self.plan_whole(group))
                    .await
                    .map_err(|error| error.at(group.template))?,
            };
            update_bytes += decision.update().map_or(0, |_| decision.plan.write.bytes());
            if update_bytes > MAX_UPDATE_BYTES {
                return Err(VariantError::UpdateTooLarge(MAX_UPDATE_BYTES).into());
            }
            decisions.push(decision);
        }
        Ok(decisions)
    }

    async fn plan_group(&self, group: &Group, may_trust: bool, keys: Keys) -> Result<Decision> {
        let (head, is_fresh) = match self.heads.take(&group.template) {
            Some(head) if may_trust && head.is_likely_current() => (head, false),
            known => (Arc::new(self.reader.head(group.template, known).await?), true),
        };
        Ok(Decision {
            plan: self.reader.plan(&head, &group.edits, keys).await?,
            head: Some(head),
            is_fresh,
        })
    }

    /// Fails unless the group's one edit is accepted. Of a hundred heads, only one is held at a time.
    async fn plan_whole(&self, group: &Group) -> Result<Decision> {
        let head =
            Arc::new(self.reader.head(group.template, self.heads.take(&group.template)).await?);
        self.remember(head.clone());
        let mut plan = self.reader.plan(&head, &group.edits, Keys::LookUp).await?;
        if let ([Verdict::NeedsPast { era, current, .. }], [Pending { edit, .. }]) =
            (&plan.verdicts[..], &*group.edits)
        {
            let past = Some(Arc::new(self.reader.past(edit, *era, *current).await?));
            plan = self
                .reader
                .plan(&head, &[Pending { edit: edit.clone(), past }].into(), Keys::LookUp)
                .await?;
        }
        match &plan.verdicts[..] {
            [Verdict::Done(_)] => Ok(Decision { plan, head: None, is_fresh: true }),
            [Verdict::Refused(error)] => Err(error.clone()),
            _ => Err(Error::Busy),
        }
    }

    async fn commit(
        &self,
        groups: &[Group],
        scope: Scope,
        decisions: &[Decision],
        reserved: Option<(Reservation, SemaphorePermit<'_>)>,
    ) -> Result<Landing> {
        let (store, commit) =
            (&self.reader.store, commit_of(decisions, scope == Scope::AllOrNone)?);
        Ok(match (reserved, decisions) {
            (None, [only]) if commit.is_empty() => {
                // A refusal is an answer too, and must not rest on a stale head.
                let stands = only.is_fresh
                    || only
                        .plan
                        .verdicts
                        .iter()
                        .all(|verdict| matches!(verdict, Verdict::NeedsPast { .. }))
                    || self
                        .guards
                        .read(groups[0].template)
                        .await?
                        .is_some_and(|now| now.same_as(only.planned_on()));
                if stands { Landing::Landed } else { Landing::TemplateMissed }
            }
            (None, _) if commit.can_share() => self.shared_flush.commit(commit).await?,
            (None, _) => {
                let ids: Vec<TemplateId> = groups.iter().map(|group| group.template).collect();
                store.reserve(&ids).await?.commit(commit).await?
            }
            (Some((reservation, _permit)), _) => reservation.commit(commit).await?,
        })
    }

    fn finish(&self, Decision { plan, head, .. }: Decision) -> Vec<Verdict> {
        let Plan { verdicts, write, head: stored, checked, changes, .. } = *plan;
        let is_planned_on = |head: &Arc<Head>| head.stored.guard.same_as(&write.planned_on);
        if let Some(mut head) =
            head.or_else(|| self.heads.take(&write.planned_on.id).filter(is_planned_on))
        {
            Arc::make_mut(&mut head).advance(stored, checked, changes);
            self.remember(head);
        }
        if !write.revisions.is_empty() {
            self.feed.changed(write.planned_on.id);
        }
        verdicts
    }

    fn remember(&self, head: Arc<Head>) {
        let (id, bytes) = (head.stored.guard.id, head.bytes());
        match head.stored.guard.hold {
            Some(_) => self.held.put(id, (), 0),
            None => drop(self.held.take(&id)),
        }
        self.heads.put(id, head, bytes);
    }
}
