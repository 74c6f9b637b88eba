//! What tells apart the forms in which one revision may be served.

use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, PaginatorTrait, QueryFilter, QuerySelect, QueryTrait,
};

use super::assets::{covers, files_of};
use super::connection::{Connection, any};
use super::entities::{asset, deployment, revision, takedown, template};
use super::schemas::extension_stamp;
use super::{Result, Store};
use crate::model::{Revision, Stamp, TemplateId, Version};

impl<C: ConnectionTrait + Send> Connection<C> {
    async fn stamps(&self, id: TemplateId, number: Revision) -> Result<Option<[Stamp; 3]>> {
        let of_takedowns =
            deployment::Entity::find().select_only().column(deployment::Column::TakedownStamp);
        let of_schema = template::Entity::find_by_id(id).select_only().expr(extension_stamp());
        let query = revision::Entity::find_by_id((id, number))
            .select_only()
            .column(revision::Column::Stamp)
            .expr(Expr::from(of_takedowns.into_query()))
            .expr(Expr::from(of_schema.into_query()));
        let stamps: Option<(_, _, Option<_>)> = query.into_tuple().one(self).await?;
        Ok(stamps.map(|(own, takedown, schema)| [own, takedown, schema.unwrap_or(Stamp(0))]))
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
    /// The stamps of the revision, of the last takedown and of the schema. [`Self::version`] costs
    /// more, and stays as it is while these do.
    pub async fn version_stamps(
        &self,
        id: TemplateId,
        revision: Revision,
    ) -> Result<Option<[Stamp; 3]>> {
        self.reader.stamps(id, revision).await
    }

    pub async fn version(&self, id: TemplateId, revision: Revision) -> Result<Option<Version>> {
        self.reader.version(id, revision).await
    }
}
