//! Which blobs exist, and who needs them.
//!
//! Pinning and discarding both lock a blob's row, always in the order of hashes. So either the
//! collector sees the pin, or the pin finds the row gone and makes a new generation.

use sea_orm::sea_query::{Expr, ExprTrait, LockType, OnConflict};
use sea_orm::{
    ColumnTrait, DerivePartialModel, EntityTrait, IntoActiveModel, QueryFilter, QueryOrder,
    QuerySelect, QueryTrait, Select,
};
use uuid::Uuid;

use super::connection::{Transaction, any};
use super::database::Store;
use super::entities::{asset, blob, blob_pin, room_picture};
use super::error::Result;
use super::takedowns::is_taken_down;
use crate::model::{AssetPath, BlobKey, JobId, Revision, Sha256, TemplateId};

/// Few enough that an edit never waits long behind one transaction.
pub(super) const BLOBS_PER_STEP: usize = 256;
/// An upload's come in a long row, and each is a page of its own to flush.
const PINS_PER_STEP: usize = 64;
pub(super) const FILE_BLOB: [asset::Column; 2] = [asset::Column::Sha256, asset::Column::Generation];
pub(super) const PICTURE_BLOB: [room_picture::Column; 2] =
    [room_picture::Column::Sha256, room_picture::Column::Generation];

pub struct PinnedBlob {
    pub key: BlobKey,
    pub stored: bool,
}

/// A place where history names a blob.
#[derive(DerivePartialModel)]
#[sea_orm(entity = "asset::Entity")]
pub struct NamedBlob {
    pub template: TemplateId,
    pub path: AssetPath,
    pub since: Revision,
}

impl Store {
    /// Keeps these blobs for the job, whether or not they are stored yet. `contents` are hashes
    /// with their sizes, distinct and sorted.
    pub async fn pin_blobs(
        &self,
        job: JobId,
        contents: &[(Sha256, u64)],
    ) -> Result<Vec<PinnedBlob>> {
        // The update is there to lock the row, and to return it.
        let mut lock_if_known = OnConflict::column(blob::Column::Sha256);
        lock_if_known.update_column(blob::Column::Size);
        let mut keep_if_pinned =
            OnConflict::columns([blob_pin::Column::Job, blob_pin::Column::Sha256]);
        keep_if_pinned.do_nothing();
        let new_blob = |&(sha256, size): &(Sha256, u64)| {
            blob::Model { sha256, generation: Uuid::new_v4(), stored: false, size: size as i64 }
                .into_active_model()
        };
        let pin =
            |&(sha256, _): &(Sha256, u64)| blob_pin::Model { job, sha256 }.into_active_model();

        let mut pinned = Vec::with_capacity(contents.len());
        for contents in contents.chunks(PINS_PER_STEP) {
            let blobs = blob::Entity::insert_many(contents.iter().map(new_blob));
            let pins = blob_pin::Entity::insert_many(contents.iter().map(pin));
            let transaction = self.begin().await?;
            let rows =
                blobs.on_conflict(lock_if_known.clone()).exec_with_returning(&transaction).await?;
            pins.on_conflict(keep_if_pinned.clone()).exec_without_returning(&transaction).await?;
            transaction.commit().await?;
            pinned.extend(rows.into_iter().map(
                |blob::Model { sha256, generation, stored, .. }| PinnedBlob {
                    key: BlobKey { sha256, generation },
                    stored,
                },
            ));
        }
        Ok(pinned)
    }

    pub async fn mark_stored(&self, blobs: &[BlobKey]) -> Result<()> {
        for blobs in blobs.chunks(PINS_PER_STEP) {
            let these = in_lock_order(blobs.iter().map(|blob| blob.sha256))
                .filter(blob::Column::Generation.is_in(blobs.iter().map(|blob| blob.generation)));
            let mark = blob::Entity::update_many()
                .col_expr(blob::Column::Stored, Expr::val(true))
                .filter(blob::Column::Sha256.in_subquery(these.into_query()));
            mark.exec(&self.writer).await?;
        }
        Ok(())
    }

    /// The sizes of all uploaded contents that are in the store, added up.
    pub async fn blob_bytes(&self) -> Result<i64> {
        let sum = blob::Column::Size.into_expr().sum().cast_as("bigint");
        let stored = blob::Entity::find().filter(blob::Column::Stored.eq(true));
        let sum = stored.select_only().expr(sum).into_tuple::<Option<i64>>();
        Ok(sum.one(&self.reader).await?.flatten().unwrap_or(0))
    }

    /// Those of `blobs` that the database does not expect in the store.
    pub async fn unknown_blobs(&self, mut blobs: Vec<BlobKey>) -> Result<Vec<BlobKey>> {
        let hashes: Vec<Sha256> = blobs.iter().map(|blob| blob.sha256).collect();
        let listed = blob::Entity::find().filter(blob::Column::Sha256.is_in(hashes.clone()));
        let listed = self.keys(listed, [blob::Column::Sha256, blob::Column::Generation]).await?;
        let files = kept_files().filter(asset::Column::Sha256.is_in(hashes.clone()));
        let pictures = kept_pictures().filter(room_picture::Column::Sha256.is_in(hashes));
        let mut named = self.keys(files, FILE_BLOB).await?;
        named.extend(self.keys(pictures, PICTURE_BLOB).await?);
        blobs.retain(|blob| !listed.contains(blob) && !named.contains(blob));
        Ok(blobs)
    }

    /// A page of the blobs that some revision or room names, in order.
    pub async fn named_blobs(&self, after: Option<BlobKey>) -> Result<Vec<BlobKey>> {
        let mut page = self.page_of(kept_files(), FILE_BLOB, after).await?;
        page.extend(self.page_of(kept_pictures(), PICTURE_BLOB, after).await?);
        page.sort();
        page.dedup();
        page.truncate(BLOBS_PER_STEP);
        Ok(page)
    }

    async fn page_of<E: EntityTrait>(
        &self,
        rows: Select<E>,
        key @ [sha256, _]: [E::Column; 2],
        after: Option<BlobKey>,
    ) -> Result<Vec<BlobKey>> {
        let rows = rows.apply_if(after, |all, blob| all.filter(sha256.gt(blob.sha256)));
        self.keys(rows.order_by_asc(sha256).limit(BLOBS_PER_STEP as u64), key).await
    }

    pub async fn uses_of_blob(&self, blob: BlobKey) -> Result<Vec<NamedBlob>> {
        let uses = kept_files()
            .filter(asset::Column::Sha256.eq(blob.sha256))
            .filter(asset::Column::Generation.eq(blob.generation))
            .order_by_asc(asset::Column::Template)
            .order_by_asc(asset::Column::Path)
            .order_by_asc(asset::Column::Since);
        Ok(uses.into_partial_model().all(&self.reader).await?)
    }

    pub(super) async fn keys<E: EntityTrait>(
        &self,
        rows: Select<E>,
        key: [E::Column; 2],
    ) -> Result<Vec<BlobKey>> {
        let keys =
            rows.select_only().columns(key).distinct().into_tuple().all(&self.reader).await?;
        Ok(keys.into_iter().map(|(sha256, generation)| BlobKey { sha256, generation }).collect())
    }
}

impl Transaction {
    /// Returns the hashes that have a row.
    pub(super) async fn lock_blobs(
        &self,
        hashes: impl IntoIterator<Item = Sha256>,
    ) -> Result<Vec<Sha256>> {
        Ok(in_lock_order(hashes).into_tuple().all(self).await?)
    }
}

/// Selects the hashes that have a row, and locks those.
fn in_lock_order(hashes: impl IntoIterator<Item = Sha256>) -> Select<blob::Entity> {
    let rows = blob::Entity::find().filter(blob::Column::Sha256.is_in(hashes));
    let hashes = rows.select_only().column(blob::Column::Sha256);
    hashes.order_by_asc(blob::Column::Sha256).lock(LockType::NoKeyUpdate)
}

/// The files of all revisions, but for those that are taken down.
pub(super) fn kept_files() -> Select<asset::Entity> {
    asset::Entity::find().filter(is_taken_down(asset::Column::Sha256).not())
}

/// The pictures of all rooms, but for those that are taken down.
pub(super) fn kept_pictures() -> Select<room_picture::Entity> {
    room_picture::Entity::find().filter(is_taken_down(room_picture::Column::Sha256).not())
}

pub(super) fn is_picture_of(blob: BlobKey) -> Expr {
    let [sha256, generation] = PICTURE_BLOB;
    sha256.eq(blob.sha256).and(generation.eq(blob.generation))
}

/// Of a blob: a revision or a room keeps it.
pub(super) fn is_kept() -> Expr {
    let this_blob = || blob::Column::Sha256.into_expr();
    let files = kept_files().filter(this_blob().eq(asset::Column::Sha256.into_expr()));
    let pictures = kept_pictures().filter(this_blob().eq(room_picture::Column::Sha256.into_expr()));
    Expr::exists(any(files)).or(Expr::exists(any(pictures)))
}
