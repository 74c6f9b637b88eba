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
}

impl Edited {
    /// Not through serde, which would read the whole config again before copying it.
    pub fn to_json(&self) -> String {
        let Self { revision, assets_revision, changed, config } = self;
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

/// Enough to give the first answer again. Stored records have this form.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Outcome {
    Edited { revision: Revision, changed: bool },
    EditedSeveral(Vec<(TemplateId, Revision)>),
}

impl Outcome {
    /// Empty unless the edit was to several.
    pub fn into_templates(self) -> Vec<EditedTemplate> {
        let Self::EditedSeveral(revisions) = self else { return Vec::new() };
        revisions
            .into_iter()
            .map(|(template, revision)| EditedTemplate { template, revision })
            .collect()
    }
}
