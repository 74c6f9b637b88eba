//! Copies one consistent moment of a database into an empty one, of either kind.
//!
//! Holds, sign-ins, passes and upload jobs belong to running servers, and are left behind. So is what was
//! derived, which is made again.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use sea_orm::sea_query::{Expr, ExprTrait, OnConflict, Query};
use sea_orm::{
    ActiveModelTrait, ColumnTrait, Condition, ConnectionTrait, DbErr, EntityTrait, IntoActiveModel,
    IsolationLevel, Iterable, ModelTrait, PaginatorTrait, PrimaryKeyToColumn, QueryFilter,
    QueryOrder, QuerySelect, QueryTrait, Select, TransactionTrait,
};

use super::blobs::{FILE_BLOB, PICTURE_BLOB, is_picture_of, kept_files, kept_pictures};
use super::connection::ROWS_PER_STATEMENT;
use super::entities::{
    applied_folder, asset, audit, blob, claim, collection, edition, grant, idempotency_key,
    lineage, listing, listing_place, preview, public_file, purge, release, revision, revision_text,
    room, room_count, room_picture, schema, schema_version, submission, takedown, taken_down_copy,
    template, token, user, webhook, webhook_delivery,
};
use super::holds::no_hold;
use super::{Connection, Store, Transaction};
use crate::model::{AuditAction, BlobKey, CollectionName, Timestamp};

const LONGEST_PAUSE: Duration = Duration::from_secs(3600);

/// What becomes of each template's next revision number.
#[derive(Clone, Copy)]
pub enum Numbers {
    /// For a copy that nothing has come after.
    Keep,
    /// Past any that the source can have given out since.
    Jump,
}

/// The copy, in a transaction that nobody else sees until its blobs are in place.
pub struct PendingCopy(Transaction);

impl Store {
    /// Edits go on in `source` meanwhile.
    pub async fn begin_copy_of(&self, source: &Store, numbers: Numbers) -> Result<PendingCopy> {
        let to = self.begin_setup().await?;
        let from = source.snapshot().await?;
        for transaction in [&to, &from] {
            transaction.allow_pauses(LONGEST_PAUSE).await?;
        }

        for (table, rows) in [
            ("templates", template::Entity::find().count(&to).await?),
            ("users", user::Entity::find().count(&to).await?),
            ("schemas", schema::Entity::find().count(&to).await?),
            ("collections", collection::Entity::find().count(&to).await? - 1),
            ("grants", grant::Entity::find().count(&to).await?),
            ("rooms", room::Entity::find().count(&to).await?),
            ("webhooks", webhook::Entity::find().count(&to).await?),
            ("purged templates", purge::Entity::find().count(&to).await?),
        ] {
            ensure!(rows == 0, "This deployment already has {table}. Restore into an empty one.");
        }
        to.set_floor(from.floor().await?).await?;
        if let Numbers::Jump = numbers {
            to.raise_floor().await?;
        }
        copy::<schema::ActiveModel>(&from, &to).await?;
        copy::<schema_version::ActiveModel>(&from, &to).await?;
        // `default` comes with the copy, and so does whether it needs review.
        collection::Entity::delete_by_id(CollectionName::default()).exec(&to).await?;
        copy::<collection::ActiveModel>(&from, &to).await?;
        to.renew_last_move().await?;
        copy::<template::ActiveModel>(&from, &to).await?;
        template::Entity::update_many().set(no_hold()).exec(&to).await?;
        copy::<revision::ActiveModel>(&from, &to).await?;
        copy::<revision_text::ActiveModel>(&from, &to).await?;
        copy::<asset::ActiveModel>(&from, &to).await?;
        copy::<lineage::ActiveModel>(&from, &to).await?;
        copy::<applied_folder::ActiveModel>(&from, &to).await?;
        copy::<release::ActiveModel>(&from, &to).await?;
        copy::<submission::ActiveModel>(&from, &to).await?;
        copy::<public_file::ActiveModel>(&from, &to).await?;
        copy::<listing::ActiveModel>(&from, &to).await?;
        copy::<listing_place::ActiveModel>(&from, &to).await?;
        copy::<preview::ActiveModel>(&from, &to).await?;
        copy::<takedown::ActiveModel>(&from, &to).await?;
        copy::<edition::ActiveModel>(&from, &to).await?;
        copy::<claim::ActiveModel>(&from, &to).await?;
        copy::<purge::ActiveModel>(&from, &to).await?;
        to.set_room_secret(from.room_secret().await?.context("the source has no room secret")?)
            .await?;
        copy::<room::ActiveModel>(&from, &to).await?;
        copy::<room_count::ActiveModel>(&from, &to).await?;
        copy::<room_picture::ActiveModel>(&from, &to).await?;
        copy::<user::ActiveModel>(&from, &to).await?;
        copy::<token::ActiveModel>(&from, &to).await?;
        copy::<grant::ActiveModel>(&from, &to).await?;
        copy::<webhook::ActiveModel>(&from, &to).await?;
        // Or the time until a restore would count as a receiver's outage, and fail its backlog untried.
        let afresh = webhook::Entity::update_many()
            .col_expr(webhook::Column::FailingSince, Expr::val(None::<Timestamp>))
            .col_expr(webhook::Column::LeaseExpiresAt, Expr::val(Timestamp(0)));
        afresh.exec(&to).await?;
        copy::<webhook_delivery::ActiveModel>(&from, &to).await?;
        copy::<audit::ActiveModel>(&from, &to).await?;
        copy::<idempotency_key::ActiveModel>(&from, &to).await?;
        let outcome = idempotency_key::Column::Outcome;
        let left_behind = [r#"{"job"%"#, r#"{"token"%"holder"%"#, r#"{"pass_nonce"%"#];
        let left_behind = left_behind.map(|start| outcome.like(start));
        let left_behind = left_behind.into_iter().fold(Condition::any(), Condition::add);
        idempotency_key::Entity::delete_many().filter(left_behind).exec(&to).await?;

        let (files, pictures) = (asset::Column::Size, room_picture::Column::Size);
        list_blobs(kept_files(), (FILE_BLOB, files), &to).await?;
        list_blobs(kept_pictures(), (PICTURE_BLOB, pictures), &to).await?;
        Ok(PendingCopy(to))
    }

    async fn snapshot(&self) -> Result<Transaction> {
        // On SQLite, every transaction reads one snapshot.
        let isolation = (!self.is_embedded()).then_some(IsolationLevel::RepeatableRead);
        Ok(Connection::new(self.reader.0.current().begin_with_config(isolation, None).await?))
    }
}

impl PendingCopy {
    /// A page of the blobs that the copy names, in order.
    pub async fn blobs(&self, after: Option<BlobKey>) -> Result<Vec<BlobKey>> {
        let page = blob::Entity::find()
            .apply_if(after, |query, last| query.filter(blob::Column::Sha256.gt(last.sha256)))
            .order_by_asc(blob::Column::Sha256)
            .limit(ROWS_PER_STATEMENT as u64);
        let key = |blob::Model { sha256, generation, .. }| BlobKey { sha256, generation };
        Ok(page.all(&self.0).await?.into_iter().map(key).collect())
    }

    /// For a blob that could not be read. If no room in `source` has it any more, it was erased on
    /// purpose, and the copy does without the pictures that named it.
    pub async fn forget_if_erased(&self, blob: BlobKey, source: &Store) -> Result<()> {
        let pictures = room_picture::Entity::find().filter(is_picture_of(blob));
        if pictures.one(&source.reader).await?.is_some() {
            return Ok(());
        }
        let forget = room_picture::Entity::delete_many().filter(is_picture_of(blob));
        if forget.exec(&self.0).await?.rows_affected > 0 {
            self.0.discard_if_unused(vec![blob.sha256]).await?;
        }
        Ok(())
    }

    /// Adds the takedowns and purges that `source` has had since, which may have erased blobs
    /// before they were copied. Whoever calls this carries them out in the copy.
    pub async fn commit(self, source: &Store) -> Result<()> {
        let (from, to) = (source.snapshot().await?, self.0);
        copy_missing::<takedown::ActiveModel>(takedown::Entity::find(), &from, &to).await?;
        copy_missing::<taken_down_copy::ActiveModel>(taken_down_copy::Entity::find(), &from, &to)
            .await?;
        copy_missing::<purge::ActiveModel>(purge::Entity::find(), &from, &to).await?;
        let is_here = purge::Column::Template.in_subquery(
            template::Entity::find().select_only().column(template::Column::Id).into_query(),
        );
        let reopen =
            purge::Entity::update_many().col_expr(purge::Column::Finished, Expr::val(false));
        reopen.filter(is_here).exec(&to).await?;
        let removals = audit::Column::Action.is_in([AuditAction::TakenDown, AuditAction::Purged]);
        copy_missing::<audit::ActiveModel>(audit::Entity::find().filter(removals), &from, &to)
            .await?;
        Ok(to.commit().await?)
    }
}

/// Gives a row to each blob that `uses` name.
async fn list_blobs<E: EntityTrait>(
    uses: Select<E>,
    (key, size): ([E::Column; 2], E::Column),
    to: &Transaction,
) -> Result<()> {
    use blob::Column::{Generation, Sha256, Size, Stored};
    let named = uses.select_only().distinct().columns(key).column(size);
    let named = named.expr(Expr::Constant(true.into()));
    let mut insert = Query::insert();
    insert.into_table(blob::Entity).columns([Sha256, Generation, Size, Stored]);
    insert.select_from(named.into_query())?.on_conflict(OnConflict::new().do_nothing().to_owned());
    Ok(to.execute(&insert).await.map(drop)?)
}

async fn copy<A: ActiveModelTrait + Send>(from: &Transaction, to: &Transaction) -> Result<()>
where
    <A::Entity as EntityTrait>::Model: IntoActiveModel<A>,
{
    each_page(A::Entity::find(), from, async |rows| to.insert_all::<A>(rows).await).await
}

async fn copy_missing<A: ActiveModelTrait + Send>(
    rows: Select<A::Entity>,
    from: &Transaction,
    to: &Transaction,
) -> Result<()>
where
    <A::Entity as EntityTrait>::Model: IntoActiveModel<A>,
{
    each_page(rows, from, async |rows| to.insert_missing::<A>(rows).await).await
}

/// In the order of the primary key.
async fn each_page<E: EntityTrait>(
    rows: Select<E>,
    from: &Transaction,
    write: impl AsyncFn(Vec<E::Model>) -> Result<(), DbErr>,
) -> Result<()> {
    let key: Vec<_> = E::PrimaryKey::iter().map(PrimaryKeyToColumn::into_column).collect();
    let ordered = key.iter().fold(rows, |query, column| query.order_by_asc(*column));
    let mut query = ordered.clone();
    loop {
        let rows = query.limit(ROWS_PER_STATEMENT as u64).all(from).await?;
        let Some(last) = rows.last() else { return Ok(()) };
        let columns = Expr::tuple(key.iter().map(|column| Expr::col(*column)));
        query = ordered
            .clone()
            .filter(columns.gt(Expr::tuple(key.iter().map(|column| Expr::val(last.get(*column))))));
        write(rows).await?;
    }
}
