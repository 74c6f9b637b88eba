//! Deletes the rows of a purged template, a few in each transaction, so that no other writer
//! waits long. Any node may go on from wherever another stopped, or beside it.

use sea_orm::sea_query::{Expr, ExprTrait, LockType};
use sea_orm::{
    ColumnTrait, Condition, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait,
};

use super::connection::ROWS_PER_STATEMENT;
use super::entities::{
    applied_folder, asset, claim, edition, idempotency_key, job, lineage, listing, presence,
    preview, public_file, purge, release, revision, revision_text, submission, template,
};
use super::{Result, Store, Transaction};
use crate::model::{Sha256, TemplateId};

const ROWS_PER_STEP: u64 = 512;
/// Each can be as large as a config.
const TEXTS_PER_STEP: u64 = 16;

impl Store {
    /// Deletes the template's own row, after those that refer to it. Its slug is then free.
    pub async fn erase_head(&self, id: TemplateId) -> Result<()> {
        self.erase_all::<job::Entity>(id, job::Column::Template, job::Column::Id).await?;
        let its = applied_folder::Column::Template;
        self.erase_all::<applied_folder::Entity>(id, its, its).await?;
        let its = edition::Column::Template;
        self.erase_all::<edition::Entity>(id, its, its).await?;
        self.erase_all::<preview::Entity>(id, preview::Column::Template, preview::Column::Id)
            .await?;
        let submissions = (submission::Column::Template, submission::Column::Id);
        self.erase_all::<submission::Entity>(id, submissions.0, submissions.1).await?;
        // The trash has dropped these, but not in a backup that began before it.
        let listings = (listing::Column::Template, listing::Column::Release);
        self.erase_all::<listing::Entity>(id, listings.0, listings.1).await?;
        while self.erase_some_releases(id).await? {}
        self.erase_all::<template::Entity>(id, template::Column::Id, template::Column::Id).await
    }

    /// Comes after [`Self::erase_head`], when nothing can copy the files any more.
    pub async fn erase_history(&self, id: TemplateId) -> Result<()> {
        while self.erase_some_files(id).await? {}
        self.erase_records(id).await?;
        self.erase_all::<claim::Entity>(id, claim::Column::Template, claim::Column::Number).await?;
        self.erase_deliveries_about(id).await?;
        let visits = (presence::Column::Template, presence::Column::Stream);
        self.erase_all::<presence::Entity>(id, visits.0, visits.1).await?;
        self.erase_all::<lineage::Entity>(id, lineage::Column::Template, lineage::Column::Since)
            .await?;
        let revisions = (revision::Column::Template, revision::Column::Revision);
        self.erase_all::<revision::Entity>(id, revisions.0, revisions.1).await?;
        let texts = (revision_text::Column::Template, revision_text::Column::Revision);
        self.erase_by::<revision_text::Entity>(TEXTS_PER_STEP, id, texts.0, texts.1).await?;
        let finish = purge::Entity::update_many()
            .col_expr(purge::Column::Finished, Expr::val(true))
            .filter(purge::Column::Template.eq(id));
        Ok(finish.exec(&self.writer).await.map(drop)?)
    }

    /// Steps of one purge take turns, so a step that finds no rows knows that there are none.
    async fn begin_step(&self, id: TemplateId) -> Result<Transaction> {
        let transaction = self.begin().await?;
        let purge = purge::Entity::find_by_id(id).lock(LockType::NoKeyUpdate);
        match purge.one(&transaction).await? {
            Some(_) => Ok(transaction),
            // As when the database has gone back in time since the last step.
            None => Err(super::Error::Unreachable),
        }
    }

    /// `key` tells apart the rows whose `owner` is the template.
    async fn erase_all<E: EntityTrait>(
        &self,
        id: TemplateId,
        owner: E::Column,
        key: E::Column,
    ) -> Result<()> {
        self.erase_by::<E>(ROWS_PER_STEP, id, owner, key).await
    }

    async fn erase_by<E: EntityTrait>(
        &self,
        rows: u64,
        id: TemplateId,
        owner: E::Column,
        key: E::Column,
    ) -> Result<()> {
        let some = E::find().filter(owner.eq(id)).select_only().column(key).order_by_asc(key);
        let some = key.in_subquery(some.limit(rows).into_query());
        let step = E::delete_many().filter(owner.eq(id)).filter(some);
        loop {
            let transaction = self.begin_step(id).await?;
            let erased = step.clone().exec(&transaction).await?.rows_affected;
            transaction.commit().await?;
            if erased < rows {
                return Ok(());
            }
        }
    }

    /// Releases that share one set of public files, and that set unless another release needs it.
    async fn erase_some_releases(&self, id: TemplateId) -> Result<bool> {
        use release::{Column, Entity};
        let transaction = self.begin_step(id).await?;
        let oldest = Entity::find().filter(Column::Template.eq(id)).order_by_asc(Column::PublishAt);
        let oldest = oldest.limit(ROWS_PER_STATEMENT as u64).all(&transaction).await?;
        let Some(set) = oldest.first().map(|release| release.file_set) else { return Ok(false) };
        let alike = oldest.iter().filter(|release| release.file_set == set).map(|it| it.id);
        Entity::delete_many().filter(Column::Id.is_in(alike)).exec(&transaction).await?;
        if let Some(set) = set {
            transaction.lock_for_removal().await?;
            let needs =
                Entity::find().filter(Column::FileSet.eq(set).and(Column::EndedAt.is_null()));
            if needs.one(&transaction).await?.is_none() {
                let files = public_file::Column::FileSet.eq(set);
                public_file::Entity::delete_many().filter(files).exec(&transaction).await?;
            }
        }
        transaction.commit().await.map(|()| true)
    }

    /// Discards the blobs that only these files named.
    async fn erase_some_files(&self, id: TemplateId) -> Result<bool> {
        use asset::{Column, Entity};
        let transaction = self.begin_step(id).await?;
        let some = Entity::find().filter(Column::Template.eq(id));
        let some = some.order_by_asc(Column::Path).order_by_asc(Column::Since);
        let some = some.limit(ROWS_PER_STEP / 2).all(&transaction).await?;
        let Some(last) = some.last() else { return Ok(false) };
        let locked = transaction.lock_blobs(some.iter().map(|file| file.sha256)).await?;
        let key = Expr::tuple([Column::Path, Column::Since].map(Expr::col));
        let last = Expr::tuple([Expr::val(last.path.clone()), Expr::val(last.since)]);
        let these = Column::Template.eq(id).and(key.lte(last));
        Entity::delete_many().filter(these).exec(&transaction).await?;
        transaction.discard_if_unused(locked).await?;
        transaction.commit().await.map(|()| true)
    }

    /// The answers that would be given again with its name, a release's note or a claim.
    async fn erase_records(&self, id: TemplateId) -> Result<()> {
        use idempotency_key::{Column, Entity};
        let naming = |member| Column::Outcome.like(format!(r#"%"{member}":"{id}"%"#));
        let about_it = Condition::any().add(naming("id")).add(naming("template"));
        // No index serves this, so it is read where no writer waits for it.
        let some = Entity::find().filter(about_it).select_only().column(Column::Key);
        let some = some.limit(ROWS_PER_STEP);
        loop {
            let keys: Vec<Sha256> = some.clone().into_tuple().all(&self.reader).await?;
            if keys.is_empty() {
                return Ok(());
            }
            Entity::delete_many().filter(Column::Key.is_in(keys)).exec(&self.writer).await?;
        }
    }
}
