//! Users, and the rule that one of them is always an admin.

use std::time::Duration;

use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};
use uuid::Uuid;

use super::entities::user;
use super::error::is_duplicate;
use super::{Store, Transaction};
use crate::model::{
    AuditAction, Code, Page, PageRequest, Result, Role, Sha256, Timestamp, User, fold_case,
};

const COUNT_ADMINS: &str = "SELECT count(*) FROM users WHERE role = 'admin' AND NOT disabled";

#[derive(Default)]
pub struct UserChange {
    pub role: Option<Role>,
    pub disabled: Option<bool>,
    pub password_hash: Option<String>,
    /// Disabling a user or setting their password ends all their sign-ins but this one.
    pub keep_sign_in: Option<Sha256>,
}

impl From<user::Model> for User {
    fn from(row: user::Model) -> Self {
        Self {
            id: row.id,
            name: row.name,
            role: row.role,
            disabled: row.disabled,
            created_at: row.created_at,
        }
    }
}

impl Store {
    pub async fn has_admin(&self) -> Result<bool> {
        Ok(self.reader.tuple::<i64>(COUNT_ADMINS, []).await? > Some(0))
    }

    /// Oldest first.
    pub async fn users(&self, page: &PageRequest) -> Result<Page<User>> {
        let limit = page.limit()?;
        let later =
            user::Entity::find().filter(user::Column::Id.gt(page.cursor()?.unwrap_or(Uuid::nil())));
        let rows = later.order_by_asc(user::Column::Id).limit(limit + 1).all(&self.reader).await?;
        Ok(Page::from_overfetch(rows.into_iter().map(User::from).collect(), limit, |user| user.id))
    }

    /// The user with this name in any letter case, and their password hash.
    pub async fn user_named(&self, name: &str) -> Result<Option<(User, String)>> {
        let named = user::Entity::find().filter(user::Column::FoldedName.eq(fold_case(name)));
        Ok(named.one(&self.reader).await?.map(|row| (row.clone().into(), row.password_hash)))
    }

    pub async fn create_user(
        &self,
        name: String,
        role: Role,
        password_hash: String,
        actor: &str,
    ) -> Result<User> {
        let transaction = self.begin().await?;
        let user = transaction.insert_user(name, role, password_hash, actor).await?;
        transaction.commit().await.map_err(crate::model::Problem::from).map(|()| user)
    }

    pub async fn add_setup_link(&self, digest: Sha256, lasts: Duration) -> Result<()> {
        let sql = "INSERT INTO setup_links (digest, expires_at) VALUES ($1, {now} + $2)";
        self.writer.run(sql, [digest.into(), (lasts.as_millis() as i64).into()]).await.map(drop)
    }

    pub async fn is_setup_link(&self, digest: Sha256) -> Result<bool> {
        let sql = format!(
            "SELECT expires_at FROM setup_links WHERE digest = $1 AND expires_at > {{now}} AND ({COUNT_ADMINS}) = 0"
        );
        Ok(self.reader.tuple::<i64>(&sql, [digest.into()]).await?.is_some())
    }

    /// `None` if somebody else has become the first admin.
    pub async fn create_first_admin(
        &self,
        name: String,
        password_hash: String,
    ) -> Result<Option<User>> {
        let transaction = self.begin().await?;
        if transaction.lock_admins().await? > 0 {
            return Ok(None);
        }
        transaction.run("DELETE FROM setup_links", []).await?;
        let user = transaction.insert_user(name, Role::Admin, password_hash, "setup link").await?;
        transaction.commit().await.map_err(crate::model::Problem::from).map(|()| Some(user))
    }

    pub async fn change_user(&self, id: Uuid, change: UserChange, actor: &str) -> Result<User> {
        let transaction = self.begin().await?;
        let admins = transaction.lock_admins().await?;
        let before = user::Entity::find_by_id(id).one(&transaction).await?;
        let before = before.ok_or_else(|| {
            Code::NotFound.because("There is no such user. List the users for their ids.")
        })?;
        let (role, disabled) =
            (change.role.unwrap_or(before.role), change.disabled.unwrap_or(before.disabled));
        let is_admin = |role, disabled: bool| role == Role::Admin && !disabled;
        if admins == 1 && is_admin(before.role, before.disabled) && !is_admin(role, disabled) {
            return Err(Code::LastAdmin.because(format!(
                "{} is the only admin. Make somebody else an admin first.",
                before.name
            )));
        }

        let new_password = change.password_hash.is_some();
        let sql = "UPDATE users SET role = $2, disabled = $3, password_hash = coalesce($4, password_hash) WHERE id = $1";
        transaction
            .run(sql, [id.into(), role.into(), disabled.into(), change.password_hash.into()])
            .await?;
        if disabled || new_password {
            let kept = change.keep_sign_in.unwrap_or(Sha256([0; 32]));
            transaction
                .run(
                    "DELETE FROM sign_ins WHERE user_id = $1 AND digest <> $2",
                    [id.into(), kept.into()],
                )
                .await?;
        }
        for (happened, action, detail) in [
            (
                role != before.role,
                AuditAction::RoleChanged,
                Some(format!("{} to {role}", before.role)),
            ),
            (disabled && !before.disabled, AuditAction::UserDisabled, None),
            (!disabled && before.disabled, AuditAction::UserEnabled, None),
            (new_password, AuditAction::PasswordChanged, None),
        ] {
            if happened {
                transaction
                    .audit(&crate::model::Actor::named(actor), action, &before.name, detail)
                    .await?;
            }
        }
        transaction.commit().await.map_err(crate::model::Problem::from).map(|()| User {
            role,
            disabled,
            ..before.into()
        })
    }
}

impl Transaction {
    /// Counts the admins, and keeps everybody else from removing one until this transaction ends.
    async fn lock_admins(&self) -> Result<i64> {
        self.tuple::<Uuid>("SELECT id FROM deployment {for_update}", []).await?;
        Ok(self.tuple(COUNT_ADMINS, []).await?.unwrap_or(0))
    }

    async fn insert_user(
        &self,
        name: String,
        role: Role,
        password_hash: String,
        actor: &str,
    ) -> Result<User> {
        let (id, created_at) = (Uuid::now_v7(), Timestamp::now());
        let row = user::Model {
            id,
            folded_name: fold_case(&name),
            name,
            role,
            disabled: false,
            password_hash,
            created_at,
        };
        match self.insert_all::<user::ActiveModel>(vec![row.clone()]).await {
            Err(error) if is_duplicate(&error) => {
                return Err(Code::NameTaken.because(format!(
                    "There is already a user called {}. Choose another name.",
                    row.name
                )));
            }
            inserted => inserted?,
        }
        self.audit(
            &crate::model::Actor::named(actor),
            AuditAction::UserCreated,
            &row.name,
            Some(role.to_string()),
        )
        .await?;
        Ok(row.into())
    }
}
