//! Rooms' passes, known only by their digests.

use sea_orm::sea_query::{Expr, ExprTrait, Func};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QuerySelect, QueryTrait};

use super::connection::any;
use super::entities::room_pass::{ActiveModel, Column, Entity};
use super::entities::{room, token, user};
use super::{Result, Store, Transaction};
use crate::model::{Role, RoomKey, Salt, Sha256};

pub use super::entities::room_pass::Model as PassRow;

impl Store {
    /// Unless it has expired, its room was deleted, or whoever gave it out may no longer do so.
    pub async fn pass(&self, digest: Sha256) -> Result<Option<PassRow>> {
        let issuer = || Column::Issuer.into_expr();
        let token = self.current_tokens().filter(token::Column::Id.into_expr().eq(issuer()));
        let user = user::Entity::find()
            .filter(user::Column::Id.into_expr().eq(issuer()))
            .filter(user::Column::Role.eq(Role::Admin))
            .filter(user::Column::Disabled.eq(false));
        let salt = room::Entity::find()
            .filter(room::Column::Key.into_expr().eq(Column::Room.into_expr()))
            .select_only()
            .column(room::Column::Salt);
        let salt = Func::coalesce([Expr::from(salt.into_query()), Expr::val(Salt::default())]);
        let pass = Entity::find_by_id(digest)
            .filter(Column::ExpiresAt.into_expr().gt(self.reader.clock()))
            .filter(Column::Salt.into_expr().eq(salt))
            .filter(Expr::exists(any(token)).or(Expr::exists(any(user))));
        Ok(pass.one(&self.reader).await?)
    }
}

impl Transaction {
    pub async fn add_pass(&self, pass: PassRow) -> Result<()> {
        Ok(self.insert_all::<ActiveModel>(vec![pass]).await?)
    }

    pub async fn remove_passes(&self, room: RoomKey) -> Result<()> {
        Ok(Entity::delete_many().filter(Column::Room.eq(room)).exec(self).await.map(drop)?)
    }
}
