//! What each variant follows and owns, at each of its revisions.

use sea_orm::sea_query::{Expr, LockType};
use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QueryOrder, QuerySelect};

use super::entities::lineage::{ActiveModel, Column, Entity, Model};
use super::entities::{revision, template};
use super::{NewRevision, Result, Store, Transaction};
use crate::model::{
    AuditAction, Lineage, ParentRevision, Revision, RevisionKind, Stamp, TemplateId,
};

/// The parent's revision that a write took its values from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ParentFence {
    pub parent: ParentRevision,
    pub stamp: Stamp,
}

/// A lineage that begins with a revision. `None` detaches the template.
#[derive(Clone, Debug)]
pub struct LineageWrite(Model);

impl LineageWrite {
    pub fn new(template: TemplateId, since: Revision, lineage: Option<&Lineage>) -> Result<Self> {
        let own = lineage.map(|it| serde_json::to_string(&it.own)).transpose()?;
        let (parent, parent_revision) =
            lineage.map(|it| (it.parent.id, it.parent.revision)).unzip();
        Ok(Self(Model { template, since, parent, parent_revision, own }))
    }

    pub fn bytes(&self) -> usize {
        self.0.own.as_ref().map_or(0, String::len)
    }
}

/// `None` unless all three columns have a value.
pub(super) fn lineage_of(
    (parent, revision, own): (Option<TemplateId>, Option<Revision>, Option<String>),
) -> Result<Option<Lineage>> {
    let (Some(id), Some(revision), Some(own)) = (parent, revision, own) else { return Ok(None) };
    Ok(Some(Lineage { parent: ParentRevision { id, revision }, own: serde_json::from_str(&own)? }))
}

/// For a query on `templates`: `value` in the current lineage, which only a variant looks up.
pub(super) fn of_lineage(value: &str) -> Expr {
    Expr::cust(format!(
        "CASE WHEN templates.parent IS NOT NULL THEN
            (SELECT {value} FROM lineages WHERE template = templates.id ORDER BY since DESC LIMIT 1) END"
    ))
}

impl Store {
    /// `None` if the template was no variant at `revision`, or that parent has been purged.
    pub async fn lineage(&self, id: TemplateId, revision: Revision) -> Result<Option<Lineage>> {
        let parent = Expr::cust("(SELECT id FROM templates WHERE id = lineages.parent)");
        let query =
            Entity::find().filter(Column::Template.eq(id)).filter(Column::Since.lte(revision));
        let query = query.select_only().expr(parent).columns([Column::ParentRevision, Column::Own]);
        let row = query.order_by_desc(Column::Since).into_tuple().one(&self.reader).await?;
        row.map_or(Ok(None), lineage_of)
    }
}

impl Transaction {
    /// Whether the parent still has that revision. If so, a purge waits for this transaction, and
    /// then finds the variants' files.
    pub async fn keep_parent(&self, fence: ParentFence) -> Result<bool> {
        let ParentRevision { id, revision } = fence.parent;
        let kept = template::Entity::find_by_id(id).select_only().column(template::Column::Id);
        let kept: Option<TemplateId> = kept.lock(LockType::KeyShare).into_tuple().one(self).await?;
        let stamp = revision::Entity::find_by_id((id, revision)).select_only();
        let stamp = stamp.column(revision::Column::Stamp).into_tuple().one(self).await?;
        Ok(kept.is_some() && stamp == Some(fence.stamp))
    }

    pub async fn write_lineages(&self, writes: Vec<LineageWrite>) -> Result<()> {
        let rows = writes.into_iter().map(|write| write.0).collect();
        Ok(self.insert_all::<ActiveModel>(rows).await?)
    }

    /// One entry, on the parent, for all of `revisions` that an update made.
    pub(super) async fn audit_update(&self, revisions: Vec<&NewRevision>) -> Result<()> {
        let mut updates = revisions.into_iter().filter(|it| it.kind == RevisionKind::ParentUpdate);
        let first = updates.next().and_then(|it| Some((&it.author, it.details.parent?)));
        let Some((author, parent)) = first else { return Ok(()) };
        let detail = format!("{} to revision {}", updates.count() + 1, parent.revision);
        self.audit_template(author, AuditAction::VariantsUpdated, parent.id, Some(detail)).await
    }
}
