//! Previews. One works for as long as it has a row that has not expired.

use sea_orm::sea_query::{Expr, ExprTrait};
use sea_orm::{
    ColumnTrait, EntityTrait, PaginatorTrait, QueryFilter, QueryOrder, QuerySelect, QueryTrait,
    Select,
};

use super::entities::preview::{ActiveModel, Column, Entity, Model};
use super::{Result, Store, Transaction};
use crate::model::{
    Actor, AuditAction, Page, Preview, PreviewId, PreviewKey, TemplateId, Term, Window,
};

impl From<Model> for Preview {
    fn from(row: Model) -> Self {
        let Model { id, secret, template, revision, author, author_id, created_at, expires_at } =
            row;
        Self { id, key: secret, template, revision, author, author_id, created_at, expires_at }
    }
}

pub(super) fn working_previews(now: Expr) -> Select<Entity> {
    Entity::find().filter(Column::ExpiresAt.into_expr().gt(now))
}

impl Store {
    /// What the preview serves, and until when.
    pub async fn previewed(&self, key: PreviewKey) -> Result<Option<(TemplateId, Term)>> {
        let row = Entity::find().filter(Column::Secret.eq(key)).select_only();
        let row = row.columns([Column::Template, Column::Revision, Column::ExpiresAt]);
        let row = row.expr(self.reader.clock()).into_tuple().one(&self.reader).await?;
        Ok(row
            .map(|(template, revision, ends_at, now)| (template, Term { revision, ends_at, now })))
    }

    /// Those that work, newest first.
    pub async fn previews(
        &self,
        template: TemplateId,
        Window { limit, cursor }: Window<PreviewId>,
    ) -> Result<Page<Preview>> {
        let rows = working_previews(self.reader.clock_read_once())
            .filter(Column::Template.eq(template))
            .apply_if(cursor, |rows, before| rows.filter(Column::Id.lt(before)))
            .order_by_desc(Column::Id)
            .limit(limit + 1);
        let previews = rows.all(&self.reader).await?.into_iter().map(Preview::from).collect();
        Ok(Page::from_overfetch(previews, limit, |preview| preview.id))
    }
}

/// For a template whose row is locked.
impl Transaction {
    pub async fn count_previews(&self, template: TemplateId) -> Result<u64> {
        let rows = working_previews(self.clock_read_once()).filter(Column::Template.eq(template));
        Ok(PaginatorTrait::count(rows, self).await?)
    }

    pub async fn add_preview(&self, preview: Preview, actor: &Actor) -> Result<()> {
        let Preview { id, key, template, revision, author, author_id, created_at, expires_at } =
            preview;
        let row = Model {
            id,
            secret: key,
            template,
            revision,
            author,
            author_id,
            created_at,
            expires_at,
        };
        self.audit_preview(actor, AuditAction::PreviewCreated, &row).await?;
        Ok(self.insert_all::<ActiveModel>(vec![row]).await?)
    }

    /// False if there is no such preview.
    pub async fn revoke_preview(
        &self,
        (template, id): (TemplateId, PreviewId),
        actor: &Actor,
    ) -> Result<bool> {
        let row = Entity::find_by_id(id).filter(Column::Template.eq(template));
        let Some(row) = row.one(self).await? else { return Ok(false) };
        Entity::delete_by_id(id).exec(self).await?;
        self.audit_preview(actor, AuditAction::PreviewRevoked, &row).await.map(|()| true)
    }

    pub async fn end_previews(&self, template: TemplateId) -> Result<()> {
        Ok(Entity::delete_many()
            .filter(Column::Template.eq(template))
            .exec(self)
            .await
            .map(drop)?)
    }

    async fn audit_preview(&self, actor: &Actor, action: AuditAction, row: &Model) -> Result<()> {
        let detail = format!("revision {}, until {}", row.revision, row.expires_at);
        self.audit_template(actor, action, row.template, Some(detail)).await
    }
}
