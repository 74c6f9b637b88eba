//! Says who made the other side of each conflict, outside the lock.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::plan::ChangeIndex;
use super::{Edit, Error, Result};
use crate::merge::{Pointer, sketch};
use crate::model::{Conflict, ConflictKind, Revision, TemplateId};
use crate::store::{Search, Store};
use crate::templates::telltales;

/// Each path that is searched for is one more pass over the stored text.
const BYTES_SEARCHED_FOR: usize = 256;

/// Any other error than a conflict comes back as it is.
pub async fn attribute(store: &Store, edit: &Edit, mut error: Error) -> Error {
    let (Error::Conflict { revision, conflicts }, Some(base)) =
        (&mut error, edit.merge_base().revision())
    else {
        return error;
    };
    find_authors(store, edit.template, base + 1..=*revision, conflicts).await.err().unwrap_or(error)
}

async fn find_authors(
    store: &Store,
    id: TemplateId,
    since_base: RangeInclusive<Revision>,
    conflicts: &mut [Conflict],
) -> Result<()> {
    find_revisions(store, id, since_base, conflicts).await?;
    let unsigned = conflicts.iter().filter(|it| it.changed_by.is_none());
    let revisions = BTreeSet::from_iter(unsigned.filter_map(|it| it.changed_in));
    let signatures = store.signatures(id, &Vec::from_iter(revisions)).await?;
    for conflict in conflicts {
        if let Some(signed) = conflict.changed_in.and_then(|it| signatures.get(&it)) {
            conflict.sign(&signed.author, signed.author_id, signed.at);
        }
    }
    Ok(())
}

/// Searches history backwards for those that the planner did not know.
async fn find_revisions(
    store: &Store,
    id: TemplateId,
    mut unread: RangeInclusive<Revision>,
    conflicts: &mut [Conflict],
) -> Result<()> {
    let is_open = |it: &Conflict| it.changed_in.is_none() && it.kind != ConflictKind::File;
    let (mut stretch, mut limit) = (256, 1);
    while !unread.is_empty() && conflicts.iter().any(is_open) {
        let open = |kind| conflicts.iter().filter(move |it| is_open(it) && it.kind == kind);
        let fields = Vec::from_iter(open(ConflictKind::Config).map(|it| it.path.as_str()));
        let texts = sketch(&fields, BYTES_SEARCHED_FOR).into_iter().flat_map(telltales);
        let texts = Vec::from_iter(BTreeSet::from_iter(texts));
        let renames = open(ConflictKind::Name).next().is_some();
        let search = Search { author: None, texts, renames, stretch };
        let (entries, oldest) = store.search_revisions(id, unread.clone(), search, limit).await?;

        let mut changes = ChangeIndex::default();
        for entry in &entries {
            entry.parse_changes()?.iter().for_each(|it| changes.note(&it.path, entry.revision));
        }
        let rename = entries.iter().find(|entry| entry.details.renamed.is_some());
        for conflict in conflicts.iter_mut().filter(|it| is_open(it)) {
            conflict.changed_in = match conflict.kind {
                ConflictKind::Name => rename.map(|entry| entry.revision),
                _ => Some(changes.last_change(&Pointer::from_escaped(&conflict.path)))
                    .filter(|revision| unread.contains(revision)),
            };
        }
        unread = *unread.start()..=oldest - 1;
        (stretch, limit) = ((stretch * 8).min(Search::LONGEST_STRETCH), (limit * 4).min(1024));
    }
    Ok(())
}
