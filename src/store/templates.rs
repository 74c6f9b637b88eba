//! A template's own row: reading its head, and making, renaming and trashing it.

use std::sync::Arc;

use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, FromQueryResult, QueryFilter, QueryOrder,
    QuerySelect, QueryTrait, Select, Set,
};
use uuid::Uuid;

use super::connection::padded;
use super::entities::template::{ActiveModel, Column, Entity};
use super::holds::update;
use super::schemas::is_chat_room;
use super::visibility::Filter;
use super::write_guard::{GuardRow, byte_length};
use super::{Connection, Error, NewRevision, Result, Snapshot, Store, Transaction};
use crate::model::{
    Actor, CollectionName, Config, Lineage, Revision, Stamp, TemplateId, Timestamp, Visible,
    WriteGuard, fold_case,
};

/// What an edit is decided against.
#[derive(Clone, Debug)]
pub struct StoredHead {
    pub guard: WriteGuard,
    pub name: String,
    pub slug: Option<String>,
    pub schema: String,
    pub assets_revision: Revision,
    pub config: Config,
    /// Of a variant.
    pub lineage: Option<Arc<Lineage>>,
}

#[derive(FromQueryResult)]
pub(super) struct HeadRow {
    #[sea_orm(nested)]
    pub guard: GuardRow,
    pub name: String,
    pub slug: Option<String>,
    pub schema: String,
    pub assets_revision: Revision,
    pub parent: Option<TemplateId>,
}

#[derive(FromQueryResult)]
pub(super) struct WithConfig<T: FromQueryResult> {
    #[sea_orm(nested)]
    pub row: T,
    pub config: String,
}

impl<C: ConnectionTrait + Send> Connection<C> {
    pub(super) fn select_heads(&self) -> Select<Entity> {
        self.select_guards().columns([
            Column::Name,
            Column::Slug,
            Column::Schema,
            Column::AssetsRevision,
            Column::Parent,
        ])
    }

    pub(super) async fn one_template<T: FromQueryResult>(
        &self,
        id: TemplateId,
        query: Select<Entity>,
    ) -> Result<T> {
        query.filter(Column::Id.eq(id)).into_model().one(self).await?.ok_or(Error::NoTemplate(id))
    }
}

impl Store {
    /// Of a template in the trash too.
    pub async fn head(&self, id: TemplateId) -> Result<StoredHead> {
        let query = self.reader.select_heads().column(Column::Config);
        let WithConfig { row, config } = self.reader.one_template(id, query).await?;
        let HeadRow { guard, name, slug, schema, assets_revision, parent } = row;
        self.sightings.note(guard.sighting());
        let config = Config::from_stored(config);
        let guard = WriteGuard::from(guard);
        let lineage = match parent {
            Some(_) => self.lineage(id, guard.revision).await?.map(Arc::new),
            None => None,
        };
        Ok(StoredHead { guard, name, slug, schema, assets_revision, config, lineage })
    }

    /// Of a template in the trash too. It never changes.
    pub async fn schema_of(&self, id: TemplateId) -> Result<String> {
        let query = Entity::find_by_id(id).select_only().column(Column::Schema);
        query.into_tuple().one(&self.reader).await?.ok_or(Error::NoTemplate(id))
    }

    /// Whether its schema is or extends `chat-room`. Of a template in the trash too.
    pub async fn is_chat_room(&self, id: TemplateId) -> Result<bool> {
        let query = Entity::find_by_id(id).select_only().expr(is_chat_room());
        query.into_tuple().one(&self.reader).await?.ok_or(Error::NoTemplate(id))
    }

    /// A batch of templates after `after`, trashed ones included, for work that visits them all.
    pub async fn template_stamps(
        &self,
        schema: Option<&str>,
        after: Option<TemplateId>,
    ) -> Result<Vec<(TemplateId, Revision, Stamp)>> {
        let query = Entity::find()
            .select_only()
            .columns([Column::Id, Column::Revision, Column::Stamp])
            .filter(Column::Id.gt(after.unwrap_or(TemplateId(Uuid::nil()))))
            .apply_if(schema, |query, schema| query.filter(Column::Schema.eq(schema)));
        Ok(query.order_by_asc(Column::Id).limit(1000).into_tuple().all(&self.reader).await?)
    }

    pub async fn template_names(
        &self,
        ids: &[TemplateId],
        visible: &Visible,
    ) -> Result<Vec<(TemplateId, String)>> {
        let query = Entity::find().select_only().columns([Column::Id, Column::Name]);
        let query = query.filter(visible.templates());
        Ok(query.filter(Column::Id.is_in(padded(ids))).into_tuple().all(&self.reader).await?)
    }

    /// The bytes of these templates' configs together.
    pub async fn config_bytes(&self, ids: &[TemplateId]) -> Result<usize> {
        let query = Entity::find().select_only().expr(byte_length(Column::Config));
        let sizes: Vec<i64> =
            query.filter(Column::Id.is_in(padded(ids))).into_tuple().all(&self.reader).await?;
        Ok(sizes.into_iter().sum::<i64>() as usize)
    }
}

impl Transaction {
    /// The last of `history` has the name and the config in its snapshot.
    pub async fn insert_template(
        &self,
        id: TemplateId,
        (schema, collection): (&str, CollectionName),
        history: &[NewRevision],
    ) -> Result<()> {
        let Some(head @ NewRevision { snapshot: Some(Snapshot { name, config }), .. }) =
            history.last()
        else {
            return Err(Error::Fault("a template needs a snapshot".into()));
        };
        let row = ActiveModel {
            id: Set(id),
            folded_name: Set(fold_case(name)),
            name: Set(name.clone()),
            schema: Set(schema.to_owned()),
            collection: Set(collection),
            revision: Set(head.revision),
            stamp: Set(head.stamp),
            first_floor: Set(self.floor().await?),
            assets_revision: Set(head.assets_revision),
            created_at: Set(head.at),
            updated_at: Set(head.at),
            updated_by: Set(head.author.name.to_string()),
            updated_by_id: Set(head.author.id),
            config: Set(config.as_str().to_owned()),
            ..Default::default()
        };
        Entity::insert(row).exec_without_returning(self).await?;
        self.insert_revisions(&Vec::from_iter(history.iter().map(|it| (id, it)))).await
    }

    pub(super) async fn set_name(&self, id: TemplateId, name: &str) -> Result<()> {
        let (name, folded_name) = (Set(name.to_owned()), Set(fold_case(name)));
        let renamed = ActiveModel { name, folded_name, ..Default::default() };
        Ok(update(id, renamed).exec(self).await.map(drop)?)
    }

    pub async fn set_trashed(
        &self,
        id: TemplateId,
        how: Option<(Timestamp, &Actor)>,
    ) -> Result<()> {
        let (at, by) = how.unzip();
        let trashed = ActiveModel {
            trashed_at: Set(at),
            trashed_by: Set(by.map(|by| by.name.to_string())),
            trashed_by_id: Set(by.and_then(|by| by.id)),
            ..Default::default()
        };
        Ok(update(id, trashed).exec(self).await.map(drop)?)
    }
}
