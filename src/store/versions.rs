//! What tells apart the forms in which one revision may be served.

use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, PaginatorTrait, QueryFilter, QuerySelect, QueryTrait,
};

use super::assets::{covers, files_of};
use super::connection::{Connection, any};
use super::entities::{asset, deployment, revision, takedown};
use super::{Result, Store};
use crate::model::{Revision, Stamp, TemplateId, Version};

impl<C: ConnectionTrait + Send> Connection<C> {
    async fn stamps(&self, id: TemplateId, number: Revision) -> Result<Option<(Stamp, Stamp)>> {
        let of_takedowns =
            deployment::Entity::find().select_only().column(deployment::Column::TakedownStamp);
        let query = revision::Entity::find_by_id((id, number))
            .select_only()
            .column(revision::Column::Stamp)
            .expr(Expr::from(of_takedowns.into_query()));
        Ok(query.into_tuple().one(self).await?)
    }

    pub(super) async fn version(
        &self,
        id: TemplateId,
        revision: Revision,
    ) -> Result<Option<Version>> {
        let Some((stamp, _)) = self.stamps(id, revision).await? else { return Ok(None) };
        let file = files_of(id, covers(revision))
            .filter(asset::Column::Sha256.into_expr().eq(takedown::Column::Sha256.into_expr()));
        let takedowns = takedown::Entity::find().filter(Expr::exists(any(file)));
        let takedowns = PaginatorTrait::count(takedowns, self).await?;
        Ok(Some(Version { id, revision, stamp, takedowns }))
    }
}

impl Store {
    /// The revision's stamp, and that of the last takedown. [`Self::version`] costs more, and
    /// stays as it is while these do.
    pub async fn version_stamps(
        &self,
        id: TemplateId,
        revision: Revision,
    ) -> Result<Option<(Stamp, Stamp)>> {
        self.reader.stamps(id, revision).await
    }

    pub async fn version(&self, id: TemplateId, revision: Revision) -> Result<Option<Version>> {
        self.reader.version(id, revision).await
    }
}
