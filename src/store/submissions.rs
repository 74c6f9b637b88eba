//! Reads the releases that were sent for review and not approved. They have a table of their own,
//! so no query that serves apps can meet one. One expires by the clock alone, with no write.

use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait,
    Select,
};
use uuid::Uuid;

use super::connection::padded;
use super::entities::submission::{Column, Entity, Model};
use super::entities::template;
use super::{Connection, Result, Store, Transaction};
use crate::model::{
    Release, ReleaseId, ReleaseState, Review, Submission, TemplateId, Timestamp, Window,
};

pub(super) fn waits(now: Expr) -> Expr {
    Column::State.eq(ReleaseState::InReview).and(Column::WaitsUntil.into_expr().gt(now))
}

pub(super) fn submission_at(row: Model, now: Timestamp) -> Submission {
    let state = match row.state {
        ReleaseState::InReview if row.waits_until <= now => ReleaseState::Expired,
        state => state,
    };
    let (by_id, at, note) = (row.reviewer_id, row.waits_until, row.review_note);
    let release = Release {
        id: row.id,
        template: row.template,
        revision: row.revision,
        state,
        publish_at: row.publish_at,
        ends_at: row.ends_at,
        follows_end: false,
        group: row.group_id,
        author: row.author,
        author_id: row.author_id,
        note: row.note,
        created_at: row.created_at,
        ended_at: (state != ReleaseState::InReview).then_some(row.waits_until),
        review: row.reviewer.map(|by| Review { by, by_id, at, note }),
    };
    Submission {
        release,
        maker: row.maker_id,
        names_end: row.names_end,
        replaces: row.names_replaces.then_some(row.replaces),
        pending: row.pending,
    }
}

impl<C: ConnectionTrait + Send> Connection<C> {
    /// A column for a query on `templates`.
    pub(super) fn template_is_in_review(&self) -> Expr {
        let its_own = Column::Template.into_expr().eq(template::Column::Id.into_expr());
        let waiting = Entity::find().filter(its_own).filter(waits(self.clock_read_once()));
        // For `EXISTS`, PostgreSQL expects to meet one soon, and reads the whole table.
        let first = waiting.order_by_asc(Column::WaitsUntil).limit(1);
        Expr::from(first.select_only().column(Column::WaitsUntil).into_query()).is_not_null()
    }

    pub(super) async fn submissions(
        &self,
        rows: Select<Entity>,
        now: Timestamp,
    ) -> Result<Vec<Submission>> {
        Ok(rows.all(self).await?.into_iter().map(|row| submission_at(row, now)).collect())
    }

    /// `request` is a group's id, or that of a release which has none.
    pub(super) async fn submissions_of(
        &self,
        request: Uuid,
        now: Timestamp,
    ) -> Result<Vec<Submission>> {
        let alone = Column::Id.eq(request).and(Column::GroupId.is_null());
        let rows = Entity::find().filter(Column::GroupId.eq(request).or(alone));
        self.submissions(rows.order_by_asc(Column::Place), now).await
    }

    pub(super) async fn submitted(
        &self,
        (template, id): (TemplateId, ReleaseId),
        now: Timestamp,
    ) -> Result<Option<Release>> {
        let row = Entity::find_by_id(id).filter(Column::Template.eq(template)).one(self).await?;
        Ok(row.map(|row| submission_at(row, now).release))
    }
}

impl Store {
    /// Newest first, and one more than the window's limit.
    pub(super) async fn submitted_releases(
        &self,
        template: TemplateId,
        state: Option<ReleaseState>,
        Window { limit, cursor }: Window<ReleaseId>,
    ) -> Result<Vec<Release>> {
        use ReleaseState::*;
        if let Some(Scheduled | Live | Replaced | Withdrawn) = state {
            return Ok(Vec::new());
        }
        let now = self.now().await?;
        let in_state = state.map(|state| match state {
            InReview => waits(Expr::val(now)),
            Expired => Column::State.eq(InReview).and(Column::WaitsUntil.lte(now)),
            _ => Column::State.eq(state),
        });
        let rows = Entity::find()
            .filter(Column::Template.eq(template))
            .apply_if(in_state, QueryFilter::filter)
            .apply_if(cursor, |rows, before| rows.filter(Column::Id.lt(before)))
            .order_by_desc(Column::Id);
        let found = self.reader.submissions(rows.limit(limit + 1), now).await?;
        Ok(found.into_iter().map(|it| it.release).collect())
    }
}

impl Transaction {
    /// One of these templates for which `most` releases wait, or more.
    pub async fn with_many_waiting(
        &self,
        ids: &[TemplateId],
        most: u32,
        now: Timestamp,
    ) -> Result<Option<TemplateId>> {
        let waiting = Entity::find()
            .filter(Column::Template.is_in(padded(ids)))
            .filter(waits(Expr::val(now)))
            .select_only()
            .column(Column::Template)
            .group_by(Column::Template)
            .having(Column::Id.count().gte(i64::from(most)));
        Ok(waiting.into_tuple().one(self).await?)
    }
}
