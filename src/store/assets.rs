//! Which file each path named at each revision. A revision writes only the paths that it changes.

use std::collections::BTreeMap;

use sea_orm::Value;

use super::entities::asset;
use super::{Store, Transaction};
use crate::model::{Asset, AssetPath, Page, PageRequest, Result, Revision, TemplateId};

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

impl From<asset::Model> for AssetSpan {
    fn from(row: asset::Model) -> Self {
        let asset = Asset {
            path: row.path,
            sha256: row.sha256,
            generation: row.generation,
            size: row.size as u64,
            content_type: row.content_type,
            width: row.width.map(|width| width as u32),
            height: row.height.map(|height| height as u32),
            needs: row.needs.lines().map(|path| AssetPath::from_stored(path.to_owned())).collect(),
        };
        Self { since: row.since, until: row.until, asset }
    }
}

impl Store {
    async fn spans(
        &self,
        condition: &str,
        values: impl IntoIterator<Item = Value>,
    ) -> Result<Vec<AssetSpan>> {
        let sql = format!("SELECT * FROM assets WHERE template = $1 AND {condition}");
        let rows: Vec<asset::Model> = self.reader.rows(&sql, values).await?;
        Ok(rows.into_iter().map(AssetSpan::from).collect())
    }

    pub async fn asset(
        &self,
        id: TemplateId,
        revision: Revision,
        path: &AssetPath,
    ) -> Result<Option<Asset>> {
        let values = [id.into(), path.clone().into(), revision.into()];
        Ok(self
            .spans("path = $2 AND since <= $3 AND until > $3", values)
            .await?
            .pop()
            .map(|span| span.asset))
    }

    /// Ordered by path. The cursor is a path in hex, which is safe in a query string as it is.
    pub async fn assets(
        &self,
        id: TemplateId,
        revision: Revision,
        page: &PageRequest,
    ) -> Result<Page<Asset>> {
        let limit = page.limit()?;
        let after =
            page.cursor::<PathCursor>()?.map(|cursor| cursor.0.to_string()).unwrap_or_default();
        let values = [id.into(), after.into(), revision.into(), (limit as i64 + 1).into()];
        let spans = self
            .spans("path > $2 AND since <= $3 AND until > $3 ORDER BY path LIMIT $4", values)
            .await?;
        let items = spans.into_iter().map(|span| span.asset).collect();
        Ok(Page::from_overfetch(items, limit, |asset| hex::encode(asset.path.as_str())))
    }

    /// Ordered by path.
    pub async fn all_assets(&self, id: TemplateId, revision: Revision) -> Result<Vec<Asset>> {
        let spans = self
            .spans("since <= $2 AND until > $2 ORDER BY path", [id.into(), revision.into()])
            .await?;
        Ok(spans.into_iter().map(|span| span.asset).collect())
    }

    pub async fn count_assets(&self, id: TemplateId, revision: Revision) -> Result<usize> {
        let sql = "SELECT count(*) FROM assets WHERE template = $1 AND since <= $2 AND until > $2";
        Ok(self.reader.tuple::<i64>(sql, [id.into(), revision.into()]).await?.unwrap_or(0) as usize)
    }

    /// The files at `paths`, where there is one.
    pub async fn asset_spans(
        &self,
        id: TemplateId,
        paths: &[AssetPath],
        revision: Revision,
    ) -> Result<Vec<AssetSpan>> {
        let mut spans = Vec::new();
        for paths in paths.chunks(PATHS_PER_STATEMENT) {
            let (list, paths) = self.reader.list(3, paths);
            let values = [id.into(), revision.into()].into_iter().chain(paths);
            spans.extend(
                self.spans(&format!("since <= $2 AND until > $2 AND path IN {list}"), values)
                    .await?,
            );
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
        self.spans("until > $2 AND since <= $3", [id.into(), from.into(), to.into()]).await
    }

    /// The file at `from` and the file at `to`, for each path where they differ.
    pub async fn asset_differences(
        &self,
        id: TemplateId,
        from: Revision,
        to: Revision,
    ) -> Result<BTreeMap<AssetPath, (Option<Asset>, Option<Asset>)>> {
        let in_one_only = "(since <= $2 AND until > $2) <> (since <= $3 AND until > $3)";
        let mut differences: BTreeMap<_, (Option<Asset>, Option<Asset>)> = BTreeMap::new();
        for span in self.spans(in_one_only, [id.into(), from.into(), to.into()]).await? {
            let (before, after) = differences.entry(span.asset.path.clone()).or_default();
            let side = if span.covers(from) { before } else { after };
            *side = Some(span.asset);
        }
        differences.retain(|_, (before, after)| before != after);
        Ok(differences)
    }
}

impl Transaction {
    pub(super) async fn write_files(&self, template: TemplateId, write: FileWrite) -> Result<()> {
        for paths in write.ended.chunks(PATHS_PER_STATEMENT) {
            let (list, paths) = self.list(4, paths);
            let sql = format!(
                "UPDATE assets SET until = $1 WHERE template = $2 AND until = $3 AND path IN {list}"
            );
            let values = [write.revision.into(), template.into(), AssetSpan::OPEN.into()];
            self.run(&sql, values.into_iter().chain(paths)).await?;
        }
        let row = |asset: Asset| asset::Model {
            template,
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
            .insert_all::<asset::ActiveModel>(write.begun.into_iter().map(row).collect())
            .await?)
    }

    /// The copies point at the same blobs, which are never collected once a revision names them.
    pub(super) async fn copy_assets(
        &self,
        source: TemplateId,
        revision: Revision,
        copy: TemplateId,
    ) -> Result<()> {
        let sql = "INSERT INTO assets (template, path, since, until, sha256, generation, size, content_type, width, height, needs)
            SELECT $1, path, 1, $2, sha256, generation, size, content_type, width, height, needs
            FROM assets WHERE template = $3 AND since <= $4 AND until > $4";
        self.run(sql, [copy.into(), AssetSpan::OPEN.into(), source.into(), revision.into()])
            .await
            .map(drop)
    }
}

struct PathCursor(AssetPath);

impl std::str::FromStr for PathCursor {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let path = String::from_utf8(hex::decode(text).map_err(drop)?).map_err(drop)?;
        path.parse().map(Self).map_err(drop)
    }
}
