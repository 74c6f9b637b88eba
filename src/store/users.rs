//! Users, and the links that make the first admin.

use std::time::Duration;

use sea_orm::sea_query::{ExprTrait, LockType};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, PaginatorTrait, QueryFilter, QueryOrder,
    QuerySelect, QueryTrait, Select, Set,
};
use uuid::Uuid;

use super::entities::{deployment, setup_link, user};
use super::error::is_duplicate;
use super::{Connection, Result, Store, Transaction};
use crate::model::{Grants, Identity, Page, Role, Sha256, User, Window, fold_case};

pub struct StoredUser {
    pub user: User,
    /// Empty for a user with an identity.
    pub password_hash: String,
}

impl StoredUser {
    fn new(row: user::Model, grants: Grants) -> Self {
        let user::Model { id, name, role, disabled, created_at, password_hash, .. } = row;
        let identity =
            row.issuer.zip(row.subject).map(|(issuer, subject)| Identity { issuer, subject });
        Self {
            user: User { id, name, role, grants, disabled, identity, created_at },
            password_hash,
        }
    }
}

impl<C: ConnectionTrait + Send> Connection<C> {
    /// With their grants.
    pub(super) async fn one_user(&self, query: Select<user::Entity>) -> Result<Option<StoredUser>> {
        let Some(row) = query.one(self).await? else { return Ok(None) };
        let grants = self.grants_of(row.id).await?;
        Ok(Some(StoredUser::new(row, grants)))
    }
}

fn admins() -> Select<user::Entity> {
    let enabled = user::Entity::find().filter(user::Column::Disabled.eq(false));
    enabled.filter(user::Column::Role.eq(Role::Admin))
}

fn named(name: &str) -> Select<user::Entity> {
    user::Entity::find().filter(user::Column::FoldedName.eq(fold_case(name)))
}

impl Store {
    /// Those who are not disabled.
    pub async fn count_admins(&self) -> Result<u64> {
        Ok(admins().count(&self.reader).await?)
    }

    /// Oldest first.
    pub async fn users(&self, Window { limit, cursor }: Window<Uuid>) -> Result<Page<User>> {
        let later =
            user::Entity::find().apply_if(cursor, |all, id| all.filter(user::Column::Id.gt(id)));
        let rows = later.order_by_asc(user::Column::Id).limit(limit + 1).all(&self.reader).await?;
        let ids = Vec::from_iter(rows.iter().map(|row| row.id));
        let grants = self.reader.grants_of_each(&ids).await?;
        let users = rows.into_iter().zip(grants).map(|(row, it)| StoredUser::new(row, it).user);
        Ok(Page::from_overfetch(users.collect(), limit, |user| user.id))
    }

    /// In any letter case.
    pub async fn user_named(&self, name: &str) -> Result<Option<StoredUser>> {
        self.reader.one_user(named(name)).await
    }

    pub async fn add_setup_link(&self, digest: Sha256, lasts: Duration) -> Result<()> {
        let row = setup_link::Model { digest, expires_at: self.writer.now().await? + lasts };
        Ok(self.writer.insert_all::<setup_link::ActiveModel>(vec![row]).await?)
    }

    pub async fn is_setup_link(&self, digest: Sha256) -> Result<bool> {
        let current = setup_link::Column::ExpiresAt.into_expr().gt(self.reader.clock());
        let link = setup_link::Entity::find_by_id(digest).filter(current);
        Ok(link.one(&self.reader).await?.is_some())
    }
}

impl Transaction {
    /// Counts the admins. Whoever else wants to count them waits until this transaction ends.
    pub async fn lock_admins(&self) -> Result<u64> {
        deployment::Entity::find().lock(LockType::NoKeyUpdate).all(self).await?;
        Ok(admins().count(self).await?)
    }

    pub async fn lock_user(&self, id: Uuid) -> Result<Option<StoredUser>> {
        self.one_user(user::Entity::find_by_id(id).lock(LockType::NoKeyUpdate)).await
    }

    pub async fn lock_user_known_as(&self, identity: &Identity) -> Result<Option<User>> {
        let known = user::Entity::find()
            .filter(user::Column::Issuer.eq(&identity.issuer))
            .filter(user::Column::Subject.eq(&identity.subject));
        Ok(self.one_user(known.lock(LockType::NoKeyUpdate)).await?.map(|stored| stored.user))
    }

    /// In any letter case.
    pub async fn owner_of_name(&self, name: &str) -> Result<Option<Uuid>> {
        Ok(named(name).one(self).await?.map(|row| row.id))
    }

    /// Without their grants. Returns false if the name is taken. The transaction must then be dropped.
    pub async fn add_user(&self, StoredUser { user, password_hash }: StoredUser) -> Result<bool> {
        let User { id, name, role, disabled, identity, created_at, .. } = user;
        let (issuer, subject) = identity.map(|it| (it.issuer, it.subject)).unzip();
        let folded_name = fold_case(&name);
        let row = user::Model {
            id,
            name,
            folded_name,
            role,
            disabled,
            password_hash,
            issuer,
            subject,
            created_at,
        };
        match self.insert_all::<user::ActiveModel>(vec![row]).await {
            Err(error) if is_duplicate(&error) => Ok(false),
            inserted => Ok(inserted.map(|()| true)?),
        }
    }

    pub async fn update_user(&self, user: &User, password_hash: &str) -> Result<()> {
        let row = user::ActiveModel {
            id: Set(user.id),
            name: Set(user.name.clone()),
            folded_name: Set(fold_case(&user.name)),
            role: Set(user.role),
            disabled: Set(user.disabled),
            password_hash: Set(password_hash.to_owned()),
            ..Default::default()
        };
        Ok(user::Entity::update(row).exec(self).await.map(drop)?)
    }

    pub async fn remove_setup_links(&self) -> Result<()> {
        Ok(setup_link::Entity::delete_many().exec(self).await.map(drop)?)
    }
}
