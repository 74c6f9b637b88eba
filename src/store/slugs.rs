//! Which template has a slug, and from which number on nothing else can have had it.

use sea_orm::{ColumnTrait, EntityTrait, QueryFilter, QuerySelect, Set};

use super::entities::template::{ActiveModel, Column, Entity};
use super::error::is_duplicate;
use super::holds::update;
use super::{Result, Store, Transaction};
use crate::model::{Revision, Slug, TemplateId};

#[derive(Clone, Copy)]
pub struct SlugOwner {
    pub id: TemplateId,
    /// Below this, a number may be that of a lost template which had the slug.
    pub floor: Revision,
}

impl Store {
    /// Of a template in the trash too.
    pub async fn template_with_slug(&self, slug: &Slug) -> Result<Option<SlugOwner>> {
        let query = Entity::find().select_only().columns([Column::Id, Column::SlugFloor]);
        let row = query.filter(Column::Slug.eq(slug.as_str())).into_tuple().one(&self.reader);
        Ok(row.await?.map(|(id, floor)| SlugOwner { id, floor }))
    }

    /// Has a template with no slug number its next revision at the floor or above, even if it
    /// was made after the floor last rose.
    pub async fn subject_to_floor(&self, id: TemplateId) -> Result<()> {
        let subject = ActiveModel { first_floor: Set(0), ..Default::default() };
        let change =
            update(id, subject).filter(Column::Slug.is_null()).filter(Column::FirstFloor.ne(0));
        let transaction = self.begin().await?;
        change.exec(&transaction).await?;
        transaction.commit().await
    }
}

impl Transaction {
    /// Returns false if another template has it. The transaction must then be dropped.
    pub async fn set_slug(&self, id: TemplateId, slug: &str, floor: Revision) -> Result<bool> {
        let (slug, slug_floor) = (Set(Some(slug.to_owned())), Set(floor));
        match update(id, ActiveModel { slug, slug_floor, ..Default::default() }).exec(self).await {
            Err(error) if is_duplicate(&error) => Ok(false),
            updated => Ok(updated.map(|_| true)?),
        }
    }
}
