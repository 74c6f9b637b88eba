//! Resolves the colours of a config that has not been saved.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Schema;
use crate::memory::{tree_cost, with_trees};
use crate::merge::Json;
use crate::model::Config;
use crate::templates::rules::check_is_object;
use crate::templates::{Limits, Result};
use crate::theme::references::resolve_draft;

#[derive(Serialize, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Preview {
    #[schema(value_type = Config)]
    pub config: Json,
}

impl Preview {
    /// The config need not be valid: a colour that cannot be resolved is left out.
    pub async fn resolve(self, schema: Arc<Schema>, limits: Limits) -> Result<Self> {
        // The tree, and its places or what `dark` gains.
        let cost = 2 * tree_cost(self.config.as_str());
        let resolve = move || {
            let mut config = self.config.parse()?;
            check_is_object(&config)?;
            limits.text_of(&config, 0)?;
            if let Some(layout) = &schema.layout {
                resolve_draft(layout, &mut config);
            }
            Ok(Self { config: Json::of(&config) })
        };
        with_trees(cost, resolve).await?
    }
}
