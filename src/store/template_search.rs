//! Lists of templates: by name, collection, parent and status.

use sea_orm::{
    ColumnTrait, Condition, EntityTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait,
};
use uuid::Uuid;

use super::connection::padded;
use super::entities::template::{Column, Entity};
use super::lineages::of_lineage;
use super::visibility::Filter;
use super::{Result, Store};
use crate::model::{
    CollectionName, Page, TemplateId, TemplateStatus, TemplateSummary, Visible, Window, fold_case,
};

/// A page ends early once what its variants own adds up to this.
const PAGE_BYTES: i64 = 4 << 20;

pub struct TemplateFilter<'a> {
    pub visible: &'a Visible,
    pub collection: Option<CollectionName>,
    pub name_contains: &'a str,
    pub trashed: bool,
    pub parent: Option<TemplateId>,
    pub status: Option<TemplateStatus>,
}

impl Store {
    /// Newest first.
    pub async fn templates(
        &self,
        filter: TemplateFilter<'_>,
        window: Window<TemplateId>,
    ) -> Result<Page<TemplateSummary>> {
        let (name, trashed_at) = (fold_case(filter.name_contains), Column::TrashedAt);
        let wanted = Condition::all()
            .add_option((!name.is_empty()).then(|| self.reader.contains(Column::FoldedName, &name)))
            .add(filter.visible.templates())
            .add_option(filter.collection.map(|name| Column::Collection.eq(name)))
            .add(if filter.trashed { trashed_at.is_not_null() } else { trashed_at.is_null() })
            .add_option(filter.parent.map(|parent| Column::Parent.eq(parent)))
            .add_option(filter.status.map(|status| self.reader.template_has_status(status)));
        let Page { items: ids, next_cursor } = self.page_of_ids(wanted.clone(), window).await?;
        if ids.is_empty() {
            return Ok(Page { items: Vec::new(), next_cursor });
        }
        // One of them may have been moved or trashed since.
        let still_wanted = wanted.add(Column::Id.is_in(padded(&ids)));
        Ok(Page { items: self.summaries(still_wanted, filter.visible).await?, next_cursor })
    }

    /// The search itself asks only for ids, so that SQLite reads an index and no row.
    async fn page_of_ids(
        &self,
        wanted: Condition,
        Window { limit, cursor }: Window<TemplateId>,
    ) -> Result<Page<TemplateId>> {
        let ids = || Entity::find().select_only().column(Column::Id).order_by_desc(Column::Id);
        let is_older = Column::Id.lt(cursor.unwrap_or(TemplateId(Uuid::max())));
        let search = ids().filter(wanted).filter(is_older).limit(limit + 1);
        let sizes = ids()
            .filter(Column::Id.in_subquery(search.into_query()))
            .expr(of_lineage("CAST(octet_length(own) AS bigint)"));
        let sizes: Vec<(TemplateId, Option<i64>)> = sizes.into_tuple().all(&self.reader).await?;
        let mut room = PAGE_BYTES;
        let last = sizes.iter().position(|(_, bytes)| {
            room -= bytes.unwrap_or(0);
            room <= 0
        });
        let limit = last.map_or(limit, |last| limit.min(last as u64 + 1));
        Ok(Page::from_overfetch(sizes.into_iter().map(|(id, _)| id).collect(), limit, |id| *id))
    }
}
