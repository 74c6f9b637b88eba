//! Who has a template open: a row for each event stream, which expires if its node dies.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use sea_orm::sea_query::{Expr, ExprTrait, LockType, OnConflict, Query};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait,
    Select,
};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::connection::padded;
use super::database::Store;
use super::entities::presence::{Column, Entity};
use super::error::Result;
use crate::model::TemplateId;

const VISITS_PER_STATEMENT: usize = 500;
const MOST_PEOPLE: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Person {
    /// The user's or token's id.
    pub id: Uuid,
    pub name: String,
    /// The field that they are in.
    #[schema(required)]
    pub path: Option<String>,
}

/// One open stream.
#[derive(Clone)]
pub struct Visit {
    pub stream: Uuid,
    pub template: TemplateId,
    pub caller: Uuid,
    pub name: Arc<str>,
}

impl Store {
    /// Makes the rows, or renews them. `visits` must be in the order of their streams.
    pub async fn stay_present(&self, visits: &[Visit], lasts: Duration) -> Result<()> {
        use Column::{Caller, ExpiresAt, Name, Stream, Template};
        for visits in visits.chunks(VISITS_PER_STATEMENT) {
            let row = |visit: &Visit| -> [Expr; 5] {
                let Visit { stream, template, caller, name } = visit.clone();
                let expires_at = self.writer.clock().add(lasts.as_millis() as i64);
                [stream.into(), template.into(), caller.into(), (*name).into(), expires_at]
            };
            let upsert = Query::insert()
                .into_table(Entity)
                .columns([Stream, Template, Caller, Name, ExpiresAt])
                .values_from_panic(visits.iter().map(row))
                .on_conflict(OnConflict::column(Stream).update_column(ExpiresAt).to_owned())
                .to_owned();
            self.writer.execute(&upsert).await?;
        }
        Ok(())
    }

    pub async fn move_presence(
        &self,
        template: TemplateId,
        caller: Uuid,
        path: Option<String>,
    ) -> Result<()> {
        let theirs =
            Entity::find().filter(Column::Template.eq(template)).filter(Column::Caller.eq(caller));
        let update = Entity::update_many().col_expr(Column::Path, Expr::value(path));
        let update = update.filter(locked_in_order(theirs));
        update.exec(&self.writer).await?;
        Ok(())
    }

    pub async fn end_presence(&self, visits: &[Visit]) -> Result<()> {
        for visits in visits.chunks(VISITS_PER_STATEMENT) {
            let theirs = Column::Stream.is_in(visits.iter().map(|visit| visit.stream));
            let theirs = locked_in_order(Entity::find().filter(theirs));
            Entity::delete_many().filter(theirs).exec(&self.writer).await?;
        }
        Ok(())
    }

    /// Somebody with several streams open is listed once.
    pub(super) async fn people(
        &self,
        templates: &[TemplateId],
    ) -> Result<HashMap<TemplateId, Vec<Person>>> {
        let rows = Entity::find()
            .select_only()
            .columns([Column::Template, Column::Caller, Column::Name])
            .expr(Expr::col(Column::Path).max())
            .filter(Column::Template.is_in(padded(templates)))
            .filter(Expr::col(Column::ExpiresAt).gt(self.reader.clock_read_once()))
            .group_by(Column::Template)
            .group_by(Column::Caller)
            .group_by(Column::Name)
            .order_by_asc(Column::Template)
            .order_by_asc(Column::Caller)
            .order_by_asc(Column::Name);
        let mut all: HashMap<_, Vec<_>> = HashMap::new();
        for (template, id, name, path) in rows.into_tuple().all(&self.reader).await? {
            let people = all.entry(template).or_default();
            if people.len() < MOST_PEOPLE {
                people.push(Person { id, name, path });
            }
        }
        Ok(all)
    }
}

/// Statements that lock the same rows in different orders could wait for each other.
fn locked_in_order(rows: Select<Entity>) -> Expr {
    let streams = rows.select_only().column(Column::Stream).order_by_asc(Column::Stream);
    Column::Stream.in_subquery(streams.lock(LockType::Update).into_query())
}
