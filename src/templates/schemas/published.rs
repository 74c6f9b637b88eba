//! Keeps a new version of a schema from spoiling what is published. Apps get a release's colours as
//! the current version resolves them, and a release may be older than its template's config.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use serde_json::Value;

use super::Schema;
use crate::memory::{tree_cost, with_trees};
use crate::merge::Pointer;
use crate::model::{FieldError, ReleaseState, Revision, TemplateId, Window};
use crate::store::Store;
use crate::templates::rules::MAX_FIELD_ERRORS;
use crate::templates::{Error, History, Result};
use crate::theme::color::Color;
use crate::theme::{fields, references};

const PAGE: u64 = 1000;

/// Looks at the template's live and scheduled releases.
pub(super) async fn check_releases(
    (store, history): (&Store, &History),
    template: TemplateId,
    versions: [&Arc<Schema>; 2],
) -> Result<()> {
    for revision in published_revisions(store, template).await? {
        let config = history.state(template, revision).await?.config;
        let ([old, new], cost) = (versions.map(Arc::clone), 2 * tree_cost(config.as_str()));
        let check = move || config.to_value().map(|config| spoiled(&config, &old, &new));
        let errors = with_trees(cost, check).await??;
        if !errors.is_empty() {
            return Err(Error::SchemaSpoils { template, revision, errors });
        }
    }
    Ok(())
}

async fn published_revisions(store: &Store, template: TemplateId) -> Result<BTreeSet<Revision>> {
    let mut revisions = BTreeSet::new();
    // In this order, a schedule that falls due meanwhile is not missed.
    for state in [ReleaseState::Scheduled, ReleaseState::Live] {
        let mut cursor = None;
        while let page @ [.., last] =
            &store.releases(template, Some(state), Window { limit: PAGE, cursor }).await?.items[..]
        {
            revisions.extend(page.iter().map(|release| release.revision));
            cursor = Some(last.id);
        }
    }
    Ok(revisions)
}

fn spoiled(config: &Value, old: &Schema, new: &Schema) -> Vec<FieldError> {
    let Some(layout) = &new.layout else { return Vec::new() };
    let kept: HashSet<Pointer> = fields::colors(layout, config).into_iter().collect();
    let is_hex = |field: &Pointer| {
        config.pointer(field.as_str()).and_then(Value::as_str).is_some_and(Color::is_app_hex)
    };
    let colors = old.layout.iter().flat_map(|layout| fields::colors(layout, config));
    let lost = colors.filter(|field| !kept.contains(field) && !is_hex(field)).map(|field| {
        FieldError::new(field, "would no longer be a colour, so apps would get it as it was typed")
    });
    lost.chain(references::errors(layout, config)).take(MAX_FIELD_ERRORS).collect()
}
