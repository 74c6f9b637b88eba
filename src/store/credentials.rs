//! API tokens and sign-ins, known only by their digests, and the count of attempts to sign in.

use std::time::Duration;

use sea_orm::sea_query::{Expr, ExprTrait, OnConflict};
use sea_orm::{
    ColumnTrait, EntityTrait, IntoActiveModel, QueryFilter, QueryOrder, QuerySelect, QueryTrait,
    Select,
};
use uuid::Uuid;

use super::entities::{sign_in, sign_in_attempt, token, user};
use super::{Result, Store, Transaction};
use crate::model::{Caller, Grants, Page, Sha256, Token, Window};

fn with_grants(row: token::Model, grants: Grants) -> Token {
    let token::Model { id, name, role, created_at, created_by, created_by_id, expires_at, .. } =
        row;
    Token { id, name, role, grants, created_at, created_by, created_by_id, expires_at }
}

impl Store {
    pub(super) fn current_tokens(&self) -> Select<token::Entity> {
        let expiry = token::Column::ExpiresAt;
        token::Entity::find()
            .filter(expiry.is_null().or(expiry.into_expr().gt(self.reader.clock())))
    }

    pub async fn token_caller(&self, digest: Sha256) -> Result<Option<Caller>> {
        let token = self.current_tokens().filter(token::Column::Digest.eq(digest));
        let Some(row) = token.one(&self.reader).await? else { return Ok(None) };
        let grants = self.reader.grants_of(row.id).await?;
        Ok(Some(with_grants(row, grants).into()))
    }

    pub async fn signed_in_caller(&self, digest: Sha256) -> Result<Option<Caller>> {
        let signed_in = sign_in::Entity::find_by_id(digest)
            .filter(sign_in::Column::ExpiresAt.into_expr().gt(self.reader.clock()))
            .select_only()
            .column(sign_in::Column::UserId);
        let user = user::Entity::find()
            .filter(user::Column::Id.into_expr().eq(Expr::from(signed_in.into_query())))
            .filter(user::Column::Disabled.eq(false));
        Ok(self.reader.one_user(user).await?.map(|stored| Caller::from(&stored.user)))
    }

    /// Newest first.
    pub async fn tokens(&self, Window { limit, cursor }: Window<Uuid>) -> Result<Page<Token>> {
        let older =
            token::Entity::find().apply_if(cursor, |all, id| all.filter(token::Column::Id.lt(id)));
        let rows =
            older.order_by_desc(token::Column::Id).limit(limit + 1).all(&self.reader).await?;
        let ids = Vec::from_iter(rows.iter().map(|row| row.id));
        let grants = self.reader.grants_of_each(&ids).await?;
        let tokens = rows.into_iter().zip(grants).map(|(row, grants)| with_grants(row, grants));
        Ok(Page::from_overfetch(tokens.collect(), limit, |token| token.id))
    }

    pub async fn remove_sign_in(&self, digest: Sha256) -> Result<()> {
        Ok(sign_in::Entity::delete_by_id(digest).exec(&self.writer).await.map(drop)?)
    }

    pub async fn remove_sign_ins_by_password(&self) -> Result<()> {
        let those = sign_in::Entity::delete_many().filter(sign_in::Column::ByPassword.eq(true));
        Ok(those.exec(&self.writer).await.map(drop)?)
    }

    /// Counts an attempt, and returns how many its window has seen and how long the window lasts yet.
    pub async fn count_attempt(
        &self,
        subject: Sha256,
        window: Duration,
    ) -> Result<(i64, Duration)> {
        use sign_in_attempt::{Column, Entity, Model};
        let now = self.writer.now().await?;
        let first = Model { subject, attempts: 1, expires_at: now + window };
        let while_open = |then: Expr, otherwise: Expr| -> Expr {
            Expr::case(Column::ExpiresAt.gt(now), then).finally(otherwise).into()
        };
        let mut count_on = OnConflict::column(Column::Subject);
        count_on.values([
            (
                Column::Attempts,
                while_open(Column::Attempts.into_expr().add(1), first.attempts.into()),
            ),
            (Column::ExpiresAt, while_open(Column::ExpiresAt.into_expr(), first.expires_at.into())),
        ]);
        let upsert = Entity::insert(first.into_active_model()).on_conflict(count_on);
        let counted = upsert.exec_with_returning(&self.writer).await?;
        Ok((counted.attempts, counted.expires_at.since(now)))
    }

    /// Takes back the counts of an attempt that had the right password.
    pub async fn uncount_attempts(&self, subjects: [Sha256; 3]) -> Result<()> {
        use sign_in_attempt::{Column, Entity};
        // One at a time, so that two sign-ins never each wait for a row that the other has.
        for subject in subjects {
            let counted = Entity::update_many().filter(Column::Subject.eq(subject));
            let less = counted.col_expr(Column::Attempts, Column::Attempts.into_expr().sub(1));
            less.filter(Column::Attempts.gt(0)).exec(&self.writer).await?;
        }
        Ok(())
    }
}

impl Transaction {
    /// Without its grants.
    pub async fn add_token(&self, token: &Token, digest: Sha256) -> Result<()> {
        let Token { id, name, role, created_at, created_by, created_by_id, expires_at, .. } =
            token.clone();
        let row = token::Model {
            id,
            digest,
            name,
            role,
            created_at,
            created_by,
            created_by_id,
            expires_at,
        };
        Ok(self.insert_all::<token::ActiveModel>(vec![row]).await?)
    }

    pub async fn remove_token(&self, id: Uuid) -> Result<Option<Token>> {
        let removal = token::Entity::delete_many().filter(token::Column::Id.eq(id));
        let Some(row) = removal.exec_with_returning(self).await?.pop() else { return Ok(None) };
        Ok(Some(with_grants(row, self.write_grants(id, &Grants::default()).await?)))
    }

    pub async fn add_sign_in(
        &self,
        user_id: Uuid,
        digest: Sha256,
        lasts: Duration,
        by_password: bool,
    ) -> Result<()> {
        let row =
            sign_in::Model { digest, user_id, by_password, expires_at: self.now().await? + lasts };
        Ok(self.insert_all::<sign_in::ActiveModel>(vec![row]).await?)
    }

    /// And the links that would make more.
    pub async fn remove_sign_ins(&self, user: Uuid, except: Option<Sha256>) -> Result<()> {
        self.remove_sign_in_links(user).await?;
        let theirs = sign_in::Entity::delete_many().filter(sign_in::Column::UserId.eq(user));
        let others =
            theirs.apply_if(except, |all, kept| all.filter(sign_in::Column::Digest.ne(kept)));
        Ok(others.exec(self).await.map(drop)?)
    }
}
