//! JSON Schemas that admins have stored, with every version that each has had.
//!
//! A write to a template shares its schema's lock, and a new version takes that lock alone. So
//! the version sees every config that was checked against the one before.

use sea_orm::sea_query::{Expr, ExprTrait, OnConflict, Query};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, FromQueryResult, IntoActiveModel, QueryFilter,
    QueryOrder, QuerySelect, QueryTrait,
};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::entities::schema::{Column, Entity};
use super::entities::{schema, schema_version, template};
use super::write_guard::IfLocked;
use super::{Result, Store, Transaction};
use crate::model::{Actor, Page, Stamp, Timestamp, Window};
use crate::theme::CHAT_ROOM;

pub type StoredSchema = schema::Model;

/// The version of a stored schema that a config was checked against.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SchemaFence {
    pub name: String,
    pub version: i64,
    pub stamp: Stamp,
}

/// Who stored a version, and when. Null for a version from before 0.2.0.
#[derive(FromQueryResult, Serialize, ToSchema)]
pub struct SchemaVersion {
    pub version: i64,
    #[schema(required)]
    pub author: Option<String>,
    #[schema(required)]
    pub author_id: Option<Uuid>,
    #[schema(required)]
    pub at: Option<Timestamp>,
}

impl StoredSchema {
    pub fn fence(&self) -> SchemaFence {
        SchemaFence { name: self.name.clone(), version: self.version, stamp: self.stamp }
    }
}

/// In a query of templates: the stamp of the row's schema, if that is stored and extends `chat-room`.
pub(super) fn extension_stamp() -> Expr {
    let is_its_own = Column::Name.into_expr().eq(template::Column::Schema.into_expr());
    let query = Entity::find().select_only().column(Column::Stamp).filter(is_its_own);
    query.filter(Column::ExtendsChatRoom.eq(true)).into_query().into()
}

/// In a query of templates: whether the row's schema is or extends `chat-room`.
pub(super) fn is_chat_room() -> Expr {
    template::Column::Schema.eq(CHAT_ROOM).or(extension_stamp().is_not_null())
}

async fn fence_of(database: &impl ConnectionTrait, name: &str) -> Result<Option<SchemaFence>> {
    let query = Entity::find_by_id(name).select_only().columns([Column::Version, Column::Stamp]);
    let row = query.into_tuple().one(database).await?;
    Ok(row.map(|(version, stamp)| SchemaFence { name: name.to_owned(), version, stamp }))
}

impl Store {
    pub async fn schema_fence(&self, name: &str) -> Result<Option<SchemaFence>> {
        fence_of(&self.reader, name).await
    }

    pub async fn schema(&self, name: &str) -> Result<Option<StoredSchema>> {
        Ok(Entity::find_by_id(name).one(&self.reader).await?)
    }

    /// Each with whether it extends `chat-room`.
    pub async fn schema_names(&self, after: &str, limit: u64) -> Result<Vec<(String, bool)>> {
        let query = Entity::find().select_only().columns([Column::Name, Column::ExtendsChatRoom]);
        let query = query.filter(Column::Name.gt(after));
        Ok(query.order_by_asc(Column::Name).limit(limit).into_tuple().all(&self.reader).await?)
    }

    pub async fn schema_document(&self, name: &str, version: i64) -> Result<Option<String>> {
        let row = schema_version::Entity::find_by_id((name.to_owned(), version))
            .one(&self.reader)
            .await?;
        Ok(row.map(|row| row.document))
    }

    /// Newest first.
    pub async fn schema_versions(
        &self,
        name: &str,
        window: Window<i64>,
    ) -> Result<Page<SchemaVersion>> {
        use schema_version::Column::*;
        let query = schema_version::Entity::find()
            .select_only()
            .columns([Version, Author, AuthorId, At])
            .filter(Name.eq(name))
            .filter(Version.lt(window.cursor.unwrap_or(i64::MAX)))
            .order_by_desc(Version)
            .limit(window.limit + 1);
        let versions: Vec<SchemaVersion> = query.into_model().all(&self.reader).await?;
        Ok(Page::from_overfetch(versions, window.limit, |listed| listed.version))
    }
}

impl Transaction {
    /// Whether the schema is still at this version, which it then stays until the transaction ends.
    pub async fn keep_schema(&self, fence: &SchemaFence) -> Result<bool> {
        self.share_schema(fence, IfLocked::Wait).await
    }

    pub(super) async fn share_schema(
        &self,
        fence: &SchemaFence,
        if_locked: IfLocked,
    ) -> Result<bool> {
        let function = match if_locked {
            IfLocked::Wait => "pg_advisory_xact_lock_shared",
            IfLocked::Skip => "pg_try_advisory_xact_lock_shared",
        };
        Ok(self.advisory_lock(function, &fence.name).await?
            && fence_of(self, &fence.name).await?.as_ref() == Some(fence))
    }

    /// Waits for the writes to the schema's templates that are under way, and keeps others out.
    pub async fn lock_schema(&self, name: &str) -> Result<Option<StoredSchema>> {
        self.advisory_lock("pg_advisory_xact_lock", name).await?;
        Ok(Entity::find_by_id(name).one(self).await?)
    }

    /// Not a row lock, whose sharers could keep a new version waiting for ever. On SQLite a
    /// writing transaction has the whole database.
    async fn advisory_lock(&self, function: &str, name: &str) -> Result<bool> {
        if !self.is_postgres() {
            return Ok(true);
        }
        let call = format!(
            "CAST({function}(hashtext('themekeep schemas'), hashtext($1)) AS text) <> 'false'"
        );
        let row =
            self.query_one(Query::select().expr(Expr::cust_with_values(call, [name]))).await?;
        Ok(row.map(|row| row.try_get_by_index(0)).transpose()? == Some(true))
    }

    /// Needs [`Self::lock_schema`].
    pub async fn put_schema(&self, schema: StoredSchema, author: &Actor) -> Result<()> {
        let version = schema_version::Model {
            name: schema.name.clone(),
            version: schema.version,
            author: Some(author.name.to_string()),
            author_id: author.id,
            at: Some(Timestamp::now()),
            document: schema.document.clone(),
        };
        self.insert_all::<schema_version::ActiveModel>(vec![version]).await?;
        let mut replacing = OnConflict::column(Column::Name);
        replacing.update_columns([
            Column::Version,
            Column::Stamp,
            Column::Document,
            Column::ExtendsChatRoom,
        ]);
        let put = Entity::insert(schema.into_active_model()).on_conflict(replacing);
        Ok(put.exec_without_returning(self).await.map(drop)?)
    }
}
