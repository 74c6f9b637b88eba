//! Which revisions need no review: those that were approved and have been live.

use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{ColumnTrait, Condition, EntityTrait, QueryFilter, QuerySelect, QueryTrait, Select};

use super::connection::{ROWS_PER_STATEMENT, any, padded};
use super::entities::release::{Column, Entity};
use super::entities::{revision, submission};
use super::releases::{NOT_OVERTAKEN, scheduled};
use super::{Result, Store, Transaction};
use crate::model::{ReleaseId, Revision, TemplateId, Timestamp};

/// The revisions of the releases that were approved and have been live, withdrawn ones too.
fn cleared(now: Timestamp) -> Select<Entity> {
    let [start, end] = [Column::PublishAt, Column::EndedAt].map(|it| it.into_expr());
    Entity::find()
        .filter(Column::ReviewedAt.is_not_null())
        .filter(Column::PublishAt.lte(now))
        .filter(Column::EndedAt.is_null().or(end.gte(start)))
        .filter(Expr::cust(NOT_OVERTAKEN))
        .select_only()
        .column(Column::Revision)
}

impl Transaction {
    /// `wanted` has no template twice.
    pub async fn are_all_cleared(
        &self,
        wanted: &[(TemplateId, Revision)],
        now: Timestamp,
    ) -> Result<bool> {
        for some in wanted.chunks(ROWS_PER_STATEMENT) {
            let is = |(id, number)| Column::Template.eq(id).and(Column::Revision.eq(number));
            let these = padded(some).map(is).fold(Condition::any(), Condition::add);
            let found = cleared(now).column(Column::Template).filter(these).distinct();
            if found.into_tuple::<(Revision, TemplateId)>().all(self).await?.len() < some.len() {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether a locked template has a schedule that would have needed review.
    pub async fn has_unapproved_schedule(&self, id: TemplateId) -> Result<bool> {
        let now = self.now().await?;
        let cleared = cleared(now).filter(Column::Template.eq(id));
        let unapproved = scheduled(Expr::val(now))
            .filter(Column::Template.eq(id))
            .filter(Column::ReviewedAt.is_null())
            .filter(Column::Revision.not_in_subquery(cleared.into_query()));
        Ok(unapproved.one(self).await?.is_some())
    }
}

impl Store {
    /// A release of this template that was sent for review, and is published too or has no revision.
    pub async fn damaged_submission(&self, id: TemplateId) -> Result<Option<ReleaseId>> {
        let published = Entity::find().filter(Column::Template.eq(id));
        let published = published.select_only().column(Column::Id).into_query();
        let its_revision =
            revision::Entity::find().filter(revision::Column::Template.eq(id)).filter(
                revision::Column::Revision.into_expr().eq(submission::Column::Revision.into_expr()),
            );
        let lacks_revision = Expr::exists(any(its_revision)).not();
        let damaged = submission::Entity::find()
            .filter(submission::Column::Template.eq(id))
            .filter(submission::Column::Id.in_subquery(published).or(lacks_revision));
        Ok(damaged.one(&self.reader).await?.map(|row| row.id))
    }
}
