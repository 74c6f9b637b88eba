//! Collections. Whoever adds a template or a grant to one first locks its row against deletion.

use sea_orm::sea_query::{Expr, LockType, OnConflict};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, IntoActiveModel, QueryFilter, QueryOrder,
    QuerySelect, QueryTrait, Select,
};

use super::connection::padded;
use super::entities::collection::{Column, Entity, Model};
use super::entities::{grant, template};
use super::visibility::Filter;
use super::{Connection, Result, Store, Transaction};
use crate::model::{Collection, CollectionName, Page, Placement, Timestamp, Visible, Window};

impl<C: ConnectionTrait + Send> Connection<C> {
    async fn read_collections(&self, query: Select<Entity>) -> Result<Vec<Collection>> {
        let templates = "(SELECT count(*) FROM templates WHERE collection = collections.name AND trashed_at IS NULL)";
        let query = query.select_only().columns([Column::Name, Column::RequireReview]);
        let query = query.column(Column::CreatedAt).expr(Expr::cust(templates));
        let rows: Vec<(_, _, _, i64)> = query.into_tuple().all(self).await?;
        let collection = |(name, require_review, created_at, templates)| Collection {
            name,
            require_review,
            templates: templates as u64,
            created_at,
        };
        Ok(rows.into_iter().map(collection).collect())
    }

    pub async fn collection(&self, name: &CollectionName) -> Result<Option<Collection>> {
        Ok(self.read_collections(Entity::find_by_id(name.clone())).await?.pop())
    }
}

impl Store {
    pub async fn collection(&self, name: &CollectionName) -> Result<Option<Collection>> {
        self.reader.collection(name).await
    }

    pub async fn has_collection(&self, name: &CollectionName) -> Result<bool> {
        Ok(Entity::find_by_id(name.clone()).one(&self.reader).await?.is_some())
    }

    /// By name.
    pub async fn collections(
        &self,
        visible: &Visible,
        Window { limit, cursor }: Window<CollectionName>,
    ) -> Result<Page<Collection>> {
        let query = Entity::find()
            .filter(visible.collections(Column::Name.into_expr()))
            .apply_if(cursor, |all, last| all.filter(Column::Name.gt(last)))
            .order_by_asc(Column::Name);
        let items = self.reader.read_collections(query.limit(limit + 1)).await?;
        Ok(Page::from_overfetch(items, limit, |collection| collection.name.clone()))
    }
}

impl Transaction {
    /// Those of `names` that exist. They stay as they are until this transaction ends.
    pub async fn keep_collections(&self, names: &[CollectionName]) -> Result<Vec<Placement>> {
        if names.is_empty() {
            return Ok(Vec::new());
        }
        let query = Entity::find().filter(Column::Name.is_in(padded(names)));
        let rows = query.order_by_asc(Column::Name).lock(LockType::Share).all(self).await?;
        let placement =
            |Model { name, require_review, .. }| Placement { collection: name, require_review };
        Ok(rows.into_iter().map(placement).collect())
    }

    pub async fn keep_collection(&self, name: &CollectionName) -> Result<Option<Placement>> {
        Ok(self.keep_collections(std::slice::from_ref(name)).await?.pop())
    }

    /// Returns false if it exists. Its row is then left alone.
    pub async fn add_collection(&self, name: CollectionName) -> Result<bool> {
        let row = Model { name, require_review: false, created_at: Timestamp::now() };
        let insert = Entity::insert(row.into_active_model());
        let insert = insert.on_conflict(OnConflict::new().do_nothing().to_owned());
        Ok(insert.exec_without_returning(self).await? > 0)
    }

    /// Whether it requires review, or `None` if there is no such collection.
    pub async fn lock_collection(&self, name: &CollectionName) -> Result<Option<bool>> {
        let row = Entity::find_by_id(name.clone()).lock(LockType::Update).one(self).await?;
        Ok(row.map(|row| row.require_review))
    }

    pub async fn set_require_review(&self, name: &CollectionName, required: bool) -> Result<()> {
        let change = Entity::update_many().col_expr(Column::RequireReview, Expr::val(required));
        Ok(change.filter(Column::Name.eq(name.clone())).exec(self).await.map(drop)?)
    }

    /// With its grants. Returns false, and removes nothing, while it has templates, in the trash too.
    /// Its row must be locked already.
    pub async fn remove_collection(&self, name: &CollectionName) -> Result<bool> {
        let inside = template::Entity::find().filter(template::Column::Collection.eq(name.clone()));
        let inside = inside.select_only().column(template::Column::Collection);
        if inside.into_tuple::<CollectionName>().one(self).await?.is_some() {
            return Ok(false);
        }
        let on_it = grant::Column::Collection.eq(name.clone());
        grant::Entity::delete_many().filter(on_it).exec(self).await?;
        Entity::delete_by_id(name.clone()).exec(self).await?;
        Ok(true)
    }
}
