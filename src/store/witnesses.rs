//! The nodes that can tell whether a database server has lost revisions.
//!
//! A node's row is written before any revision that it makes, and removed after the last. So an
//! older copy of the database still lists the nodes whose revisions it lacks.

use std::time::Duration;

use sea_orm::sea_query::{ExprTrait, OnConflict, Query};
use sea_orm::{ColumnTrait, ConnectionTrait, EntityTrait, PaginatorTrait, QueryFilter};
use uuid::Uuid;

use super::entities::witness::{Column, Entity};
use super::{Result, Store};
use crate::model::Revision;

/// A node that has been silent for this long, on a server that never changed, has died.
const FORGOTTEN_AFTER: Duration = Duration::from_secs(600);

impl Store {
    /// Notes that `server` has all that `node` has seen.
    pub async fn vouch(&self, node: Uuid, server: i64) -> Result<()> {
        let renew = [Column::Server, Column::At];
        let upsert = Query::insert()
            .into_table(Entity)
            .columns([Column::Node, Column::Server, Column::At])
            .values_panic([node.into(), server.into(), self.writer.clock()])
            .on_conflict(OnConflict::column(Column::Node).update_columns(renew).to_owned())
            .to_owned();
        self.writer.execute(&upsert).await?;
        let long_ago = self.writer.clock().sub(FORGOTTEN_AFTER.as_millis() as i64);
        let dead = Column::Server.eq(server).and(Column::At.into_expr().lt(long_ago));
        Ok(Entity::delete_many().filter(dead).exec(&self.writer).await.map(drop)?)
    }

    /// The row stays if the node has not vouched for this server, since it now never will.
    pub async fn dismiss_witness(&self, node: Uuid) -> Result<()> {
        let has_vouched = Column::Server.into_expr().eq(self.writer.server_identity());
        Ok(Entity::delete_by_id(node).filter(has_vouched).exec(&self.writer).await.map(drop)?)
    }

    pub async fn all_have_vouched(&self, server: i64) -> Result<bool> {
        Ok(Entity::find().filter(Column::Server.ne(server)).count(&self.reader).await? == 0)
    }

    /// Makes the numbers jump if any node has not vouched for `server`, and returns the new floor.
    pub async fn give_up_on_witnesses(&self, server: i64) -> Result<Option<Revision>> {
        let transaction = self.begin_out_of_turn().await?;
        transaction.lock_deployment().await?;
        let absent = Entity::delete_many().filter(Column::Server.ne(server));
        let floor = match absent.exec(&transaction).await?.rows_affected {
            0 => None,
            _ => Some(transaction.raise_floor().await?),
        };
        transaction.commit().await.map(|()| floor)
    }
}
