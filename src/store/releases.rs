//! Releases. The live one is the latest that is due and was not withdrawn, so nothing needs scheduling.

use std::collections::BTreeMap;

use sea_orm::sea_query::{Expr, ExprTrait, Order, Query};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, FromQueryResult, QueryFilter, QueryOrder,
    QuerySelect, QueryTrait, Select,
};

use super::connection::Connection;
use super::entities::release::{Column, Entity, Model};
use super::entities::template;
use super::{Result, Store};
use crate::model::{
    Page, Release, ReleaseId, ReleaseState, Review, Revision, TemplateId, TemplateStatus,
    Timestamp, Window,
};

/// For a row of `releases` that is due. A schedule that another replaced at the very same instant
/// was never live. It is plain SQL, as the look-ups of public files are.
pub(super) const NOT_OVERTAKEN: &str = "NOT EXISTS (SELECT 1 FROM releases AS rival
    WHERE rival.template = releases.template AND rival.publish_at = releases.publish_at
        AND rival.id > releases.id AND rival.created_at < rival.publish_at
        AND (rival.ended_at IS NULL OR rival.ended_at >= rival.publish_at))";

/// Columns for a query on `templates`.
impl<C: ConnectionTrait + Send> Connection<C> {
    pub(super) fn live_revision_of_template(&self) -> Expr {
        self.live_of_template(Column::Revision)
    }

    pub(super) fn live_set_of_template(&self) -> Expr {
        self.live_of_template(Column::FileSet)
    }

    pub(super) fn live_end_of_template(&self) -> Expr {
        self.live_of_template(Column::EndsAt)
    }

    fn live_of_template(&self, column: Column) -> Expr {
        of_live(column, template::Column::Id.into_expr(), self.clock_read_once())
    }

    pub(super) fn next_schedule_of_template(&self) -> Expr {
        let next = scheduled(self.clock_read_once())
            .filter(Column::Template.into_expr().eq(template::Column::Id.into_expr()))
            .order_by_asc(Column::PublishAt)
            .limit(1);
        next.select_only().column(Column::PublishAt).into_query().into()
    }

    pub(super) fn template_has_status(&self, status: TemplateStatus) -> Expr {
        let (live, next) = (self.live_of_template(Column::Id), self.next_schedule_of_template());
        match status {
            TemplateStatus::Live => live.is_not_null(),
            TemplateStatus::Scheduled => next.is_not_null(),
            TemplateStatus::Draft => live.is_null().and(next.is_null()),
            TemplateStatus::InReview => self.template_is_in_review(),
        }
    }

    /// As a subquery it is worked out once for the statement, and so can bound an index scan.
    pub(super) fn clock_read_once(&self) -> Expr {
        Query::select().expr(self.clock()).take().into()
    }
}

/// A column of the release that is live `at` that time, or null. Both may come from a row of `releases`.
pub(super) fn of_live(column: Column, template: Expr, at: Expr) -> Expr {
    let live = |column: Column| ("live", column);
    Query::select()
        .column(live(column))
        .from_as(Entity, "live")
        .and_where(Expr::col(live(Column::Template)).eq(template))
        .and_where(Expr::col(live(Column::EndedAt)).is_null())
        .and_where(Expr::col(live(Column::PublishAt)).lte(at))
        .order_by(live(Column::PublishAt), Order::Desc)
        .order_by(live(Column::Id), Order::Desc)
        .limit(1)
        .take()
        .into()
}

pub(super) fn is_live(template: Expr, release: Expr, at: Expr) -> Expr {
    // PostgreSQL would expect an equality to be rare, and so read every row and sort them.
    Expr::case(release.eq(of_live(Column::Id, template, at)), true).finally(false).into()
}

pub(super) fn scheduled(now: Expr) -> Select<Entity> {
    Entity::find().filter(Column::EndedAt.is_null()).filter(Column::PublishAt.into_expr().gt(now))
}

pub(super) fn release_at(row: Model, now: Timestamp, live: Option<ReleaseId>) -> Release {
    let state = match row.ended_at {
        Some(ended_at) if ended_at < row.publish_at => ReleaseState::Cancelled,
        Some(_) => ReleaseState::Withdrawn,
        None if live == Some(row.id) => ReleaseState::Live,
        None if row.publish_at > now => ReleaseState::Scheduled,
        None => ReleaseState::Replaced,
    };
    let (by_id, note) = (row.reviewer_id, row.review_note);
    Release {
        id: row.id,
        template: row.template,
        revision: row.revision,
        state,
        publish_at: row.publish_at,
        ends_at: row.ends_at,
        follows_end: row.follows_end,
        group: row.group_id,
        author: row.author,
        author_id: row.author_id,
        note: row.note,
        created_at: row.created_at,
        ended_at: row.ended_at,
        review: row.reviewer.zip(row.reviewed_at).map(|(by, at)| Review { by, by_id, at, note }),
    }
}

#[derive(FromQueryResult)]
pub(super) struct ListedRow {
    #[sea_orm(nested)]
    row: Model,
    now: Timestamp,
    live: Option<ReleaseId>,
}

impl From<ListedRow> for Release {
    fn from(ListedRow { row, now, live }: ListedRow) -> Self {
        release_at(row, now, live)
    }
}

impl Store {
    /// Newest first, with those that were sent for review.
    pub async fn releases(
        &self,
        template: TemplateId,
        state: Option<ReleaseState>,
        window: Window<ReleaseId>,
    ) -> Result<Page<Release>> {
        // In this order, one that is approved meanwhile is not missed.
        let submitted = self.submitted_releases(template, state, window).await?;
        let published = self.published_releases(template, state, window).await?;
        let by_id =
            BTreeMap::from_iter(submitted.into_iter().chain(published).map(|it| (it.id, it)));
        Ok(Page::from_overfetch(by_id.into_values().rev().collect(), window.limit, |it| it.id))
    }

    async fn published_releases(
        &self,
        template: TemplateId,
        state: Option<ReleaseState>,
        Window { limit, cursor }: Window<ReleaseId>,
    ) -> Result<Vec<Release>> {
        let now = || self.reader.clock_read_once();
        let live_id = || of_live(Column::Id, Expr::val(template), now());
        let [id, publish_at, ended_at] =
            [Column::Id, Column::PublishAt, Column::EndedAt].map(Expr::col);
        let in_state = state.map(|state| match state {
            ReleaseState::Scheduled => ended_at.is_null().and(publish_at.gt(now())),
            ReleaseState::Live => id.eq(live_id()),
            ReleaseState::Replaced => {
                ended_at.is_null().and(publish_at.lte(now())).and(id.ne(live_id()))
            }
            ReleaseState::Withdrawn => ended_at.gte(publish_at),
            ReleaseState::Cancelled => ended_at.lt(publish_at),
            ReleaseState::InReview | ReleaseState::Rejected | ReleaseState::Expired => {
                Expr::Constant(false.into())
            }
        });
        let rows = Entity::find()
            .filter(Column::Template.eq(template))
            .expr_as(now(), "now")
            .expr_as(live_id(), "live")
            .apply_if(in_state, QueryFilter::filter)
            .apply_if(cursor, |rows, before| rows.filter(Column::Id.lt(before)))
            .order_by_desc(Column::Id)
            .limit(limit + 1);
        let rows = rows.into_model::<ListedRow>().all(&self.reader).await?;
        Ok(rows.into_iter().map(Release::from).collect())
    }

    /// Whether a release of this revision has been live, and was not withdrawn.
    pub async fn has_been_live(&self, template: TemplateId, revision: Revision) -> Result<bool> {
        let release = Entity::find()
            .filter(Column::Template.eq(template).and(Column::Revision.eq(revision)))
            .filter(Column::EndedAt.is_null())
            .filter(Column::PublishAt.into_expr().lte(self.reader.clock_read_once()))
            .filter(Expr::cust(NOT_OVERTAKEN));
        Ok(release.one(&self.reader).await?.is_some())
    }
}
