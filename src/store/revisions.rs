//! History: each revision's changes, with a full snapshot now and then to replay them from.

use std::ops::RangeInclusive;

use sea_orm::sea_query::{ExprTrait, Func};
use sea_orm::{
    ColumnTrait, EntityTrait, FromQueryResult, QueryFilter, QueryOrder, QuerySelect, QueryTrait,
    Select,
};
use serde_json::value::RawValue;
use uuid::Uuid;

use super::entities::revision::{Column, Entity, Model};
use super::write_guard::byte_length;
use super::{Result, Store};
use crate::model::{
    Actor, Config, Revision, RevisionDetails, RevisionEntry, RevisionKind, Stamp, TemplateId,
    Timestamp,
};

/// A list of revisions ends early once its changes add up to this.
const PAGE_BYTES: i64 = 4 << 20;

#[derive(Clone, Debug)]
pub struct NewRevision {
    pub revision: Revision,
    pub stamp: Stamp,
    pub assets_revision: Revision,
    pub author: Actor,
    pub at: Timestamp,
    pub kind: RevisionKind,
    pub details: RevisionDetails,
    /// A JSON list of [`Change`](crate::merge::Change)s.
    pub changes: String,
    pub snapshot: Option<Snapshot>,
}

#[derive(Clone, Debug)]
pub struct Snapshot {
    pub name: String,
    pub config: Config,
}

impl Snapshot {
    /// There is one at least this often, and one after each gap in the numbers.
    pub const INTERVAL: Revision = 128;
}

/// The rows that lead to a revision, before they are read.
pub struct ReplayRange {
    template: TemplateId,
    revisions: RangeInclusive<Revision>,
    pub bytes: usize,
}

/// A snapshot, and the changes of each revision after it.
pub struct Replay {
    pub snapshot: Snapshot,
    pub changes: Vec<String>,
    pub assets_revision: Revision,
}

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

impl NewRevision {
    pub(super) fn to_row(&self, template: TemplateId) -> Result<Model> {
        let details = (self.details != RevisionDetails::default())
            .then(|| serde_json::to_string(&self.details));
        let snapshot = self.snapshot.as_ref();
        Ok(Model {
            template,
            revision: self.revision,
            stamp: self.stamp,
            assets_revision: self.assets_revision,
            author: self.author.name.to_string(),
            author_id: self.author.id,
            at: self.at,
            kind: self.kind,
            details: details.transpose()?,
            changes: self.changes.clone(),
            name: snapshot.map(|snapshot| snapshot.name.clone()),
            snapshot: snapshot.map(|snapshot| snapshot.config.as_str().to_owned()),
        })
    }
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
        let sizes = rows(range).column(Column::Revision).expr(byte_length(Column::Changes));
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
        let columns = [Revision, AssetsRevision, Author, AuthorId, At, Kind, Details, Changes];
        let rows: Vec<EntryRow> = rows.columns(columns).into_model().all(&self.reader).await?;
        rows.into_iter().map(EntryRow::into_entry).collect()
    }

    /// From the nearest snapshot up to `revision`. `None` if there is no such revision.
    pub async fn replay_range(
        &self,
        id: TemplateId,
        revision: Revision,
    ) -> Result<Option<ReplayRange>> {
        let recent = revision.saturating_sub(Snapshot::INTERVAL)..=revision;
        let snapshots = select(id, &recent, Order::NewestFirst).filter(Column::Name.is_not_null());
        let nearest = snapshots.column(Column::Revision).limit(1).into_query();
        let bytes = Func::coalesce([byte_length(Column::Snapshot), byte_length(Column::Changes)]);
        let rows: Vec<(Revision, i64)> = select(id, &recent, Order::OldestFirst)
            .column(Column::Revision)
            .expr(bytes)
            .filter(Column::Revision.into_expr().gte(nearest))
            .into_tuple()
            .all(&self.reader)
            .await?;
        Ok(match (rows.first(), rows.last()) {
            (Some(&(first, _)), Some(&(last, _))) if last == revision => {
                let bytes = rows.iter().map(|(_, bytes)| *bytes as usize).sum();
                Some(ReplayRange { template: id, revisions: first..=last, bytes })
            }
            _ => None,
        })
    }

    /// `None` if the revision no longer has that stamp.
    pub async fn replay(&self, range: &ReplayRange, stamp: Stamp) -> Result<Option<Replay>> {
        let text = Func::coalesce([Column::Snapshot.into_expr(), Column::Changes.into_expr()]);
        let rows: Vec<(Revision, Stamp, Revision, Option<String>, String)> =
            select(range.template, &range.revisions, Order::OldestFirst)
                .columns([Column::Revision, Column::Stamp, Column::AssetsRevision, Column::Name])
                .expr(text)
                .into_tuple()
                .all(&self.reader)
                .await?;
        let last = rows.last().filter(|row| (row.0, row.1) == (*range.revisions.end(), stamp));
        let assets_revision = last.map(|row| row.2);
        let mut texts = rows.into_iter().map(|(.., name, text)| (name, text));
        let (Some(assets_revision), Some((Some(name), config))) = (assets_revision, texts.next())
        else {
            return Ok(None);
        };
        let snapshot = Snapshot { name, config: Config::from_stored(config) };
        Ok(Some(Replay {
            snapshot,
            changes: texts.map(|(_, text)| text).collect(),
            assets_revision,
        }))
    }

    /// Which revisions of `range` have a snapshot.
    pub async fn snapshot_revisions(
        &self,
        id: TemplateId,
        range: RangeInclusive<Revision>,
    ) -> Result<Vec<Revision>> {
        let query = select(id, &range, Order::OldestFirst).column(Column::Revision);
        Ok(query.filter(Column::Name.is_not_null()).into_tuple().all(&self.reader).await?)
    }
}
