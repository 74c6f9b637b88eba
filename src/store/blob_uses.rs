//! Where some bytes are, or were.

use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{
    ColumnTrait, EntityTrait, FromQueryResult, JoinType, QueryFilter, QueryOrder, QuerySelect,
    Select,
};
use serde::Serialize;
use utoipa::ToSchema;

use super::blobs::{is_picture_of, kept_pictures};
use super::connection::any;
use super::entities::asset::{Column, Entity};
use super::entities::{blob, public_file, release, room, room_picture, template};
use super::{AssetSpan, Result, Store};
use crate::model::{AssetPath, BlobKey, PictureId, RoomKey, Salt, Sha256, TemplateId};

/// A path that has, or once had, the bytes.
#[derive(FromQueryResult, Serialize, ToSchema)]
pub struct BlobUse {
    pub template: TemplateId,
    /// The template's name.
    pub name: String,
    pub path: AssetPath,
    /// The template's latest revision has them there.
    pub is_current: bool,
    /// The live release makes that file public.
    pub is_live: bool,
    pub is_trashed: bool,
}

/// A path that had the bytes in a revision which was released.
#[derive(FromQueryResult)]
pub struct ReleasedFile {
    pub template: TemplateId,
    pub slug: Option<String>,
    pub path: AssetPath,
    pub sha256: Sha256,
    pub content_type: String,
}

/// A room's picture that is the bytes, or was made from them.
#[derive(FromQueryResult)]
pub struct PictureUse {
    pub room: RoomKey,
    pub picture: PictureId,
    pub room_id: String,
    pub salt: Salt,
    pub overrides: String,
}

/// One row for each template and path, newest template first.
fn places(hashes: &[Sha256], limit: usize) -> Select<Entity> {
    let template =
        Entity::belongs_to(template::Entity).from(Column::Template).to(template::Column::Id);
    Entity::find()
        .join(JoinType::InnerJoin, template.into())
        .filter(Column::Sha256.is_in(hashes.to_vec()))
        .select_only()
        .columns([Column::Template, Column::Path])
        .group_by(Column::Template)
        .group_by(Column::Path)
        .group_by(template::Column::Id)
        .order_by_desc(Column::Template)
        .order_by_asc(Column::Path)
        .limit(limit as u64)
}

impl Store {
    /// Whether a revision, a room or an upload has these bytes, or they were taken down.
    pub async fn knows_blob(&self, sha256: Sha256) -> Result<bool> {
        let row = blob::Entity::find_by_id(sha256).one(&self.reader).await?;
        Ok(row.is_some()
            || self.takedown(sha256).await?.is_some()
            || !self.picture_uses(&self.reach_of(sha256).await?, 1).await?.is_empty())
    }

    pub async fn picture_uses(&self, hashes: &[Sha256], limit: usize) -> Result<Vec<PictureUse>> {
        use room_picture::{Column, Entity};
        self.in_rooms(Entity::find().filter(Column::Sha256.is_in(hashes.to_vec())), limit).await
    }

    /// The pictures that need this object.
    pub async fn pictures_with(&self, blob: BlobKey, limit: usize) -> Result<Vec<PictureUse>> {
        self.in_rooms(kept_pictures().filter(is_picture_of(blob)), limit).await
    }

    /// In no order, since a popular picture may be in very many rooms.
    async fn in_rooms(
        &self,
        pictures: Select<room_picture::Entity>,
        limit: usize,
    ) -> Result<Vec<PictureUse>> {
        use room_picture::{Column, Entity};
        let room = Entity::belongs_to(room::Entity).from(Column::Room).to(room::Column::Key);
        let uses = pictures
            .join(JoinType::InnerJoin, room.into())
            .select_only()
            .columns([Column::Room, Column::RoomId])
            .column_as(Column::Id, "picture")
            .columns([room::Column::Salt, room::Column::Overrides]);
        Ok(uses.limit(limit as u64).into_model().all(&self.reader).await?)
    }

    pub async fn blob_uses(&self, hashes: &[Sha256], limit: usize) -> Result<Vec<BlobUse>> {
        let in_live_set = public_file::Entity::find()
            .filter(public_file::Column::FileSet.into_expr().eq(self.reader.live_set_of_template()))
            .filter(public_file::Column::Path.into_expr().eq(Column::Path.into_expr()))
            .filter(public_file::Column::Sha256.is_in(hashes.to_vec()));
        let uses = places(hashes, limit)
            .column(template::Column::Name)
            .expr_as(Column::Until.into_expr().max().eq(AssetSpan::OPEN), "is_current")
            .expr_as(Expr::exists(any(in_live_set)), "is_live")
            .expr_as(template::Column::TrashedAt.is_not_null(), "is_trashed");
        Ok(uses.into_model().all(&self.reader).await?)
    }

    /// Withdrawn releases count, and so do files that the config does not name, which version
    /// 0.1.0 made public too.
    pub async fn released_files(
        &self,
        hashes: &[Sha256],
        limit: usize,
    ) -> Result<Vec<ReleasedFile>> {
        let revision = || release::Column::Revision.into_expr();
        let release = release::Entity::find()
            .filter(release::Column::Template.into_expr().eq(Column::Template.into_expr()))
            .filter(release::Column::PublishAt.into_expr().lte(self.reader.clock()))
            .filter(revision().gte(Column::Since.into_expr()))
            .filter(revision().lt(Column::Until.into_expr()));
        let files = places(hashes, limit)
            .group_by(Column::Sha256)
            .column(Column::Sha256)
            .filter(Expr::exists(any(release)))
            .column(template::Column::Slug)
            .expr_as(Column::ContentType.into_expr().max(), "content_type");
        Ok(files.into_model().all(&self.reader).await?)
    }
}
