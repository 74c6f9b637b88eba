//! Says who made the other side of each conflict, by reading history backwards, outside the lock.

use std::collections::HashMap;

use super::plan::ChangeIndex;
use super::{Edit, Error, Result};
use crate::merge::Pointer;
use crate::model::{Conflict, ConflictKind, Revision, TemplateId};
use crate::store::{Order, Store};

/// Any other error than a conflict comes back as it is.
pub async fn attribute(store: &Store, edit: &Edit, mut error: Error) -> Error {
    let (Error::Conflict { revision, conflicts }, Some(base)) =
        (&mut error, edit.merge_base().revision())
    else {
        return error;
    };
    find_authors(store, edit.template, base, *revision, conflicts).await.err().unwrap_or(error)
}

async fn find_authors(
    store: &Store,
    id: TemplateId,
    base: Revision,
    current: Revision,
    conflicts: &mut [Conflict],
) -> Result<()> {
    let (mut newest, mut page_size) = (current, 16);
    while newest > base && conflicts.iter().any(|conflict| conflict.changed_by.is_none()) {
        let entries = store.revisions(id, base + 1..=newest, Order::NewestFirst, page_size).await?;
        let mut changes = ChangeIndex::default();
        entries.iter().try_for_each(|entry| changes.note_entry(entry))?;
        let renamed_in = entries
            .iter()
            .find(|entry| entry.details.renamed.is_some())
            .map(|entry| entry.revision);
        let by_revision: HashMap<_, _> =
            entries.iter().map(|entry| (entry.revision, entry)).collect();
        for conflict in conflicts.iter_mut().filter(|conflict| conflict.changed_by.is_none()) {
            let revision = match conflict.kind {
                ConflictKind::Config => {
                    Some(changes.last_change(&Pointer::from_escaped(&conflict.path)))
                }
                ConflictKind::File => conflict.changed_in,
                ConflictKind::Name => renamed_in,
            };
            if let Some(entry) = revision.and_then(|revision| by_revision.get(&revision)) {
                (conflict.changed_by, conflict.changed_by_id) =
                    (Some(entry.author.clone()), entry.author_id);
                (conflict.changed_in, conflict.changed_at) = (Some(entry.revision), Some(entry.at));
            }
        }
        newest = entries.last().map_or(base, |oldest| oldest.previous());
        page_size = (page_size * 4).min(1024);
    }
    Ok(())
}
