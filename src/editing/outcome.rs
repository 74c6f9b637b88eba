//! What a writer gets back, and what is kept of it under an idempotency key.

use serde::{Deserialize, Serialize};
use serde_json::Value;
use utoipa::ToSchema;

use crate::merge::Pointer;
use crate::model::{Config, Revision, TemplateId};

#[derive(Clone, Debug, ToSchema)]
pub struct Edited {
    /// The new revision, or the current one if the edit changed nothing.
    #[schema(value_type = i64)]
    pub revision: Revision,
    /// The last revision that changed the files.
    #[schema(value_type = i64)]
    pub assets_revision: Revision,
    /// JSON Pointers to what this edit changed in the config.
    #[schema(value_type = Vec<String>)]
    pub changed: Vec<Pointer>,
    /// The merged config at `revision`.
    pub config: Config,
    /// Of an update from the parent, which has an answer of its own.
    #[schema(ignore)]
    pub update: Option<Box<UpdatedVariant>>,
}

impl Edited {
    /// Not through serde, which would read the whole config again before copying it.
    pub fn to_json(&self) -> String {
        let Self { revision, assets_revision, changed, config, .. } = self;
        let changed: Value = changed.iter().map(Pointer::as_str).collect();
        let start = format!(
            r#"{{"revision":{revision},"assets_revision":{assets_revision},"changed":{changed},"config":"#
        );
        [&start, config.as_str(), "}"].concat()
    }
}

#[derive(Serialize, ToSchema)]
pub struct EditedTemplate {
    pub template: TemplateId,
    #[schema(value_type = i64)]
    pub revision: Revision,
}

/// Paths are JSON Pointers to fields or sections, and the paths of files.
#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct UpdatedVariant {
    pub template: TemplateId,
    pub name: String,
    /// The variant's, after the update. In a dry run, its current one.
    #[schema(value_type = i64)]
    pub revision: Revision,
    /// What the update alters in it.
    pub changed: Vec<String>,
    /// What the parent has changed, but is the variant's own.
    pub kept: Vec<String>,
}

/// Enough to give the first answer again. Stored records have this form.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Edited { revision: Revision, changed: bool },
    EditedSeveral(Vec<(TemplateId, Revision)>),
    UpdatedVariants(Vec<UpdatedVariant>),
}

impl Outcome {
    /// Empty unless it was an update of variants.
    pub fn into_variants(self) -> Vec<UpdatedVariant> {
        if let Self::UpdatedVariants(variants) = self { variants } else { Vec::new() }
    }

    /// Empty unless the edit was to several.
    pub fn into_templates(self) -> Vec<EditedTemplate> {
        let Self::EditedSeveral(revisions) = self else { return Vec::new() };
        revisions
            .into_iter()
            .map(|(template, revision)| EditedTemplate { template, revision })
            .collect()
    }
}
