//! What tells apart the forms in which one revision may be served.

use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, PaginatorTrait, QueryFilter, QuerySelect,
    QueryTrait, Select,
};

use super::assets::{covers, files_of};
use super::connection::{Connection, any};
use super::entities::{asset, deployment, release, revision, takedown, template};
use super::releases::of_live;
use super::schemas::extension_stamp;
use super::{Result, Store};
use crate::model::{Revision, Stamp, TemplateId, Term, Version};

/// The stamps of the revision, of the last takedown and of the schema. A [`Version`] costs more to
/// read, and stays as it is while these do.
pub type Stamps = [Stamp; 3];

/// Adds columns for the last two of the [`Stamps`].
fn with_outer_stamps<E: EntityTrait>(query: Select<E>, id: TemplateId) -> Select<E> {
    let of_takedowns =
        deployment::Entity::find().select_only().column(deployment::Column::TakedownStamp);
    let of_schema = template::Entity::find_by_id(id).select_only().expr(extension_stamp());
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
        Ok(with_outer_stamps(own, id).into_tuple().one(self).await?.map(stamps))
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

    /// Of the template's live release. It is one query, since a node asks it each second for each theme.
    pub async fn live_term(&self, id: TemplateId) -> Result<Option<(Term, Stamps)>> {
        use release::Column::{EndsAt, Id, Revision};
        let live = of_live(Id, Expr::val(id), self.reader.clock_read_once());
        let own = revision::Entity::find()
            .filter(revision::Column::Template.eq(id))
            .filter(revision::Column::Revision.into_expr().eq(Revision.into_expr()))
            .select_only()
            .column(revision::Column::Stamp);
        let query = release::Entity::find()
            .filter(Id.into_expr().eq(live))
            .select_only()
            .columns([Revision, EndsAt])
            .expr(self.reader.clock())
            .expr(Expr::from(own.into_query()));
        let row = with_outer_stamps(query, id).into_tuple().one(&self.reader).await?;
        Ok(row.map(|(revision, ends_at, now, own, takedown, schema)| {
            (Term { revision, ends_at, now }, stamps((own, takedown, schema)))
        }))
    }

    pub async fn version(&self, id: TemplateId, revision: Revision) -> Result<Option<Version>> {
        self.reader.version(id, revision).await
    }
}
