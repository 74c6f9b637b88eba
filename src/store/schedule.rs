//! The starts and the ends that lie ahead. Each kind is read in the order of its own index.

use std::cmp::Ordering;

use sea_orm::sea_query::{Expr, ExprTrait, Func};
use sea_orm::{
    ColumnTrait, EntityTrait, FromQueryResult, QueryFilter, QueryOrder, QuerySelect, QueryTrait,
};

use super::entities::release::{Column, Entity, Model};
use super::entities::template;
use super::releases::{is_live, release_at};
use super::visibility::Filter;
use super::{Result, Store};
use crate::model::{
    CollectionName, Page, ScheduleCursor, ScheduleEntry, ScheduleEvent, Timestamp, Visible, Window,
};

#[derive(FromQueryResult)]
struct EntryRow {
    #[sea_orm(nested)]
    row: Model,
    at: Timestamp,
    name: String,
    collection: CollectionName,
}

impl Store {
    /// Soonest first.
    pub async fn schedule(
        &self,
        visible: &Visible,
        window: Window<ScheduleCursor>,
    ) -> Result<Page<ScheduleEntry>> {
        let now = self.now().await?;
        let mut entries = self.ahead(ScheduleEvent::Ends, visible, now, window).await?;
        entries.extend(self.ahead(ScheduleEvent::Starts, visible, now, window).await?);
        entries.sort_by_key(ScheduleEntry::place);
        Ok(Page::from_overfetch(entries, window.limit, ScheduleEntry::place))
    }

    async fn ahead(
        &self,
        event: ScheduleEvent,
        visible: &Visible,
        now: Timestamp,
        Window { limit, cursor }: Window<ScheduleCursor>,
    ) -> Result<Vec<ScheduleEntry>> {
        let [id, owner, group] =
            [Column::Id, Column::Template, Column::GroupId].map(|it| move || it.into_expr());
        let (time, will_happen) = match event {
            ScheduleEvent::Starts => (Column::PublishAt, Column::EndedAt.is_null()),
            ScheduleEvent::Ends => {
                (Column::DueEnd, is_live(owner(), id(), Column::DueEnd.into_expr()))
            }
        };
        let batch = || Expr::from(Func::coalesce([group(), id()]));
        let is_later = match cursor.filter(|last| last.at > now) {
            None => time.gt(now),
            Some(last) => match event.cmp(&last.event) {
                Ordering::Less => time.gt(last.at),
                Ordering::Greater => time.gte(last.at),
                Ordering::Equal => {
                    let place =
                        [Expr::val(last.at), Expr::val(last.batch), Expr::val(last.release)];
                    let is_after =
                        Expr::tuple([time.into_expr(), batch(), id()]).gt(Expr::tuple(place));
                    // Only the first part tells SQLite that the index of ends has every such row.
                    time.gte(last.at).and(is_after)
                }
            },
        };
        let of_template = |column: template::Column| {
            let its = template::Entity::find().filter(template::Column::Id.into_expr().eq(owner()));
            Expr::from(its.select_only().column(column).into_query())
        };
        let rows = Entity::find()
            .expr_as(time.into_expr(), "at")
            .expr_as(of_template(template::Column::Name), "name")
            .expr_as(of_template(template::Column::Collection), "collection")
            .filter(visible.rows(Column::Template))
            .filter(is_later)
            .filter(will_happen)
            .order_by_asc(time)
            .order_by_asc(batch())
            .order_by_asc(Column::Id)
            .limit(limit + 1);
        let entry = |EntryRow { row, at, name, collection }| {
            // One that is due, and will be live at its end, is live now.
            let live = (row.publish_at <= now).then_some(row.id);
            ScheduleEntry { at, event, name, collection, release: release_at(row, now, live) }
        };
        Ok(rows.into_model().all(&self.reader).await?.into_iter().map(entry).collect())
    }
}
