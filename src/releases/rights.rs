//! Asks `authorize` about a request, whose templates may be in several collections.

use super::error::{Error, Result};
use crate::accounts::{Action, Refusal, Resource, authorize};
use crate::model::{Caller, CollectionName, Submission, TemplateId};
use crate::store::Transaction;

pub(super) fn approval_of(submission: &Submission) -> Action {
    Action::Approve { author: submission.release.author_id, maker: submission.maker }
}

pub(super) fn on_one(
    caller: &Caller,
    action: Action,
    id: TemplateId,
    collection: &CollectionName,
) -> Result<(), Refusal> {
    authorize(caller, action, Resource::Template(id, Some(collection)))
}

/// The refusal names no template that is hidden from the caller.
pub(super) fn on_all<'a>(
    caller: &Caller,
    action: Action,
    templates: impl IntoIterator<Item = (TemplateId, &'a CollectionName)>,
) -> Result<()> {
    templates.into_iter().try_for_each(|(id, collection)| {
        on_one(caller, action, id, collection).map_err(|refusal| match refusal {
            Refusal::Hidden(_) => Error::PartlyHidden,
            Refusal::OwnRelease => refusal.into(),
            _ => Error::In(id, Box::new(refusal.into())),
        })
    })
}

/// [`on_all`], for templates whose rows are locked.
pub(super) async fn on_locked(
    transaction: &Transaction,
    caller: &Caller,
    action: Action,
    ids: &[TemplateId],
) -> Result<()> {
    let placements = transaction.placements(ids).await?;
    on_all(caller, action, ids.iter().filter_map(|id| Some((*id, &placements.get(id)?.collection))))
}
