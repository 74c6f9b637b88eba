//! API tokens and sign-ins, known only by their digests, and the count of attempts to sign in.

use std::time::Duration;

use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};
use uuid::Uuid;

use super::Store;
use super::entities::token;
use crate::model::{
    AuditAction, Caller, Code, Page, PageRequest, Result, Role, Sha256, Token, User,
};

impl From<token::Model> for Token {
    fn from(
        token::Model { id, name, role, created_at, created_by, expires_at, .. }: token::Model,
    ) -> Self {
        Self { id, name, role, created_at, created_by, expires_at }
    }
}

impl Store {
    pub async fn token_caller(&self, digest: Sha256) -> Result<Option<Caller>> {
        let sql = "SELECT id, name, role FROM tokens WHERE digest = $1 AND (expires_at IS NULL OR expires_at > {now})";
        self.caller(sql, digest).await
    }

    pub async fn signed_in_caller(&self, digest: Sha256) -> Result<Option<Caller>> {
        let sql = "SELECT id, name, role FROM sign_ins JOIN users ON users.id = user_id
            WHERE digest = $1 AND expires_at > {now} AND NOT disabled";
        self.caller(sql, digest).await
    }

    async fn caller(&self, sql: &str, digest: Sha256) -> Result<Option<Caller>> {
        let row: Option<(Uuid, String, Role)> = self.reader.tuple(sql, [digest.into()]).await?;
        Ok(row.map(|(id, name, role)| Caller { id, name: name.into(), role }))
    }

    pub async fn create_token(&self, token: &Token, digest: Sha256) -> Result<()> {
        let Token { id, name, role, created_at, created_by, expires_at } = token.clone();
        let transaction = self.begin().await?;
        transaction
            .audit(
                &crate::model::Actor::named(&created_by),
                AuditAction::TokenCreated,
                &name,
                Some(role.to_string()),
            )
            .await?;
        let row = token::Model {
            id,
            digest,
            name,
            role,
            created_at,
            created_by,
            created_by_id: None,
            expires_at,
        };
        transaction.insert_all::<token::ActiveModel>(vec![row]).await?;
        transaction.commit().await.map_err(crate::model::Problem::from)
    }

    /// Newest first.
    pub async fn tokens(&self, page: &PageRequest) -> Result<Page<Token>> {
        let limit = page.limit()?;
        let older = token::Entity::find()
            .filter(token::Column::Id.lt(page.cursor()?.unwrap_or(Uuid::max())));
        let rows =
            older.order_by_desc(token::Column::Id).limit(limit + 1).all(&self.reader).await?;
        Ok(Page::from_overfetch(rows.into_iter().map(Token::from).collect(), limit, |token| {
            token.id
        }))
    }

    pub async fn revoke_token(&self, id: Uuid, actor: &str) -> Result<()> {
        let transaction = self.begin().await?;
        let name: Option<String> = transaction
            .tuple("DELETE FROM tokens WHERE id = $1 RETURNING name", [id.into()])
            .await?;
        let name = name.ok_or_else(|| {
            Code::NotFound.because("There is no such token. List the tokens for their ids.")
        })?;
        transaction
            .audit(&crate::model::Actor::named(actor), AuditAction::TokenRevoked, &name, None)
            .await?;
        transaction.commit().await.map_err(crate::model::Problem::from)
    }

    /// Returns false if the password has changed since `password_hash` was checked.
    pub async fn add_sign_in(
        &self,
        user: &User,
        password_hash: &str,
        digest: Sha256,
        lasts: Duration,
        address: &str,
    ) -> Result<bool> {
        let transaction = self.begin().await?;
        let current: Option<String> = transaction
            .tuple("SELECT password_hash FROM users WHERE id = $1 {for_update}", [user.id.into()])
            .await?;
        if current.as_deref() != Some(password_hash) {
            return Ok(false);
        }
        let sql = "INSERT INTO sign_ins (digest, user_id, expires_at) VALUES ($1, $2, {now} + $3)";
        transaction
            .run(sql, [digest.into(), user.id.into(), (lasts.as_millis() as i64).into()])
            .await?;
        transaction
            .audit(
                &crate::model::Actor::named(&user.name),
                AuditAction::SignedIn,
                &user.name,
                Some(format!("from {address}")),
            )
            .await?;
        transaction.commit().await.map_err(crate::model::Problem::from).map(|()| true)
    }

    pub async fn note_failed_sign_in(&self, user: &User, address: &str) -> Result<()> {
        let transaction = self.begin().await?;
        transaction
            .audit(
                &crate::model::Actor::named(address),
                AuditAction::SignInFailed,
                &user.name,
                None,
            )
            .await?;
        transaction.commit().await.map_err(crate::model::Problem::from)
    }

    pub async fn remove_sign_in(&self, digest: Sha256) -> Result<()> {
        self.writer.run("DELETE FROM sign_ins WHERE digest = $1", [digest.into()]).await.map(drop)
    }

    /// Counts an attempt, and returns how many its window has seen and how long the window lasts yet.
    pub async fn count_attempt(
        &self,
        subject: Sha256,
        window: Duration,
    ) -> Result<(i64, Duration)> {
        let sql = "INSERT INTO sign_in_attempts AS earlier (subject, attempts, expires_at) VALUES ($1, 1, {now} + $2)
            ON CONFLICT (subject) DO UPDATE SET
                attempts = CASE WHEN earlier.expires_at > {now} THEN earlier.attempts + 1 ELSE 1 END,
                expires_at = CASE WHEN earlier.expires_at > {now} THEN earlier.expires_at ELSE excluded.expires_at END
            RETURNING attempts, expires_at - {now}";
        let counted =
            self.writer.tuple(sql, [subject.into(), (window.as_millis() as i64).into()]).await?;
        let (attempts, left): (i64, i64) = counted.unwrap_or_default();
        Ok((attempts, Duration::from_millis(left.max(0) as u64)))
    }

    /// Takes back the count of an attempt that had the right password.
    pub async fn uncount_attempt(&self, subject: Sha256) -> Result<()> {
        let sql = "UPDATE sign_in_attempts SET attempts = attempts - 1 WHERE subject = $1 AND attempts > 0";
        self.writer.run(sql, [subject.into()]).await.map(drop)
    }
}
