//! History: each revision's entry, one at a time or in pages.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use sea_orm::sea_query::ExprTrait;
use sea_orm::{
    ColumnTrait, DerivePartialModel, EntityTrait, FromQueryResult, QueryFilter, QueryOrder,
    QuerySelect, Select,
};
use serde_json::value::RawValue;
use uuid::Uuid;

use super::connection::{ROWS_PER_STATEMENT, padded};
use super::entities::revision::{Column, Entity};
use super::revision_texts::CHANGES;
use super::{Result, Store};
use crate::model::{Revision, RevisionEntry, RevisionKind, Stamp, TemplateId, Timestamp};

/// A list of revisions ends early once its changes add up to this.
const PAGE_BYTES: i64 = 4 << 20;

#[derive(Clone, Copy)]
pub enum Order {
    OldestFirst,
    NewestFirst,
}

impl Order {
    /// The first `count` numbers of `range`, and the others.
    fn split(
        self,
        range: &RangeInclusive<Revision>,
        count: i64,
    ) -> (RangeInclusive<Revision>, RangeInclusive<Revision>) {
        let (start, end) = (*range.start(), *range.end());
        match self {
            Self::OldestFirst => (start..=start + count - 1, start + count..=end),
            Self::NewestFirst => (end - count + 1..=end, start..=end - count),
        }
    }
}

#[derive(DerivePartialModel)]
#[sea_orm(entity = "Entity")]
pub struct Signature {
    pub revision: Revision,
    pub author: String,
    pub author_id: Option<Uuid>,
    pub at: Timestamp,
}

#[derive(FromQueryResult)]
struct EntryRow {
    revision: Revision,
    assets_revision: Revision,
    author: String,
    author_id: Option<Uuid>,
    at: Timestamp,
    kind: RevisionKind,
    details: Option<String>,
    changes: String,
}

impl EntryRow {
    fn into_entry(self) -> Result<RevisionEntry> {
        let details = self.details.as_deref().map(serde_json::from_str).transpose()?;
        Ok(RevisionEntry {
            revision: self.revision,
            author: self.author,
            author_id: self.author_id,
            at: self.at,
            kind: self.kind,
            changes: RawValue::from_string(self.changes)?,
            assets_revision: self.assets_revision,
            details: details.unwrap_or_default(),
        })
    }
}

/// A query with no columns or order yet.
fn within(id: TemplateId, range: &RangeInclusive<Revision>) -> Select<Entity> {
    let in_range = Column::Revision.between(*range.start(), *range.end());
    Entity::find().select_only().filter(Column::Template.eq(id)).filter(in_range)
}

/// A query with no columns yet.
pub(super) fn select(
    id: TemplateId,
    range: &RangeInclusive<Revision>,
    order: Order,
) -> Select<Entity> {
    match order {
        Order::OldestFirst => within(id, range).order_by_asc(Column::Revision),
        Order::NewestFirst => within(id, range).order_by_desc(Column::Revision),
    }
}

impl Store {
    /// `None` if there is no such revision, as in a gap of the numbers.
    pub async fn stamp_of(&self, id: TemplateId, revision: Revision) -> Result<Option<Stamp>> {
        let query = Entity::find_by_id((id, revision)).select_only().column(Column::Stamp);
        Ok(query.into_tuple().one(&self.reader).await?)
    }

    pub async fn revision(
        &self,
        id: TemplateId,
        revision: Revision,
    ) -> Result<Option<RevisionEntry>> {
        Ok(self.entries(select(id, &(revision..=revision), Order::OldestFirst)).await?.pop())
    }

    /// Up to `limit` revisions of `range`; fewer if they are large, but at least one.
    pub async fn revisions(
        &self,
        id: TemplateId,
        range: RangeInclusive<Revision>,
        order: Order,
        limit: u64,
    ) -> Result<Vec<RevisionEntry>> {
        let range = self.narrow(id, range, order, limit).await?;
        Ok(self.first_entries(range, |range| select(id, &range, order), limit).await?.0)
    }

    /// The part of `range` that holds its first `rows` revisions. A `LIMIT` alone is no bound:
    /// without statistics, as after a restore, PostgreSQL reads and sorts the whole range.
    pub(super) async fn narrow(
        &self,
        id: TemplateId,
        range: RangeInclusive<Revision>,
        order: Order,
        rows: u64,
    ) -> Result<RangeInclusive<Revision>> {
        let (mut rest, mut wanted) = (range.clone(), rows as i64);
        // Each turn takes one run of consecutive numbers, and steps over the gap after it.
        while rest.end().saturating_sub(*rest.start()) >= wanted {
            let (run, beyond) = order.split(&rest, wanted);
            let count = within(id, &run).expr(Column::Revision.count());
            wanted -= count.into_tuple::<i64>().one(&self.reader).await?.unwrap_or(0);
            let next = select(id, &beyond, order).column(Column::Revision).into_tuple();
            let next = if wanted > 0 { next.one(&self.reader).await? } else { None };
            rest = match (order, next) {
                (Order::OldestFirst, Some(next)) => next..=*range.end(),
                (Order::NewestFirst, Some(next)) => *range.start()..=next,
                (Order::OldestFirst, None) => return Ok(*range.start()..=*run.end()),
                (Order::NewestFirst, None) => return Ok(*run.start()..=*range.end()),
            };
        }
        Ok(range)
    }

    /// As many of the `rows` in `range` as fit a page, and whether those are sure to be all.
    pub(super) async fn first_entries(
        &self,
        range: RangeInclusive<Revision>,
        rows: impl Fn(RangeInclusive<Revision>) -> Select<Entity>,
        limit: u64,
    ) -> Result<(Vec<RevisionEntry>, bool)> {
        let sizes = rows(range).column(Column::Revision).expr(CHANGES.bytes());
        let sizes: Vec<(Revision, i64)> = sizes.limit(limit).into_tuple().all(&self.reader).await?;
        let mut room = PAGE_BYTES;
        let fitting = sizes.iter().take_while(|(_, bytes)| {
            room -= bytes;
            room + bytes > 0
        });
        let (Some(&(first, _)), Some(&(last, _))) = (sizes.first(), fitting.last()) else {
            return Ok((Vec::new(), true));
        };
        let fitting = rows(Ord::min(first, last)..=Ord::max(first, last));
        Ok((self.entries(fitting).await?, room > 0 && (sizes.len() as u64) < limit))
    }

    async fn entries(&self, rows: Select<Entity>) -> Result<Vec<RevisionEntry>> {
        use Column::*;
        let columns = [Revision, AssetsRevision, Author, AuthorId, At, Kind, Details];
        let rows = rows.columns(columns).expr_as(CHANGES.text(), "changes");
        let rows: Vec<EntryRow> = rows.into_model().all(&self.reader).await?;
        rows.into_iter().map(EntryRow::into_entry).collect()
    }

    /// Who made each of these revisions, and when.
    pub async fn signatures(
        &self,
        id: TemplateId,
        revisions: &[Revision],
    ) -> Result<HashMap<Revision, Signature>> {
        let mut signatures = HashMap::new();
        for revisions in revisions.chunks(ROWS_PER_STATEMENT) {
            let these = Column::Template.eq(id).and(Column::Revision.is_in(padded(revisions)));
            let query = Entity::find().filter(these).into_partial_model::<Signature>();
            signatures
                .extend(query.all(&self.reader).await?.into_iter().map(|it| (it.revision, it)));
        }
        Ok(signatures)
    }
}
