//! Editions' rows. Whoever changes one has locked it first, in the same transaction.

use sea_orm::sea_query::{Expr, ExprTrait, LockType};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, FromQueryResult, QueryFilter, QuerySelect,
    QueryTrait, Select,
};

use super::connection::{Connection, padded};
use super::entities::edition::{ActiveModel, Column, Entity, Model};
use super::entities::release;
use super::releases::of_live;
use super::rows::replacing;
use super::{Result, Store, Transaction};
use crate::model::{Edition, Revision, Stamp, TemplateId, Timestamp};

/// All that decides whether a claim can be made.
#[derive(Clone, Copy, Debug)]
pub struct SaleState {
    pub edition: Edition,
    /// Names the set of its owners.
    pub stamp: Stamp,
    /// Whether it has been sold out since its last claim, and has got more stock.
    pub is_restocked: bool,
    pub is_live: bool,
    /// Of the live release.
    pub ends_at: Option<Timestamp>,
    pub now: Timestamp,
}

#[derive(FromQueryResult)]
struct SaleRow {
    #[sea_orm(nested)]
    row: Model,
    live_revision: Option<Revision>,
    ends_at: Option<Timestamp>,
    now: Timestamp,
}

impl From<SaleRow> for SaleState {
    fn from(SaleRow { row, live_revision, ends_at, now }: SaleRow) -> Self {
        let Model { stock, claimed, opens_at, closes_at, stamp, is_restocked, .. } = row;
        let edition = Edition { stock, claimed, opens_at, closes_at };
        Self { edition, stamp, is_restocked, is_live: live_revision.is_some(), ends_at, now }
    }
}

/// What [`with_edition`] adds to a row.
#[derive(FromQueryResult)]
pub struct EditionColumns {
    stock: Option<i64>,
    claimed: Option<i64>,
    opens_at: Option<Timestamp>,
    closes_at: Option<Timestamp>,
}

impl EditionColumns {
    pub fn edition(&self) -> Option<Edition> {
        let Self { stock, claimed, opens_at, closes_at } = *self;
        Some(Edition { stock: stock?, claimed: claimed?, opens_at, closes_at })
    }
}

/// Not a join, so that the query keeps its plan.
pub(super) fn with_edition<E: EntityTrait>(rows: Select<E>, template: E::Column) -> Select<E> {
    let its = Entity::find().filter(Column::Template.into_expr().eq(template.into_expr()));
    let columns = [Column::Stock, Column::Claimed, Column::OpensAt, Column::ClosesAt];
    columns.into_iter().fold(rows, |rows, column| {
        let value = its.clone().select_only().column(column).into_query();
        rows.column_as(Expr::from(value), column)
    })
}

impl<C: ConnectionTrait + Send> Connection<C> {
    async fn sale_state(&self, edition: Select<Entity>) -> Result<Option<SaleState>> {
        let live = |column| of_live(column, Column::Template.into_expr(), self.clock_read_once());
        let query = edition
            .expr_as(live(release::Column::Revision), "live_revision")
            .expr_as(live(release::Column::EndsAt), "ends_at")
            .expr_as(self.clock(), "now");
        Ok(query.into_model::<SaleRow>().one(self).await?.map(SaleState::from))
    }
}

impl Store {
    /// Of a template in the trash too. `None` if it has no edition.
    pub async fn sale_state(&self, id: TemplateId) -> Result<Option<SaleState>> {
        self.reader.sale_state(Entity::find_by_id(id)).await
    }
}

impl Transaction {
    pub async fn lock_edition(&self, id: TemplateId) -> Result<Option<SaleState>> {
        self.sale_state(Entity::find_by_id(id).lock(LockType::NoKeyUpdate)).await
    }

    /// Those of `ids` that have an edition, each with how many are claimed.
    pub async fn claimed_of(&self, ids: &[TemplateId]) -> Result<Vec<(TemplateId, i64)>> {
        if ids.is_empty() {
            return Ok(Vec::new());
        }
        let rows = Entity::find().filter(Column::Template.is_in(padded(ids))).select_only();
        Ok(rows.columns([Column::Template, Column::Claimed]).into_tuple().all(self).await?)
    }

    /// The claims stay as they are.
    pub async fn put_edition(
        &self,
        template: TemplateId,
        Edition { stock, claimed, opens_at, closes_at }: Edition,
        is_restocked: bool,
    ) -> Result<()> {
        let stamp = Stamp::generate();
        let row = Model { template, stock, claimed, opens_at, closes_at, stamp, is_restocked };
        let terms = [Column::Stock, Column::OpensAt, Column::ClosesAt, Column::IsRestocked];
        Ok(self.insert_rows::<ActiveModel>(vec![row], &replacing(Column::Template, terms)).await?)
    }

    pub async fn remove_edition(&self, id: TemplateId) -> Result<()> {
        Ok(Entity::delete_by_id(id).exec(self).await.map(drop)?)
    }
}
