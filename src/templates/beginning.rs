//! Pure: the history and the summary with which a template begins.

use crate::model::{
    Actor, CollectionName, Extends, Revision, RevisionDetails, RevisionKind, TemplateId,
    TemplateSummary, Timestamp,
};
use crate::store::NewRevision;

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
    (name, slug, collection): (String, Option<String>, CollectionName),
    (schema, is_chat_room): (String, bool),
    (author, at): (Actor, Timestamp),
) -> TemplateSummary {
    TemplateSummary {
        id,
        name,
        slug,
        collection,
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
        in_review: false,
        uploading: false,
    }
}
