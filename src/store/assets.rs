//! Which file each path named at each revision. A revision writes only the paths that it changes.

use std::collections::BTreeMap;

use sea_orm::sea_query::{Expr, ExprTrait, IntoCondition, LockType, Query, SelectStatement};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, FromQueryResult, Iterable, PaginatorTrait,
    QueryFilter, QueryOrder, QuerySelect, QueryTrait, Select,
};

use super::connection::padded;
use super::entities::asset::{self, Column, Entity};
use super::entities::template;
use super::takedowns::is_taken_down;
use super::write_guard::byte_length;
use super::{Error, Result, Store, Transaction};
use crate::model::{Asset, AssetPath, Page, Revision, TemplateId, Window};

const PATHS_PER_STATEMENT: usize = 256;

/// A file, and the revisions that have it: from `since` up to, but not including, `until`.
#[derive(Clone, Debug)]
pub struct AssetSpan {
    pub since: Revision,
    pub until: Revision,
    pub asset: Asset,
}

impl AssetSpan {
    /// The `until` of a file that the template still has.
    pub const OPEN: Revision = Revision::MAX;

    pub fn covers(&self, revision: Revision) -> bool {
        (self.since..self.until).contains(&revision)
    }
}

/// The files that one revision changes.
#[derive(Clone, Debug, Default)]
pub struct FileWrite {
    pub revision: Revision,
    /// Paths whose file is replaced or removed.
    pub ended: Vec<AssetPath>,
    pub begun: Vec<Asset>,
}

impl FileWrite {
    /// About what each file takes in memory, from its planning until its commit.
    pub const BYTES_PER_FILE: usize = 256;
}

#[derive(FromQueryResult)]
pub(super) struct FileRow {
    #[sea_orm(nested)]
    pub row: asset::Model,
    pub is_taken_down: bool,
}

impl AssetSpan {
    pub(super) fn of(row: asset::Model, is_taken_down: bool) -> Self {
        let asset = Asset {
            path: row.path,
            sha256: row.sha256,
            generation: row.generation,
            size: row.size as u64,
            content_type: row.content_type,
            width: row.width.map(|width| width as u32),
            height: row.height.map(|height| height as u32),
            needs: row.needs.lines().map(|path| AssetPath::from_stored(path.to_owned())).collect(),
            is_taken_down,
        };
        Self { since: row.since, until: row.until, asset }
    }
}

pub(super) fn covers(revision: Revision) -> Expr {
    covers_any(revision, revision)
}

pub(super) fn covers_any(from: Revision, to: Revision) -> Expr {
    Column::Since.lte(to).and(Column::Until.gt(from))
}

pub(super) fn files_of(id: TemplateId, condition: impl IntoCondition) -> Select<Entity> {
    Entity::find().filter(Column::Template.eq(id)).filter(condition)
}

/// For [`Store::read_spans`].
pub(super) fn as_spans(files: Select<Entity>) -> SelectStatement {
    files.expr_as(is_taken_down(Column::Sha256), "is_taken_down").into_query()
}

impl Store {
    pub(super) async fn spans(&self, query: Select<Entity>) -> Result<Vec<AssetSpan>> {
        self.read_spans(&as_spans(query)).await
    }

    pub(super) async fn read_spans(&self, query: &SelectStatement) -> Result<Vec<AssetSpan>> {
        let query = FileRow::find_by_statement(self.reader.get_database_backend().build(query));
        let rows = query.all(&self.reader).await?;
        Ok(rows.into_iter().map(|it| AssetSpan::of(it.row, it.is_taken_down)).collect())
    }

    async fn in_order(&self, query: Select<Entity>) -> Result<Vec<Asset>> {
        let spans = self.spans(query.order_by_asc(Column::Path)).await?;
        Ok(spans.into_iter().map(|span| span.asset).collect())
    }

    pub async fn asset(
        &self,
        id: TemplateId,
        revision: Revision,
        path: &AssetPath,
    ) -> Result<Option<Asset>> {
        let query = files_of(id, covers(revision)).filter(Column::Path.eq(path.clone()));
        Ok(self.in_order(query).await?.pop())
    }

    /// Ordered by path.
    pub async fn assets(
        &self,
        id: TemplateId,
        revision: Revision,
        Window { limit, cursor }: Window<PathCursor>,
    ) -> Result<Page<Asset>> {
        let query = files_of(id, covers(revision))
            .apply_if(cursor, |query, PathCursor(after)| query.filter(Column::Path.gt(after)));
        let items = self.in_order(query.limit(limit + 1)).await?;
        Ok(Page::from_overfetch(items, limit, |asset| hex::encode(asset.path.as_str())))
    }

    /// Ordered by path.
    pub async fn all_assets(&self, id: TemplateId, revision: Revision) -> Result<Vec<Asset>> {
        self.in_order(files_of(id, covers(revision))).await
    }

    pub async fn count_assets(&self, id: TemplateId, revision: Revision) -> Result<usize> {
        Ok(PaginatorTrait::count(files_of(id, covers(revision)), &self.reader).await? as usize)
    }

    /// About how much [`Self::all_assets`] would read.
    pub async fn asset_list_bytes(&self, id: TemplateId, revision: Revision) -> Result<usize> {
        const OTHER_COLUMNS: i64 = 100;
        let row = byte_length(Column::Path).add(byte_length(Column::Needs)).add(OTHER_COLUMNS);
        let sum = files_of(id, covers(revision)).select_only().expr(row.sum().cast_as("bigint"));
        Ok(sum.into_tuple::<Option<i64>>().one(&self.reader).await?.flatten().unwrap_or(0) as usize)
    }

    /// The files at `paths`, where there is one.
    pub async fn asset_spans(
        &self,
        id: TemplateId,
        paths: &[AssetPath],
        revision: Revision,
    ) -> Result<Vec<AssetSpan>> {
        self.spans_at(id, paths, covers(revision)).await
    }

    pub(super) async fn spans_at(
        &self,
        id: TemplateId,
        paths: &[AssetPath],
        when: Expr,
    ) -> Result<Vec<AssetSpan>> {
        let mut spans = Vec::new();
        for paths in paths.chunks(PATHS_PER_STATEMENT) {
            let query = files_of(id, when.clone()).filter(Column::Path.is_in(padded(paths)));
            spans.extend(self.spans(query).await?);
        }
        Ok(spans)
    }

    /// Every file of any revision from `from` to `to`.
    pub async fn all_asset_spans(
        &self,
        id: TemplateId,
        from: Revision,
        to: Revision,
    ) -> Result<Vec<AssetSpan>> {
        self.spans(files_of(id, covers_any(from, to))).await
    }

    /// The file at `from` and the file at `to`, for each path where they differ.
    pub async fn asset_differences(
        &self,
        id: TemplateId,
        from: Revision,
        to: Revision,
    ) -> Result<BTreeMap<AssetPath, (Option<Asset>, Option<Asset>)>> {
        let in_one_only = covers(from).ne(covers(to));
        let mut differences: BTreeMap<_, (Option<Asset>, Option<Asset>)> = BTreeMap::new();
        for span in self.spans(files_of(id, in_one_only)).await? {
            let (before, after) = differences.entry(span.asset.path.clone()).or_default();
            let side = if span.covers(from) { before } else { after };
            *side = Some(span.asset);
        }
        differences.retain(|_, (before, after)| before != after);
        Ok(differences)
    }
}

impl Transaction {
    pub(super) async fn write_files(&self, template: TemplateId, write: &FileWrite) -> Result<()> {
        for paths in write.ended.chunks(PATHS_PER_STATEMENT) {
            Entity::update_many()
                .col_expr(Column::Until, Expr::val(write.revision))
                .filter(Column::Template.eq(template))
                .filter(Column::Until.eq(AssetSpan::OPEN))
                .filter(Column::Path.is_in(padded(paths)))
                .exec(self)
                .await?;
        }
        let row = |asset: Asset| asset::Model {
            template,
            lower_path: Some(asset.path.as_str().to_lowercase())
                .filter(|it| it != asset.path.as_str()),
            path: asset.path,
            since: write.revision,
            until: AssetSpan::OPEN,
            sha256: asset.sha256,
            generation: asset.generation,
            size: asset.size as i64,
            content_type: asset.content_type,
            width: asset.width.map(i64::from),
            height: asset.height.map(i64::from),
            needs: asset.needs.iter().map(|path| format!("{path}\n")).collect(),
        };
        Ok(self
            .insert_all::<asset::ActiveModel>(write.begun.iter().cloned().map(row).collect())
            .await?)
    }

    /// The copies point at the same blobs, which are kept while any revision names them.
    pub async fn copy_assets(
        &self,
        source: TemplateId,
        revision: Revision,
        copy: TemplateId,
    ) -> Result<()> {
        // A purge deletes this row before any file, and waits for the lock. Edits do not.
        let kept = template::Entity::find_by_id(source).select_only().column(template::Column::Id);
        let kept = kept.lock(LockType::KeyShare).into_tuple::<TemplateId>().one(self).await?;
        kept.ok_or(Error::NoTemplate(source))?;
        let value = |column| match column {
            Column::Template => Expr::val(copy),
            Column::Since => Expr::val(1_i64),
            Column::Until => Expr::val(AssetSpan::OPEN),
            same => Expr::col(same),
        };
        let rows =
            files_of(source, covers(revision)).select_only().exprs(Column::iter().map(value));
        let mut insert = Query::insert();
        insert.into_table(Entity).columns(Column::iter());
        insert.select_from(rows.into_query()).map_err(|error| Error::Fault(error.to_string()))?;
        Ok(self.execute(&insert).await.map(drop)?)
    }
}

/// A path in hex, which is safe in a query string as it is.
pub struct PathCursor(AssetPath);

impl std::str::FromStr for PathCursor {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let path = String::from_utf8(hex::decode(text).map_err(drop)?).map_err(drop)?;
        path.parse().map(Self).map_err(drop)
    }
}
