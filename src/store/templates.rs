//! The catalog: making, finding, trashing and restoring templates.

use std::sync::Arc;

use sea_orm::sea_query::{Expr, Query};
use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, FromQueryResult, QueryFilter, QueryOrder,
    QuerySelect, QueryTrait, Select, Set,
};
use uuid::Uuid;

use super::connection::padded;
use super::editions::{EditionColumns, with_edition};
use super::entities::revision;
use super::entities::template::{ActiveModel, Column, Entity};
use super::holds::update;
use super::lineages::{lineage_of, of_lineage};
use super::schemas::is_chat_room;
use super::visibility::Filter;
use super::write_guard::{GuardRow, byte_length};
use super::{Connection, Error, NewRevision, Result, Store, Transaction};
use crate::model::{
    Actor, CollectionName, Config, Extends, Lineage, Page, Revision, Stamp, TemplateId,
    TemplateStatus, TemplateSummary, Timestamp, Visible, Window, WriteGuard, fold_case,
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

pub struct TemplateFilter<'a> {
    pub visible: &'a Visible,
    pub collection: Option<CollectionName>,
    pub name_contains: &'a str,
    pub trashed: bool,
    pub parent: Option<TemplateId>,
    pub status: Option<TemplateStatus>,
}

#[derive(FromQueryResult)]
struct HeadRow {
    #[sea_orm(nested)]
    guard: GuardRow,
    name: String,
    slug: Option<String>,
    schema: String,
    assets_revision: Revision,
    parent: Option<TemplateId>,
}

#[derive(FromQueryResult)]
struct SummaryRow {
    #[sea_orm(nested)]
    head: HeadRow,
    #[sea_orm(nested)]
    limited: EditionColumns,
    collection: CollectionName,
    created_at: Timestamp,
    updated_by: String,
    updated_by_id: Option<Uuid>,
    trashed_by: Option<String>,
    trashed_by_id: Option<Uuid>,
    live_revision: Option<Revision>,
    ends_at: Option<Timestamp>,
    scheduled_at: Option<Timestamp>,
    in_review: bool,
    uploading: bool,
    is_chat_room: bool,
    parent_name: Option<String>,
    parent_revision: Option<Revision>,
    own: Option<String>,
    variants: i64,
}

#[derive(FromQueryResult)]
struct WithConfig<T: FromQueryResult> {
    #[sea_orm(nested)]
    row: T,
    config: String,
}

impl From<SummaryRow> for TemplateSummary {
    fn from(row: SummaryRow) -> Self {
        let HeadRow { guard, name, slug, schema, assets_revision, parent } = row.head;
        // `verify` and every edit report a list that cannot be read.
        let lineage = lineage_of((parent, row.parent_revision, row.own)).ok().flatten();
        let (updated_at, trashed_at) = (guard.updated_at, guard.trashed_at);
        let guard = WriteGuard::from(guard);
        Self {
            id: guard.id,
            name,
            slug,
            collection: row.collection,
            schema,
            extends: Extends::of(row.is_chat_room),
            parent: lineage.zip(row.parent_name).map(|(lineage, name)| lineage.named(name)),
            variants: row.variants as u32,
            revision: guard.revision,
            assets_revision,
            created_at: row.created_at,
            updated_at,
            updated_by: row.updated_by,
            updated_by_id: row.updated_by_id,
            trashed_at,
            trashed_by: row.trashed_by,
            trashed_by_id: row.trashed_by_id,
            hold: guard.hold.map(|granted| granted.hold),
            edition: row.limited.edition(),
            live_revision: row.live_revision,
            ends_at: row.ends_at,
            scheduled_at: row.scheduled_at,
            in_review: row.in_review,
            uploading: row.uploading,
        }
    }
}

/// For a query on `templates`: `value` over the visible templates, called `kin`, that are `related`.
fn of_relatives(value: &'static str, related: &'static str, visible: &Visible) -> Expr {
    let mut query = Query::select();
    query.expr(Expr::cust(value)).from_as(Entity, "kin").and_where(Expr::cust(related));
    query.cond_where(visible.collections(Expr::col(("kin", Column::Collection))));
    query.into()
}

impl<C: ConnectionTrait + Send> Connection<C> {
    fn select_heads(&self) -> Select<Entity> {
        self.select_guards().columns([
            Column::Name,
            Column::Slug,
            Column::Schema,
            Column::AssetsRevision,
            Column::Parent,
        ])
    }

    fn select_summaries(&self, visible: &Visible) -> Select<Entity> {
        // The states are spelled out, since only then can the index of active jobs serve.
        let uploading = "EXISTS (SELECT 1 FROM jobs WHERE template = templates.id AND state IN ('queued', 'running'))";
        let parent_name = of_relatives("name", "kin.id = templates.parent", visible);
        let is_variant = "kin.parent = templates.id AND kin.trashed_at IS NULL";
        let variants = of_relatives("count(*)", is_variant, visible);
        with_edition(self.select_heads(), Column::Id)
            .columns([Column::CreatedAt, Column::UpdatedBy, Column::UpdatedById])
            .columns([Column::TrashedBy, Column::TrashedById, Column::Collection])
            .expr_as(self.live_revision_of_template(), "live_revision")
            .expr_as(self.live_end_of_template(), "ends_at")
            .expr_as(self.next_schedule_of_template(), "scheduled_at")
            .expr_as(self.template_is_in_review(), "in_review")
            .expr_as(Expr::cust(uploading), "uploading")
            .expr_as(parent_name, "parent_name")
            .expr_as(of_lineage("parent_revision"), "parent_revision")
            .expr_as(of_lineage("own"), "own")
            .expr_as(variants, "variants")
            .expr_as(is_chat_room(), "is_chat_room")
    }

    async fn one_template<T: FromQueryResult>(
        &self,
        id: TemplateId,
        query: Select<Entity>,
    ) -> Result<T> {
        query.filter(Column::Id.eq(id)).into_model().one(self).await?.ok_or(Error::NoTemplate(id))
    }

    /// The summary and the config of a template that is not in the trash, from one read.
    async fn summary_and_config(
        &self,
        id: TemplateId,
        visible: &Visible,
    ) -> Result<WithConfig<SummaryRow>> {
        let query = self
            .select_summaries(visible)
            .column(Column::Config)
            .filter(Column::TrashedAt.is_null());
        self.one_template(id, query).await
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

    pub async fn summary(&self, id: TemplateId) -> Result<TemplateSummary> {
        let query = self.reader.select_summaries(&Visible::All).filter(Column::TrashedAt.is_null());
        self.reader.one_template(id, query).await.map(|row| self.seen(row))
    }

    /// `visible` decides what shows of its parent and its variants.
    pub async fn template(
        &self,
        id: TemplateId,
        visible: &Visible,
    ) -> Result<(TemplateSummary, Config)> {
        let WithConfig { row, config } = self.reader.summary_and_config(id, visible).await?;
        Ok((self.seen(row), Config::from_stored(config)))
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

    /// Newest first.
    pub async fn templates(
        &self,
        filter: TemplateFilter<'_>,
        Window { limit, cursor }: Window<TemplateId>,
    ) -> Result<Page<TemplateSummary>> {
        let query = self
            .reader
            .select_summaries(filter.visible)
            .filter(filter.visible.templates())
            .apply_if(filter.collection, |all, name| all.filter(Column::Collection.eq(name)))
            .filter(Column::Id.lt(cursor.unwrap_or(TemplateId(Uuid::max()))))
            .filter(if filter.trashed {
                Column::TrashedAt.is_not_null()
            } else {
                Column::TrashedAt.is_null()
            })
            .apply_if(filter.status, |all, it| all.filter(self.reader.template_has_status(it)))
            .filter(self.reader.contains(Column::FoldedName, &fold_case(filter.name_contains)))
            .apply_if(filter.parent, |query, parent| query.filter(Column::Parent.eq(parent)))
            .order_by_desc(Column::Id);
        let limit = self.fitting_page(query.clone(), limit).await?;
        let rows: Vec<SummaryRow> = query.limit(limit + 1).into_model().all(&self.reader).await?;
        let items = rows.into_iter().map(|row| self.seen(row)).collect();
        Ok(Page::from_overfetch(items, limit, |template| template.id))
    }

    fn seen(&self, row: SummaryRow) -> TemplateSummary {
        self.sightings.note(row.head.guard.sighting());
        row.into()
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
    pub async fn template(
        &self,
        id: TemplateId,
        visible: &Visible,
    ) -> Result<(TemplateSummary, Config)> {
        let WithConfig { row, config } = self.summary_and_config(id, visible).await?;
        Ok((row.into(), Config::from_stored(config)))
    }

    /// The last of `history` has the name and the config in its snapshot.
    pub async fn insert_template(
        &self,
        id: TemplateId,
        (schema, collection): (&str, CollectionName),
        history: &[NewRevision],
    ) -> Result<()> {
        let rows =
            history.iter().map(|revision| revision.to_row(id)).collect::<Result<Vec<_>, _>>()?;
        let head = rows.last().ok_or_else(|| Error::Fault("a template needs a revision".into()))?;
        let name = head.name.clone().unwrap_or_default();
        let row = ActiveModel {
            id: Set(id),
            folded_name: Set(fold_case(&name)),
            name: Set(name),
            schema: Set(schema.to_owned()),
            collection: Set(collection),
            revision: Set(head.revision),
            stamp: Set(head.stamp),
            first_floor: Set(self.floor().await?),
            assets_revision: Set(head.assets_revision),
            created_at: Set(head.at),
            updated_at: Set(head.at),
            updated_by: Set(head.author.clone()),
            updated_by_id: Set(head.author_id),
            config: Set(head.snapshot.clone().unwrap_or_default()),
            ..Default::default()
        };
        Entity::insert(row).exec_without_returning(self).await?;
        Ok(self.insert_all::<revision::ActiveModel>(rows).await?)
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
