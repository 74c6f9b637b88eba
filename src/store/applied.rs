//! The folder that each template was last brought up to.

use sea_orm::{
    ColumnTrait, ConnectionTrait, EntityTrait, IntoActiveModel, QueryFilter, QuerySelect,
};

use super::entities::applied_folder::{Column, Entity, Model};
use super::{Result, Store, Transaction};
use crate::model::{Applied, ApplyId, Config, Revision, TemplateId};

#[derive(Debug)]
pub struct NewApplied {
    pub replaces: Option<ApplyId>,
    pub config: Config,
    /// A JSON object of each path's SHA-256.
    pub files: String,
}

impl NewApplied {
    /// For a template that is being made, and has no files yet.
    pub fn first(config: Config) -> Self {
        Self { replaces: None, config, files: "{}".to_owned() }
    }
}

impl Store {
    pub async fn applied(&self, template: TemplateId) -> Result<Applied> {
        let Some(row) = Entity::find_by_id(template).one(&self.reader).await? else {
            return Ok(Applied::nothing());
        };
        Ok(Applied {
            id: Some(row.id),
            revision: Some(row.revision),
            config: serde_json::from_str(&row.config)?,
            files: serde_json::from_str(&row.files)?,
        })
    }

    pub async fn last_apply(&self, template: TemplateId) -> Result<Option<ApplyId>> {
        last_apply(template, &self.reader).await
    }
}

impl Transaction {
    /// Needs the template's row to be locked. Returns false if another apply has come between.
    pub async fn set_applied(
        &self,
        template: TemplateId,
        revision: Revision,
        new: &NewApplied,
    ) -> Result<bool> {
        if last_apply(template, self).await? != new.replaces {
            return Ok(false);
        }
        Entity::delete_many().filter(Column::Template.eq(template)).exec(self).await?;
        let (config, files) = (new.config.as_str().to_owned(), new.files.clone());
        let row = Model { template, id: ApplyId::generate(), revision, config, files };
        Entity::insert(row.into_active_model()).exec_without_returning(self).await?;
        Ok(true)
    }
}

async fn last_apply(template: TemplateId, from: &impl ConnectionTrait) -> Result<Option<ApplyId>> {
    let id = Entity::find_by_id(template).select_only().column(Column::Id);
    Ok(id.into_tuple().one(from).await?)
}
