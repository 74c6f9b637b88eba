//! What the API says of a template, gathered from every table that bears on it.

use sea_orm::sea_query::{Expr, Query};
use sea_orm::{
    ColumnTrait, Condition, ConnectionTrait, FromQueryResult, QueryFilter, QueryOrder, QuerySelect,
    Select,
};
use uuid::Uuid;

use super::editions::{EditionColumns, with_edition};
use super::entities::template::{Column, Entity};
use super::lineages::{lineage_of, of_lineage};
use super::schemas::is_chat_room;
use super::templates::{HeadRow, WithConfig};
use super::visibility::Filter;
use super::{Connection, Result, Store, Transaction};
use crate::model::{
    CollectionName, Config, Extends, Revision, TemplateId, TemplateSummary, Timestamp, Visible,
    WriteGuard,
};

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

    /// Newest first.
    pub(super) async fn summaries(
        &self,
        wanted: Condition,
        visible: &Visible,
    ) -> Result<Vec<TemplateSummary>> {
        let query = self.reader.select_summaries(visible).filter(wanted).order_by_desc(Column::Id);
        let rows: Vec<SummaryRow> = query.into_model().all(&self.reader).await?;
        Ok(rows.into_iter().map(|row| self.seen(row)).collect())
    }

    fn seen(&self, row: SummaryRow) -> TemplateSummary {
        self.sightings.note(row.head.guard.sighting());
        row.into()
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
}
