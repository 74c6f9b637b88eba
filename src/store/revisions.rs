//! History: each revision's changes, with a full snapshot now and then to replay them from.

use std::ops::RangeInclusive;

use sea_orm::FromQueryResult;
use serde_json::Value;
use serde_json::value::RawValue;

use super::Store;
use super::entities::revision;
use crate::merge::{self, Change};
use crate::model::{
    Actor, Config, Problem, Result, Revision, RevisionDetails, RevisionEntry, RevisionKind, Stamp,
    TemplateId, Timestamp,
};

/// With the rule in [`Snapshot::is_due`], reading any revision replays at most this many small rows.
const SNAPSHOT_INTERVAL: Revision = 128;
const LARGE_CHANGES_BYTES: usize = 64 << 10;
/// A list of revisions ends early once its changes add up to this.
const PAGE_BYTES: i64 = 4 << 20;

#[derive(Clone, Debug)]
pub struct NewRevision {
    pub revision: Revision,
    pub assets_revision: Revision,
    pub author: Actor,
    pub stamp: Stamp,
    pub at: Timestamp,
    pub kind: RevisionKind,
    pub details: RevisionDetails,
    /// A JSON list of [`Change`]s.
    pub changes: String,
    pub snapshot: Option<Snapshot>,
}

#[derive(Clone, Debug)]
pub struct Snapshot {
    pub name: String,
    pub config: Config,
}

impl Snapshot {
    /// A name is stored only in snapshots, so a rename needs one.
    pub fn is_due(revision: Revision, changes: &str, renamed: bool) -> bool {
        revision % SNAPSHOT_INTERVAL == 1 || changes.len() >= LARGE_CHANGES_BYTES || renamed
    }
}

/// A template's name and config at one revision.
#[derive(Clone, Debug)]
pub struct TemplateState {
    pub name: String,
    pub assets_revision: Revision,
    pub config: Config,
}

#[derive(Clone, Copy)]
pub enum Order {
    OldestFirst,
    NewestFirst,
}

impl NewRevision {
    pub(super) fn into_row(self, template: TemplateId) -> Result<revision::Model> {
        let details = (self.details != RevisionDetails::default())
            .then(|| serde_json::to_string(&self.details));
        let (name, snapshot) = self
            .snapshot
            .map(|snapshot| (snapshot.name, snapshot.config.as_str().to_owned()))
            .unzip();
        Ok(revision::Model {
            template,
            revision: self.revision,
            assets_revision: self.assets_revision,
            author: self.author.name.to_string(),
            author_id: self.author.id,
            stamp: self.stamp,
            at: self.at,
            kind: self.kind,
            details: details.transpose().map_err(Problem::internal)?,
            changes: self.changes,
            name,
            snapshot,
        })
    }
}

#[derive(FromQueryResult)]
struct EntryRow {
    revision: i64,
    assets_revision: i64,
    author: String,
    at: Timestamp,
    kind: RevisionKind,
    details: Option<String>,
    changes: String,
}

impl TryFrom<EntryRow> for RevisionEntry {
    type Error = serde_json::Error;

    fn try_from(row: EntryRow) -> Result<Self, Self::Error> {
        Ok(Self {
            revision: row.revision,
            author: row.author,
            at: row.at,
            kind: row.kind,
            changes: RawValue::from_string(row.changes)?,
            assets_revision: row.assets_revision,
            details: row
                .details
                .as_deref()
                .map(serde_json::from_str)
                .transpose()?
                .unwrap_or_default(),
        })
    }
}

impl Store {
    /// `None` if there is no such revision.
    pub async fn stamp_of(&self, id: TemplateId, revision: Revision) -> Result<Option<Stamp>> {
        use sea_orm::{EntityTrait, QuerySelect};
        let query = revision::Entity::find_by_id((id, revision)).select_only();
        Ok(query.column(revision::Column::Stamp).into_tuple().one(&self.reader).await?)
    }

    /// Up to `limit` revisions of `range`; fewer if they are large, but at least one.
    pub async fn revisions(
        &self,
        id: TemplateId,
        range: RangeInclusive<Revision>,
        order: Order,
        limit: u64,
    ) -> Result<Vec<RevisionEntry>> {
        // Revisions have no gaps, so narrowing the range is the limit.
        let (first, last, span) = (*range.start(), *range.end(), limit as i64 - 1);
        let (direction, first, last) = match order {
            Order::OldestFirst => ("ASC", first, last.min(first.saturating_add(span))),
            Order::NewestFirst => ("DESC", first.max(last.saturating_sub(span)), last),
        };
        // As one bound, since PostgreSQL would run an `IN` list's window again for every row.
        let fitting = format!(
            "FROM (
                SELECT revision, sum(octet_length(changes)) OVER (ORDER BY revision {direction}) - octet_length(changes) AS earlier
                FROM revisions WHERE template = $1 AND revision BETWEEN $2 AND $3
            ) AS sizes WHERE earlier < {PAGE_BYTES}"
        );
        let range = match order {
            Order::OldestFirst => format!("$2 AND (SELECT max(revision) {fitting})"),
            Order::NewestFirst => format!("(SELECT min(revision) {fitting}) AND $3"),
        };
        let sql = format!(
            "SELECT revision, assets_revision, author, at, kind, details, changes FROM revisions
             WHERE template = $1 AND revision BETWEEN {range} ORDER BY revision {direction}"
        );
        let rows: Vec<EntryRow> =
            self.reader.rows(&sql, [id.into(), first.into(), last.into()]).await?;
        rows.into_iter().map(|row| row.try_into().map_err(Problem::internal)).collect()
    }

    /// Replays history from the nearest snapshot. `None` if there is no such revision.
    pub async fn state_at(
        &self,
        id: TemplateId,
        revision: Revision,
    ) -> Result<Option<TemplateState>> {
        let sql = "SELECT revision, assets_revision, name, coalesce(snapshot, changes) FROM revisions
            WHERE template = $1 AND revision <= $3 AND revision >= (
                SELECT max(revision) FROM revisions WHERE template = $1 AND revision BETWEEN $2 AND $3 AND name IS NOT NULL
            ) ORDER BY revision";
        let values =
            [id.into(), revision.saturating_sub(SNAPSHOT_INTERVAL).into(), revision.into()];
        let rows: Vec<(Revision, Revision, Option<String>, String)> =
            self.reader.tuples(sql, values).await?;
        let (Some((_, _, Some(name), snapshot)), Some(&(last, assets_revision, ..))) =
            (rows.first(), rows.last())
        else {
            return Ok(None);
        };
        if last != revision {
            return Ok(None);
        }
        let mut config: Value = serde_json::from_str(snapshot).map_err(Problem::internal)?;
        for (.., changes) in &rows[1..] {
            let changes: Vec<Change> = serde_json::from_str(changes).map_err(Problem::internal)?;
            merge::apply(&mut config, &changes).map_err(Problem::internal)?;
        }
        Ok(Some(TemplateState {
            name: name.clone(),
            assets_revision,
            config: Config::from_value(&config)?,
        }))
    }

    /// Which revisions of `range` have a snapshot.
    pub async fn snapshot_revisions(
        &self,
        id: TemplateId,
        range: RangeInclusive<Revision>,
    ) -> Result<Vec<Revision>> {
        let sql = "SELECT revision FROM revisions WHERE template = $1 AND revision BETWEEN $2 AND $3 AND name IS NOT NULL";
        self.reader.tuples(sql, [id.into(), (*range.start()).into(), (*range.end()).into()]).await
    }
}
