//! The rows from which a revision's config is worked out: a snapshot, and the changes after it.

use std::ops::RangeInclusive;

use sea_orm::sea_query::{ExprTrait, Func};
use sea_orm::{ColumnTrait, QueryFilter, QuerySelect, QueryTrait};

use super::entities::revision::Column;
use super::revision_texts::{CHANGES, SNAPSHOT};
use super::revisions::{Order, select};
use super::{Result, Snapshot, Store};
use crate::model::{Config, Revision, Stamp, TemplateId};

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

impl Store {
    /// From the nearest snapshot up to `revision`. `None` if there is no such revision.
    pub async fn replay_range(
        &self,
        id: TemplateId,
        revision: Revision,
    ) -> Result<Option<ReplayRange>> {
        let recent = revision.saturating_sub(Snapshot::INTERVAL)..=revision;
        let snapshots = select(id, &recent, Order::NewestFirst).filter(Column::Name.is_not_null());
        let nearest = snapshots.column(Column::Revision).limit(1).into_query();
        let bytes = Func::coalesce([SNAPSHOT.bytes(), CHANGES.bytes()]);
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
        let text = Func::coalesce([SNAPSHOT.text(), CHANGES.text()]);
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
