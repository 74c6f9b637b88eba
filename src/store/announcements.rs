//! Turns the passing of time into `release.live` and `release.ended`, and tells of `release.in_review`.
//!
//! A release has a mark for its start and one for its end. Each is set under the template's lock,
//! in the transaction that records the event, so it is announced once and in order. Nothing from
//! before the oldest subscriber is looked at, and with no subscriber nothing is marked.

use std::collections::HashMap;

use sea_orm::sea_query::{Expr, ExprTrait, LockType};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, FromQueryResult, QueryFilter, QueryOrder,
    QuerySelect, QueryTrait, Select,
};
use serde::Serialize;

use super::connection::{Connection, padded};
use super::entities::release::{Column, Entity};
use super::entities::template;
use super::outbox::Event;
use super::releases::is_live;
use super::subscribers::Subscriber;
use super::{Result, Store, Transaction};
use crate::model::{EventType, GroupId, Release, ReleaseId, Revision, TemplateId, Timestamp};

/// The largest group fits.
const MOMENTS_PER_STEP: usize = 512;

/// A kind of moment: its event, its time and its mark.
const MOMENTS: [(EventType, Column, Column); 2] = [
    (EventType::ReleaseLive, Column::PublishAt, Column::StartAnnounced),
    (EventType::ReleaseEnded, Column::EndsAt, Column::EndAnnounced),
];

#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum EndReason {
    /// It has left the catalogue, and is still served.
    Ended,
    Withdrawn,
    Trashed,
}

#[derive(FromQueryResult, Serialize)]
struct About {
    template: TemplateId,
    slug: Option<String>,
    release: ReleaseId,
    revision: Revision,
    publish_at: Timestamp,
    ends_at: Option<Timestamp>,
    group: Option<GroupId>,
}

#[derive(Serialize)]
struct Data {
    #[serde(flatten)]
    about: About,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<EndReason>,
}

#[derive(FromQueryResult)]
struct Moment {
    #[sea_orm(nested)]
    about: About,
    at: Timestamp,
    /// False if it was cancelled, withdrawn or replaced by then.
    was_live: bool,
}

impl About {
    fn of_releases() -> Select<Entity> {
        let its_own = template::Column::Id.into_expr().eq(Column::Template.into_expr());
        let slug = template::Entity::find().filter(its_own).select_only();
        let slug = slug.column(template::Column::Slug).into_query();
        Entity::find()
            .select_only()
            .columns([Column::Template, Column::Revision, Column::PublishAt, Column::EndsAt])
            .column_as(Column::Id, "release")
            .column_as(Column::GroupId, "group")
            .expr_as(Expr::from(slug), "slug")
    }

    fn event(self, timestamp: Timestamp, reason: Option<EndReason>) -> Event<Data> {
        let event = reason.map_or(EventType::ReleaseLive, |_| EventType::ReleaseEnded);
        Event { event, timestamp, lane: Some(self.template.0), data: Data { about: self, reason } }
    }
}

/// When the oldest subscriber to either event came.
fn heard_since(subscribers: &[Subscriber]) -> Option<Timestamp> {
    let listens = |it: &&Subscriber| MOMENTS.iter().any(|(event, ..)| it.events.contains(event));
    subscribers.iter().filter(listens).map(|subscriber| subscriber.since).min()
}

impl<C: ConnectionTrait + Send> Connection<C> {
    /// The earliest that have no mark, in order.
    async fn unannounced(
        &self,
        templates: Option<&[TemplateId]>,
        (since, now): (Timestamp, Expr),
    ) -> Result<Vec<(EventType, Moment)>> {
        let mut moments = Vec::new();
        for (event, time, mark) in MOMENTS {
            let (owner, id) = (Column::Template.into_expr(), Column::Id.into_expr());
            let due = About::of_releases()
                .expr_as(time.into_expr(), "at")
                .expr_as(is_live(owner, id, time.into_expr()), "was_live")
                .filter(mark.into_expr().not())
                .filter(time.gte(since).and(time.into_expr().lte(now.clone())))
                .apply_if(templates, |all, these| all.filter(Column::Template.is_in(padded(these))))
                .order_by_asc(time)
                .order_by_asc(Column::Id);
            let due = due.limit(MOMENTS_PER_STEP as u64).into_model::<Moment>().all(self).await?;
            moments.extend(due.into_iter().map(|moment| (event, moment)));
        }
        moments.sort_by_key(|(event, moment)| (moment.at, moment.about.release, *event));
        moments.truncate(MOMENTS_PER_STEP);
        Ok(moments)
    }
}

impl Store {
    /// Records the events of every start and end that has fallen due. Any node may, beside any other.
    pub async fn announce_releases(&self) -> Result<()> {
        while let Some(since) = heard_since(&self.writer.subscribers().get(&self.reader).await?) {
            let due = self.reader.unannounced(None, (since, self.reader.clock_read_once())).await?;
            let templates = Vec::from_iter(due.iter().map(|(_, moment)| moment.about.template));
            if templates.is_empty() {
                break;
            }
            let transaction = self.begin().await?;
            // So a cancel or a replacement that was decided before the moment is seen.
            let locks = template::Entity::find()
                .filter(template::Column::Id.is_in(padded(&templates)))
                .select_only()
                .column(template::Column::Id)
                .order_by_asc(template::Column::Id)
                .lock(LockType::NoKeyUpdate);
            locks.into_tuple::<TemplateId>().all(&transaction).await?;
            transaction.announce_step(&templates, transaction.now().await?).await?;
            transaction.commit().await?;
            if due.len() < MOMENTS_PER_STEP {
                break;
            }
        }
        Ok(())
    }
}

/// Each of these needs the templates' rows to be locked.
impl Transaction {
    /// Comes before a release that has gone live is withdrawn, since that hides that it was live.
    pub(super) async fn announce_due(&self, template: TemplateId, now: Timestamp) -> Result<()> {
        while self.announce_step(&[template], now).await? == MOMENTS_PER_STEP {}
        Ok(())
    }

    pub(super) async fn announce_withdrawal(
        &self,
        release: ReleaseId,
        reason: EndReason,
        now: Timestamp,
    ) -> Result<()> {
        if !self.has_subscriber(EventType::ReleaseEnded).await? {
            return Ok(());
        }
        let about = About::of_releases().filter(Column::Id.eq(release)).into_model::<About>();
        let event = about.one(self).await?.map(|about| about.event(now, Some(reason)));
        self.add_to_outbox(event, now).await
    }

    pub(super) async fn announce_submissions(
        &self,
        releases: &[Release],
        now: Timestamp,
    ) -> Result<()> {
        let event = EventType::ReleaseInReview;
        if !self.has_subscriber(event).await? {
            return Ok(());
        }
        use template::Column::{Id, Slug};
        let ids = Vec::from_iter(releases.iter().map(|release| release.template));
        let slugs = template::Entity::find().filter(Id.is_in(padded(&ids)));
        let slugs = slugs.select_only().columns([Id, Slug]).into_tuple().all(self).await?;
        let mut slugs: HashMap<TemplateId, Option<String>> = slugs.into_iter().collect();
        let events = releases.iter().map(|it| {
            let Release { id: release, template, revision, publish_at, ends_at, group, .. } = *it;
            let slug = slugs.remove(&template).flatten();
            let about = About { template, slug, release, revision, publish_at, ends_at, group };
            Event { event, ..about.event(now, None) }
        });
        self.add_to_outbox(events.collect::<Vec<_>>(), now).await
    }

    /// Returns how many moments it has marked.
    async fn announce_step(&self, templates: &[TemplateId], now: Timestamp) -> Result<usize> {
        let Some(since) = heard_since(&self.subscribers().get(self).await?) else { return Ok(0) };
        let due = self.unannounced(Some(templates), (since, Expr::val(now))).await?;
        for (event, _, mark) in MOMENTS {
            let of_kind = due.iter().filter(|(kind, _)| *kind == event);
            let ids = Vec::from_iter(of_kind.map(|(_, moment)| moment.about.release));
            if !ids.is_empty() {
                let set_marks = Entity::update_many().col_expr(mark, Expr::val(true));
                set_marks.filter(Column::Id.is_in(padded(&ids))).exec(self).await?;
            }
        }
        let marked = due.len();
        let events =
            due.into_iter().filter(|(_, moment)| moment.was_live).map(|(event, moment)| {
                let reason = (event == EventType::ReleaseEnded).then_some(EndReason::Ended);
                moment.about.event(moment.at, reason)
            });
        self.add_to_outbox(events.collect::<Vec<_>>(), now).await.map(|()| marked)
    }
}
