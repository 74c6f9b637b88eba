//! Pure: the history and the summary with which a template begins.

use serde_json::Value;

use super::{Limits, Result};
use crate::merge::{self, Own, Patch};
use crate::model::{
    Actor, Config, Extends, Revision, RevisionDetails, RevisionKind, TemplateId, TemplateSummary,
    Timestamp,
};
use crate::store::NewRevision;

/// The config of a new variant, and what is its own in it. Only inside `memory::with_trees`.
pub(super) fn on_top_of(parent: &Config, patch: &Config, limits: Limits) -> Result<(Config, Own)> {
    let (mut config, patch): (Value, Value) = (parent.to_value()?, patch.to_value()?);
    limits.check_shape(&patch)?;
    let changes = Patch::Merge(patch).changes(&config, limits.config);
    let (changes, mut own) = (changes.map_err(|error| limits.failed_patch(error))?, Own::default());
    merge::apply(&mut config, &changes)?;
    own.note(&changes)?;
    Ok((Config::from_value(&config), own))
}

/// A lost template may have had the slug. So once the numbers have jumped, the slug comes in a
/// revision of its own, past all of that one's.
pub(super) fn with_slug_at(revision: Revision, mut first: NewRevision) -> Vec<NewRevision> {
    if revision == first.revision {
        return vec![first];
    }
    let (slug, previous_revision) = (first.details.slug.take(), Some(first.revision));
    let naming = NewRevision {
        revision,
        kind: RevisionKind::Rename,
        details: RevisionDetails { slug, previous_revision, ..RevisionDetails::default() },
        changes: "[]".to_owned(),
        author: first.author.clone(),
        snapshot: first.snapshot.clone(),
        ..first
    };
    vec![first, naming]
}

pub(super) fn first_summary(
    (id, revision): (TemplateId, Revision),
    (name, slug): (String, Option<String>),
    (schema, is_chat_room): (String, bool),
    (author, at): (Actor, Timestamp),
) -> TemplateSummary {
    TemplateSummary {
        id,
        name,
        slug,
        schema,
        extends: Extends::of(is_chat_room),
        parent: None,
        variants: 0,
        revision,
        assets_revision: 1,
        created_at: at,
        updated_at: at,
        updated_by: author.name.to_string(),
        updated_by_id: author.id,
        trashed_at: None,
        trashed_by: None,
        trashed_by_id: None,
        hold: None,
        edition: None,
        live_revision: None,
        ends_at: None,
        scheduled_at: None,
        uploading: false,
    }
}
