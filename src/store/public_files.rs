//! The files that anybody may fetch: those of releases that are due and have not ended.

use sea_orm::FromQueryResult;

use super::entities::asset;
use super::{AssetSpan, Result, Store};
use crate::model::{Asset, AssetPath, Sha256, TemplateId};

impl Store {
    /// The file at `path` in a public release that has a file with the content `beside`.
    /// That is the file itself if there is one, or else its neighbour in the latest such release.
    pub async fn public_asset(
        &self,
        template: TemplateId,
        beside: Sha256,
        path: &AssetPath,
    ) -> Result<Option<Asset>> {
        // Plain SQL, since the builder has no words for joining a table to itself by ranges.
        let sql = "SELECT wanted.* FROM assets AS wanted JOIN releases ON releases.template = wanted.template
                AND wanted.since <= releases.revision AND wanted.until > releases.revision
            WHERE wanted.template = $1 AND wanted.path = $3 AND ended_at IS NULL AND publish_at <= {now}
                AND (wanted.sha256 = $2 OR EXISTS (
                    SELECT 1 FROM assets WHERE sha256 = $2 AND template = $1
                        AND since <= releases.revision AND until > releases.revision))
            ORDER BY wanted.sha256 = $2 DESC, publish_at DESC LIMIT 1";
        let query =
            self.reader.statement(sql, [template.into(), beside.into(), path.clone().into()]);
        let row = asset::Model::find_by_statement(query).one(&self.reader).await?;
        Ok(row.map(|row| AssetSpan::from(row).asset))
    }
}
