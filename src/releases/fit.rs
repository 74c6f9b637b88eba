//! Apps get a release's colours as the schema's current version resolves them. It would hand on as
//! typed what it no longer knows, so an older revision must still be valid by it.

use super::error::{Error, Result};
use crate::memory::{tree_cost, with_trees};
use crate::model::{FieldError, Revision, TemplateId};
use crate::templates::{self, Templates};

pub(super) async fn check(templates: &Templates, id: TemplateId, revision: Revision) -> Result<()> {
    let errors = errors(templates, id, revision).await?;
    if errors.is_empty() { Ok(()) } else { Err(Error::Outgrown { revision, errors }) }
}

async fn errors(
    Templates { history, schemas, .. }: &Templates,
    id: TemplateId,
    revision: Revision,
) -> Result<Vec<FieldError>, templates::Error> {
    let schema = schemas.of_template(id).await?;
    if !schema.is_extension() {
        return Ok(Vec::new());
    }
    let config = history.state(id, revision).await?.config;
    // The tree, and its places.
    let cost = 2 * tree_cost(config.as_str());
    Ok(with_trees(cost, move || config.to_value().map(|config| schema.errors(&config))).await??)
}
