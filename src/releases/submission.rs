//! Decides whether a request is published or waits for review. Either way it meets the same rules
//! first, and its collections are read under its templates' locks, so no move comes between.

use super::error::{Error, Result};
use super::preparation::Prepared;
use super::request::Item;
use super::rules::Plan;
use super::terms::Terms;
use super::{publishing, rights};
use crate::accounts::Action;
use crate::model::{Caller, Release, ReleaseState, Submission};
use crate::store::Transaction;

/// For one template.
const MAX_WAITING: u32 = 100;

/// Gives the releases in the order of `items`.
pub(super) async fn write(
    transaction: &Transaction,
    asked @ (terms, items): (&Terms, &[Item]),
    prepared: Vec<Option<Prepared>>,
    caller: &Caller,
) -> Result<Vec<Release>> {
    let ids = Vec::from_iter(items.iter().map(|item| item.template));
    let heads = transaction.lock_heads(&ids).await?;
    let placements = transaction.placements(&ids).await?;
    let (now, author) = (transaction.now().await?, caller.actor());
    let mut guarded = Vec::new();
    for &Item { template, revision, .. } in items {
        let Some(placement) = placements.get(&template) else { continue };
        rights::on_one(caller, Action::Publish, template, &placement.collection)
            .map_err(|refusal| terms.blame(template, refusal.into()))?;
        guarded.extend(placement.require_review.then_some((template, revision)));
    }
    let plans = publishing::decide(transaction, (&heads, now), asked, prepared, &author).await?;
    if transaction.are_all_cleared(&guarded, now).await? {
        return publishing::write(transaction, plans, now, &author).await;
    }

    if let Some(full) = transaction.with_many_waiting(&ids, MAX_WAITING, now).await? {
        return Err(terms.blame(full, Error::TooManyWaiting(MAX_WAITING)));
    }
    let submission = |((Plan { release, .. }, _), item): (_, &Item)| Submission {
        release: Release { state: ReleaseState::InReview, ..release },
        maker: caller.maker,
        names_end: terms.ends_at.is_some(),
        replaces: item.replaces,
        pending: terms.pending,
    };
    let new = Vec::from_iter(plans.into_iter().zip(items).map(submission));
    transaction.add_submissions(&new, now, &author).await?;
    Ok(new.into_iter().map(|it| it.release).collect())
}
