//! What tells apart the forms in which one revision may be served.

use std::collections::HashMap;

use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, PaginatorTrait, QueryFilter, QuerySelect,
    QueryTrait, Select,
};

use super::assets::{covers, files_of};
use super::connection::{Connection, any, padded};
use super::entities::{asset, deployment, release, revision, takedown, template};
use super::releases::of_live;
use super::schemas::extension_stamp;
use super::{Result, Store};
use crate::model::{Revision, Stamp, TemplateId, Term, Version};

/// The stamps of the revision, of the last takedown and of the schema. A [`Version`] costs more to
/// read, and stays as it is while these do.
pub type Stamps = [Stamp; 3];

/// Adds columns for the last two of the [`Stamps`].
fn with_outer_stamps<E: EntityTrait>(query: Select<E>, template: Expr) -> Select<E> {
    let of_takedowns =
        deployment::Entity::find().select_only().column(deployment::Column::TakedownStamp);
    let of_schema = template::Entity::find()
        .filter(template::Column::Id.into_expr().eq(template))
        .select_only()
        .expr(extension_stamp());
    query.expr(Expr::from(of_takedowns.into_query())).expr(Expr::from(of_schema.into_query()))
}

fn stamps((own, takedown, schema): (Stamp, Stamp, Option<Stamp>)) -> Stamps {
    [own, takedown, schema.unwrap_or(Stamp(0))]
}

impl<C: ConnectionTrait + Send> Connection<C> {
    async fn stamps(&self, id: TemplateId, number: Revision) -> Result<Option<Stamps>> {
        let own = revision::Entity::find_by_id((id, number))
            .select_only()
            .column(revision::Column::Stamp);
        Ok(with_outer_stamps(own, Expr::val(id)).into_tuple().one(self).await?.map(stamps))
    }

    pub(super) async fn version(
        &self,
        id: TemplateId,
        revision: Revision,
    ) -> Result<Option<Version>> {
        let Some([stamp, _, schema]) = self.stamps(id, revision).await? else { return Ok(None) };
        let file = files_of(id, covers(revision))
            .filter(asset::Column::Sha256.into_expr().eq(takedown::Column::Sha256.into_expr()));
        let takedowns = takedown::Entity::find().filter(Expr::exists(any(file)));
        let takedowns = PaginatorTrait::count(takedowns, self).await?;
        Ok(Some(Version { id, revision, stamp, takedowns, schema }))
    }
}

impl Store {
    pub async fn version_stamps(
        &self,
        id: TemplateId,
        revision: Revision,
    ) -> Result<Option<Stamps>> {
        self.reader.stamps(id, revision).await
    }

    /// Of the live releases of those templates that have one.
    pub async fn live_terms(
        &self,
        ids: &[TemplateId],
    ) -> Result<HashMap<TemplateId, (Term, Stamps)>> {
        use release::Column::{EndsAt, Id, Revision, Template};
        let live = template::Entity::find()
            .filter(template::Column::Id.is_in(padded(ids)))
            .select_only()
            .expr(of_live(Id, template::Column::Id.into_expr(), self.reader.clock_read_once()));
        let own = revision::Entity::find()
            .filter(revision::Column::Template.into_expr().eq(Template.into_expr()))
            .filter(revision::Column::Revision.into_expr().eq(Revision.into_expr()))
            .select_only()
            .column(revision::Column::Stamp);
        let query = release::Entity::find()
            .filter(Id.in_subquery(live.into_query()))
            .select_only()
            .columns([Template, Revision, EndsAt])
            .expr(self.reader.clock())
            .expr(Expr::from(own.into_query()));
        let rows =
            with_outer_stamps(query, Template.into_expr()).into_tuple().all(&self.reader).await?;
        let entry = |(id, revision, ends_at, now, own, takedown, schema)| {
            (id, (Term { revision, ends_at, now }, stamps((own, takedown, schema))))
        };
        Ok(rows.into_iter().map(entry).collect())
    }

    pub async fn version(&self, id: TemplateId, revision: Revision) -> Result<Option<Version>> {
        self.reader.version(id, revision).await
    }
}
