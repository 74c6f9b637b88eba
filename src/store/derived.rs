//! What has been made from blobs and releases, and what of it nothing needs any more.

use sea_orm::sea_query::{Expr, ExprTrait, OnConflict, Query};
use sea_orm::{
    ColumnTrait, Condition, ConnectionTrait, EntityTrait, IntoActiveModel, QueryFilter,
    QuerySelect, QueryTrait, Select,
};

use super::blobs::is_kept;
use super::connection::{ROWS_PER_STATEMENT, any, padded};
use super::entities::derived::{Column, Entity, Model};
use super::entities::{blob, preview, template};
use super::previews::working_previews;
use super::{Result, Store};
use crate::model::{Derived, DerivedKey, Revision, Sha256, TemplateId};

const ROWS_PER_STEP: usize = 256;

impl From<Model> for Derived {
    fn from(Model { source, sha256, size, width, height, .. }: Model) -> Self {
        let dimensions = width.zip(height).map(|(width, height)| (width as u32, height as u32));
        Self { key: DerivedKey { source, sha256 }, size: size as u64, dimensions }
    }
}

fn of_sources(sources: &[Sha256]) -> Select<Entity> {
    Entity::find().filter(Column::Source.is_in(padded(sources)))
}

impl Store {
    pub async fn derived(&self, sources: &[Sha256], recipe: &str) -> Result<Vec<Derived>> {
        let mut found = Vec::new();
        for sources in sources.chunks(ROWS_PER_STEP) {
            let rows = of_sources(sources).filter(Column::Recipe.eq(recipe));
            found.extend(rows.all(&self.reader).await?.into_iter().map(Derived::from));
        }
        Ok(found)
    }

    /// `release` is what it was made from, if that is no blob. Returns false, and records
    /// nothing, if a takedown or a purge has removed any of that meanwhile, or its schema is another.
    pub async fn record_derived(
        &self,
        Derived { key: DerivedKey { source, sha256 }, size, dimensions }: Derived,
        recipe: &str,
        release: Option<(TemplateId, Revision)>,
    ) -> Result<bool> {
        let transaction = self.begin().await?;
        transaction.hold_off_removals().await?;
        let stands = match release {
            Some((id, revision)) => {
                transaction.version(id, revision).await?.is_some_and(|it| it.digest() == source)
            }
            None => {
                // The files and pictures that name a blob are deleted under this lock.
                transaction.lock_blobs([source]).await?;
                let kept = blob::Entity::find_by_id(source).filter(is_kept());
                kept.one(&transaction).await?.is_some()
            }
        };
        if !stands {
            return Ok(false);
        }
        let (width, height) = dimensions.map(|(x, y)| (i64::from(x), i64::from(y))).unzip();
        let ((template, revision), recipe, size) = (release.unzip(), recipe.into(), size as i64);
        let row = Model { source, recipe, sha256, size, width, height, template, revision };
        let mut replace = OnConflict::columns([Column::Source, Column::Recipe]);
        replace.update_columns([Column::Sha256, Column::Size, Column::Width, Column::Height]);
        let insert = Entity::insert(row.into_active_model()).on_conflict(replace);
        insert.exec_without_returning(&transaction).await?;
        transaction.commit().await.map(|()| true)
    }

    /// The sizes of all derived objects, added up. Two recipes with one output share its object.
    pub async fn derived_bytes(&self) -> Result<i64> {
        let objects = Entity::find()
            .filter(Column::Source.into_expr().ne(Column::Sha256.into_expr()))
            .select_only()
            .columns([Column::Source, Column::Sha256, Column::Size])
            .distinct();
        let mut sum = Query::select();
        sum.expr(Expr::col(Column::Size).sum().cast_as("bigint"))
            .from_subquery(objects.into_query(), "objects");
        let row = self.reader.query_one(&sum).await?;
        Ok(row
            .map(|row| row.try_get_by_index::<Option<i64>>(0))
            .transpose()?
            .flatten()
            .unwrap_or(0))
    }

    pub async fn forget_derived(&self, keys: &[DerivedKey]) -> Result<()> {
        let row =
            |key: &DerivedKey| Column::Source.eq(key.source).and(Column::Sha256.eq(key.sha256));
        for keys in keys.chunks(ROWS_PER_STATEMENT) {
            let these = keys.iter().map(row).fold(Condition::any(), Condition::add);
            Entity::delete_many().filter(these).exec(&self.writer).await?;
        }
        Ok(())
    }

    /// Everything that was made from these blobs.
    pub async fn derived_from(&self, sources: &[Sha256]) -> Result<Vec<DerivedKey>> {
        self.derived_keys(of_sources(sources)).await
    }

    /// Some of what was made from revisions that are neither live nor previewed.
    pub async fn derived_from_past_releases(&self) -> Result<Vec<DerivedKey>> {
        let is_live = template::Entity::find()
            .filter(template::Column::Id.into_expr().eq(Column::Template.into_expr()))
            .filter(Column::Revision.into_expr().eq(self.reader.live_revision_of_template()))
            .select_only()
            .column(template::Column::Id);
        let is_previewed = working_previews(self.reader.clock_read_once())
            .filter(preview::Column::Template.into_expr().eq(Column::Template.into_expr()))
            .filter(preview::Column::Revision.into_expr().eq(Column::Revision.into_expr()));
        let past = Entity::find()
            .filter(Column::Template.is_not_null())
            .filter(Expr::not_exists(any(is_previewed)))
            .filter(Expr::not_exists(is_live.into_query()));
        self.derived_keys(past.limit(ROWS_PER_STEP as u64)).await
    }

    /// Some of what was made from blobs that are gone, and whose hash starts with the byte `shard`.
    pub async fn derived_from_lost_blobs(&self, shard: u8) -> Result<Vec<DerivedKey>> {
        let [first, last] = [0, 0xff].map(|rest| {
            let mut hash = Sha256([rest; 32]);
            hash.0[0] = shard;
            hash
        });
        let source = blob::Entity::find()
            .filter(blob::Column::Sha256.into_expr().eq(Column::Source.into_expr()));
        let lost = Entity::find()
            .filter(Column::Source.between(first, last))
            .filter(Column::Template.is_null())
            .filter(Expr::not_exists(source.into_query()));
        self.derived_keys(lost.limit(ROWS_PER_STEP as u64)).await
    }

    async fn derived_keys(&self, rows: Select<Entity>) -> Result<Vec<DerivedKey>> {
        Ok(rows.all(&self.reader).await?.into_iter().map(|row| Derived::from(row).key).collect())
    }
}
