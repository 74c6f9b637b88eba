//! Which bytes are taken down. Whoever reads a file's row learns it here, so a takedown writes to
//! no template, and cannot miss a copy or a restore that is made at the same moment.

use std::collections::HashSet;

use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait,
    Select,
};

use super::connection::{Connection, any};
use super::entities::takedown::{ActiveModel, Column, Entity, Model};
use super::entities::{asset, blob, blob_pin, deployment, derived, room_picture, taken_down_copy};
use super::{Result, Store, Transaction};
use crate::model::{Actor, AuditAction, BlobKey, JobId, Sha256, Stamp, Takedown, Timestamp};

const BLOBS_PER_STEP: u64 = 64;
/// A room's picture may be saved and sent to another room, which encodes it again.
const MOST_GENERATIONS: usize = 16;
/// No revision has this number, so what was made from it is collected as no longer live.
const NO_REVISION: i64 = 0;
const PICTURE: room_picture::Column = room_picture::Column::Sha256;
const ORIGINAL: room_picture::Column = room_picture::Column::Original;

/// For a query on the table that has the column `sha256`.
pub(super) fn is_taken_down(sha256: impl ColumnTrait) -> Expr {
    Expr::exists(any(Entity::find().filter(Column::Sha256.into_expr().eq(sha256.into_expr()))))
}

/// The pins of a job that has bytes which may not be uploaded. A copy that a template has as a
/// file of its own is not among them: it needs a takedown of its own.
pub(super) fn refused_pins(job: impl Into<Expr>) -> Select<blob_pin::Entity> {
    let pinned = blob_pin::Column::Sha256;
    let copy = taken_down_copy::Entity::find()
        .filter(taken_down_copy::Column::Sha256.into_expr().eq(pinned.into_expr()));
    let file =
        asset::Entity::find().filter(asset::Column::Sha256.into_expr().eq(pinned.into_expr()));
    let is_new_copy = Expr::exists(any(copy)).and(Expr::not_exists(any(file)));
    blob_pin::Entity::find()
        .filter(blob_pin::Column::Job.into_expr().eq(job))
        .filter(is_taken_down(pinned).or(is_new_copy))
}

impl<C: ConnectionTrait + Send> Connection<C> {
    pub(super) async fn takedown(&self, sha256: Sha256) -> Result<Option<Takedown>> {
        let row = Entity::find_by_id(sha256).one(self).await?;
        Ok(row.map(|Model { at, author: by, author_id: by_id, reason, .. }| Takedown {
            at,
            by,
            by_id,
            reason,
        }))
    }

    async fn is_refused(&self, hashes: &[Sha256]) -> Result<bool> {
        let taken = Entity::find().filter(Column::Sha256.is_in(hashes.iter().copied()));
        let copies = taken_down_copy::Entity::find()
            .filter(taken_down_copy::Column::Sha256.is_in(hashes.iter().copied()));
        Ok(taken.one(self).await?.is_some() || copies.one(self).await?.is_some())
    }

    async fn of_pictures(&self, hash: room_picture::Column, which: Expr) -> Result<Vec<Sha256>> {
        let hashes = room_picture::Entity::find().filter(which).select_only().column(hash);
        Ok(hashes.distinct().into_tuple().all(self).await?)
    }

    /// These bytes, and the pictures that rooms made of them, at first hand or from each other's.
    async fn with_descendants(&self, sha256: Sha256) -> Result<Vec<Sha256>> {
        let (mut all, mut newest) = (vec![sha256], vec![sha256]);
        for _ in 0..MOST_GENERATIONS {
            // What people save is often a public copy or a rendition.
            let served =
                derived::Entity::find().filter(derived::Column::Source.is_in(newest.clone()));
            let served = served.select_only().column(derived::Column::Sha256);
            newest.extend(served.into_tuple::<Sha256>().all(self).await?);
            newest = self.of_pictures(PICTURE, ORIGINAL.is_in(newest)).await?;
            newest.retain(|hash| !all.contains(hash));
            if newest.is_empty() {
                break;
            }
            all.extend(&newest);
        }
        Ok(all)
    }
}

impl Store {
    pub async fn takedown(&self, sha256: Sha256) -> Result<Option<Takedown>> {
        self.reader.takedown(sha256).await
    }

    /// All that a takedown of these bytes would remove, or has removed.
    pub async fn reach_of(&self, sha256: Sha256) -> Result<Vec<Sha256>> {
        let mut reach = self.reader.with_descendants(sha256).await?;
        // The renditions that led to some of them have been erased since.
        let named = Entity::find_by_id(sha256).select_only().column(Column::Named);
        let together = Entity::find().filter(Column::Named.in_subquery(named.into_query()));
        let together = together.select_only().column(Column::Sha256);
        reach.extend(together.into_tuple::<Sha256>().all(&self.reader).await?);
        Ok(reach)
    }

    /// Whether any of these is taken down, or is a copy or the original of bytes that are.
    pub async fn is_refused(&self, hashes: &[Sha256]) -> Result<bool> {
        self.reader.is_refused(hashes).await
    }

    /// Those of a job's contents that are taken down, or were made from bytes that are.
    pub async fn refused_contents(&self, job: JobId) -> Result<HashSet<Sha256>> {
        let hashes = refused_pins(job).select_only().column(blob_pin::Column::Sha256);
        Ok(hashes.into_tuple().all(&self.reader).await?.into_iter().collect())
    }

    /// The objects that a job may have stored of bytes that are taken down.
    pub async fn taken_down_blobs_of(&self, job: JobId) -> Result<Vec<BlobKey>> {
        let pinned = refused_pins(job).select_only().column(blob_pin::Column::Sha256);
        let blobs = blob::Entity::find()
            .filter(blob::Column::Sha256.in_subquery(pinned.into_query()))
            .filter(is_taken_down(blob::Column::Sha256));
        self.keys(blobs, [blob::Column::Sha256, blob::Column::Generation]).await
    }

    /// A page of the blobs that were taken down by `until`, and may still have objects.
    pub async fn blobs_to_erase(
        &self,
        until: Timestamp,
        after: Option<BlobKey>,
    ) -> Result<Vec<BlobKey>> {
        let taken = Entity::find()
            .filter(Column::At.lte(until))
            .select_only()
            .column(Column::Sha256)
            .into_query();
        let page = blob::Entity::find()
            .filter(blob::Column::Sha256.in_subquery(taken))
            .apply_if(after, |all, last| all.filter(blob::Column::Sha256.gt(last.sha256)))
            .order_by_asc(blob::Column::Sha256)
            .limit(BLOBS_PER_STEP);
        self.keys(page, [blob::Column::Sha256, blob::Column::Generation]).await
    }
}

impl Transaction {
    /// As [`Store::is_refused`], and the answer holds until this transaction ends.
    pub async fn is_refused_for_good(&self, hashes: &[Sha256]) -> Result<bool> {
        self.hold_off_removals().await?;
        self.is_refused(hashes).await
    }

    /// The first takedown of these bytes stands, and a later one writes nothing. The rooms'
    /// pictures that were made from them go with them.
    pub async fn take_down(&self, sha256: Sha256, reason: String, actor: &Actor) -> Result<()> {
        self.lock_for_removal().await?;
        if self.takedown(sha256).await?.is_some() {
            return Ok(());
        }
        let subject = sha256.to_string();
        self.audit(actor, AuditAction::TakenDown, subject.as_str(), Some(reason.clone())).await?;
        let (at, author, author_id) = (self.now().await?, actor.name.to_string(), actor.id);
        let first = Model { sha256, at, author, author_id, reason, named: sha256 };
        let reach = self.with_descendants(sha256).await?;
        for &sha256 in &reach {
            self.insert_missing::<ActiveModel>(vec![Model { sha256, ..first.clone() }]).await?;
            self.refuse_copies_of(sha256).await?;
            self.give_up_zips_with(sha256).await?;
        }
        self.record_taken_down(sha256, &reach).await?;
        let stamp = deployment::Entity::update_many()
            .col_expr(deployment::Column::TakedownStamp, Expr::val(Stamp::generate()));
        Ok(stamp.exec(self).await.map(drop)?)
    }

    /// What was made from these bytes, and what rooms sent to have them made.
    async fn refuse_copies_of(&self, sha256: Sha256) -> Result<()> {
        let made = derived::Entity::find().filter(derived::Column::Source.eq(sha256)).all(self);
        let made = made.await?.into_iter().map(|it| it.sha256);
        let originals = self.of_pictures(ORIGINAL, PICTURE.eq(sha256)).await?;
        let copies = made.chain(originals).map(|sha256| taken_down_copy::Model { sha256 });
        Ok(self.insert_missing::<taken_down_copy::ActiveModel>(copies.collect()).await?)
    }

    async fn give_up_zips_with(&self, sha256: Sha256) -> Result<()> {
        let revision = || derived::Column::Revision.into_expr();
        let in_zip = asset::Entity::find()
            .filter(asset::Column::Sha256.eq(sha256))
            .filter(asset::Column::Template.into_expr().eq(derived::Column::Template.into_expr()))
            .filter(asset::Column::Since.into_expr().lte(revision()))
            .filter(asset::Column::Until.into_expr().gt(revision()));
        let give_up = derived::Entity::update_many()
            .col_expr(derived::Column::Revision, Expr::val(NO_REVISION))
            .filter(derived::Column::Template.is_not_null())
            .filter(Expr::exists(any(in_zip)));
        Ok(give_up.exec(self).await.map(drop)?)
    }
}
