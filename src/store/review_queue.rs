//! Lists requests that were sent for review. Its cost follows how many wait, and not their history.

use std::collections::HashMap;
use std::time::Duration;

use sea_orm::sea_query::{Expr, ExprTrait, Func};
use sea_orm::{
    ColumnTrait, Condition, EntityTrait, Order, QueryFilter, QueryOrder, QuerySelect, QueryTrait,
};
use uuid::Uuid;

use super::connection::{ROWS_PER_STATEMENT, padded};
use super::entities::submission::{Column, Entity};
use super::entities::template;
use super::submissions::waits;
use super::visibility::Filter;
use super::{Result, Store};
use crate::model::{
    Caller, CollectionName, Page, ReleaseState, Submission, TemplateId, Timestamp, Visible,
    WaitingRequest, Window,
};

const OUTCOMES_SHOWN_FOR: Duration = Duration::from_secs(14 * 24 * 3600);

#[derive(Clone, Copy, PartialEq)]
pub enum Queue {
    Waiting,
    /// What the reader can approve.
    Awaiting,
    /// The reader's own that were lately rejected or expired. These come newest first.
    Outcomes,
}

pub struct QueueReader<'a> {
    pub caller: &'a Caller,
    pub views: Visible,
    pub publishes: Visible,
}

/// A request, the place of its first visible release, how many are visible, and how many the
/// reader may approve of how many.
type Tally = (Uuid, i64, i64, i64, i64);

impl QueueReader<'_> {
    /// What `authorize` says of an approval, for a filter.
    fn may_approve(&self) -> Condition {
        let is_not = |column: Column, id: Uuid| column.is_null().or(column.ne(id));
        Condition::all()
            .add(self.publishes.rows(Column::Template))
            .add(is_not(Column::AuthorId, self.caller.id))
            .add(is_not(Column::MakerId, self.caller.id))
            .add_option(self.caller.maker.map(|maker| is_not(Column::AuthorId, maker)))
    }
}

impl Store {
    pub async fn review_queue(
        &self,
        queue: Queue,
        reader: &QueueReader<'_>,
        window: Window<Uuid>,
    ) -> Result<Page<WaitingRequest>> {
        let now = self.now().await?;
        let tallies = self.tallies(queue, reader, window, now).await?;
        let Page { items: tallies, next_cursor } =
            Page::from_overfetch(tallies, window.limit, |(request, ..)| *request);

        let mut firsts: HashMap<Uuid, Submission> = HashMap::new();
        for some in tallies.chunks(ROWS_PER_STATEMENT) {
            let is = |(id, place, ..): Tally| {
                Column::GroupId.eq(id).and(Column::Place.eq(place)).or(Column::Id.eq(id))
            };
            let these = padded(some).map(is).fold(Condition::any(), Condition::add);
            let found = self.reader.submissions(Entity::find().filter(these), now).await?;
            firsts.extend(found.into_iter().map(|it| (it.release.request(), it)));
        }
        let labels =
            self.labels(&Vec::from_iter(firsts.values().map(|it| it.release.template))).await?;
        // One that was approved or moved between these statements is left out.
        let entry = |(request, _, count, approvable, all): Tally| {
            let first = firsts.remove(&request)?;
            let (deadline, release, count) = (first.deadline(), first.release, count as u32);
            let (name, collection) = labels.get(&release.template)?.clone();
            let can_approve = approvable == all && release.state == ReleaseState::InReview;
            let entry = WaitingRequest { release, name, collection, count, deadline, can_approve };
            reader.views.shows(&entry.collection).then_some(entry)
        };
        Ok(Page { items: tallies.into_iter().filter_map(entry).collect(), next_cursor })
    }

    async fn tallies(
        &self,
        queue: Queue,
        reader: &QueueReader<'_>,
        Window { limit, cursor }: Window<Uuid>,
        now: Timestamp,
    ) -> Result<Vec<Tally>> {
        // No index has this order, so no plan walks the history to avoid a sort.
        let request = || Expr::from(Func::coalesce([Column::GroupId, Column::Id].map(Expr::col)));
        let (rows, order, is_later) = match queue {
            Queue::Waiting | Queue::Awaiting => {
                (waits(Expr::val(now)), Order::Asc, cursor.map(|last| request().gt(last)))
            }
            Queue::Outcomes => {
                let ended = Column::WaitsUntil.between(now - OUTCOMES_SHOWN_FOR, now);
                let own = Column::AuthorId.eq(reader.caller.id);
                let rows = ended.and(own).and(Column::State.ne(ReleaseState::Cancelled));
                (rows, Order::Desc, cursor.map(|last| request().lt(last)))
            }
        };
        let places = |which: Condition| Expr::case(which, Column::Place.into_expr());
        let shown = || places(reader.views.rows(Column::Template));
        let count_shown = || Expr::from(Func::count(shown()));
        let approvable = || Expr::from(Func::count(places(reader.may_approve())));
        let tallies = Entity::find()
            .filter(rows)
            .apply_if(is_later, QueryFilter::filter)
            .select_only()
            .expr(request())
            .exprs([Func::min(shown()).into(), count_shown(), approvable(), Column::Id.count()])
            .group_by(request())
            .having(match queue {
                Queue::Awaiting => approvable().eq(Column::Id.count()),
                _ => count_shown().gt(0_i64),
            })
            .order_by(request(), order);
        Ok(tallies.limit(limit + 1).into_tuple().all(&self.reader).await?)
    }

    /// The name and the collection of each.
    pub async fn labels(
        &self,
        ids: &[TemplateId],
    ) -> Result<HashMap<TemplateId, (String, CollectionName)>> {
        use template::Column::{Collection, Id, Name};
        let rows = template::Entity::find().filter(Id.is_in(padded(ids)));
        let rows = rows.select_only().columns([Id, Name, Collection]).into_tuple();
        let rows: Vec<(_, _, _)> = rows.all(&self.reader).await?;
        Ok(rows.into_iter().map(|(id, name, collection)| (id, (name, collection))).collect())
    }
}
