//! The files that anybody may fetch: those in the sets of releases that have been live, and were
//! not withdrawn.
//!
//! The look-ups are plain SQL, since the builder has no words for joining by ranges. `CROSS JOIN`
//! keeps SQLite to the order in which the tables are written.

use std::collections::BTreeMap;

use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{
    ColumnTrait, Condition, EntityTrait, FromQueryResult, QueryFilter, QuerySelect, Value,
};

use super::assets::FileRow;
use super::connection::{ROWS_PER_STATEMENT, padded};
use super::entities::{public_file, release};
use super::releases::NOT_OVERTAKEN;
use super::{AssetSpan, Result, Store, Transaction};
use crate::model::{Asset, AssetPath, PublicSet, Revision, Sha256, TemplateId};

const FILE: &str = "assets.*,
    EXISTS (SELECT 1 FROM takedowns WHERE takedowns.sha256 = assets.sha256) AS is_taken_down";
/// Ties a row of `public_files AS listed` to a release that is due, and to the file that it stands for.
const IS_DUE: &str = "releases.file_set = listed.file_set
    AND ended_at IS NULL AND publish_at <= {now}
    AND assets.template = releases.template AND assets.path = listed.path
    AND assets.since <= releases.revision AND assets.until > releases.revision";

impl Store {
    /// The file at `path` in a public release that has a public file with the content `beside`, or
    /// that set of files. That is the file itself if there is one, or else the latest release's.
    pub async fn public_asset(
        &self,
        template: TemplateId,
        beside: Sha256,
        path: &AssetPath,
    ) -> Result<Option<Asset>> {
        let sql = format!(
            "SELECT {FILE} FROM releases CROSS JOIN public_files AS listed CROSS JOIN assets
            WHERE releases.template = $1 AND listed.path = $3 AND {IS_DUE} AND {NOT_OVERTAKEN}
                AND (listed.sha256 = $2 OR listed.file_set = $2 OR EXISTS (
                    SELECT 1 FROM public_files WHERE sha256 = $2 AND file_set = listed.file_set))
            ORDER BY listed.sha256 = $2 DESC, publish_at DESC LIMIT 1"
        );
        self.one_asset(&sql, vec![template.into(), beside.into(), path.clone().into()]).await
    }

    /// An image with this content that is public in any template.
    pub async fn public_image(&self, sha256: Sha256) -> Result<Option<Asset>> {
        let sql = format!(
            "SELECT {FILE} FROM public_files AS listed CROSS JOIN releases CROSS JOIN assets
            WHERE listed.sha256 = $1 AND {IS_DUE} AND {NOT_OVERTAKEN}
                AND content_type LIKE 'image/%' LIMIT 1"
        );
        self.one_asset(&sql, vec![sha256.into()]).await
    }

    /// The released revisions whose public files have not been worked out.
    pub async fn unlisted_releases(&self) -> Result<Vec<(TemplateId, Revision)>> {
        let unlisted = release::Entity::find()
            .filter(release::Column::FileSet.is_null())
            .filter(release::Column::EndedAt.is_null())
            .select_only()
            .columns([release::Column::Template, release::Column::Revision]);
        Ok(unlisted.distinct().into_tuple().all(&self.reader).await?)
    }

    async fn one_asset(&self, sql: &str, values: Vec<Value>) -> Result<Option<Asset>> {
        let query = FileRow::find_by_statement(self.reader.statement(sql, values));
        let row = query.one(&self.reader).await?;
        Ok(row.map(|FileRow { row, is_taken_down }| AssetSpan::of(row, is_taken_down).asset))
    }
}

impl Transaction {
    /// Gives `set` to this revision's releases that have none.
    pub async fn list_public_files(
        &self,
        (template, revision): (TemplateId, Revision),
        set: &PublicSet,
    ) -> Result<()> {
        release::Entity::update_many()
            .col_expr(release::Column::FileSet, Expr::val(set.id))
            .filter(release::Column::FileSet.is_null())
            .filter(release::Column::EndedAt.is_null())
            .filter(release::Column::Template.eq(template))
            .filter(release::Column::Revision.eq(revision))
            .exec(self)
            .await?;
        self.add_public_sets(vec![set]).await
    }

    pub(super) async fn add_public_sets(&self, sets: Vec<&PublicSet>) -> Result<()> {
        use public_file::Column::{FileSet, Path};
        // A purge deletes a set that it sees no release for.
        self.hold_off_removals().await?;
        // Another transaction may be publishing the same sets. Both write them in one order.
        let mut sets = BTreeMap::from_iter(sets.into_iter().map(|set| (set.id.0, set)));
        // A set is written whole, so its first file tells whether it is there.
        let firsts =
            sets.values().filter_map(|set| Some((set.id, set.files.first()?.path.clone())));
        for some in Vec::from_iter(firsts).chunks(ROWS_PER_STATEMENT) {
            let these = padded(some).map(|(set, path)| FileSet.eq(set).and(Path.eq(path)));
            let listed =
                public_file::Entity::find().filter(these.fold(Condition::any(), Condition::add));
            for row in listed.all(self).await? {
                sets.remove(&row.file_set.0);
            }
        }
        let mut rows = Vec::new();
        for set in sets.into_values() {
            rows.extend(set.files.iter().map(|file| public_file::Model {
                file_set: set.id,
                path: file.path.clone(),
                sha256: file.sha256,
            }));
        }
        Ok(self.insert_narrow::<public_file::ActiveModel>(rows).await?)
    }
}
