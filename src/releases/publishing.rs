//! Writes the releases of one request, all or none and at one instant, under their templates' locks.

use super::error::{Error, Result};
use super::preparation::Prepared;
use super::request::Item;
use super::rules::{self, Plan};
use super::terms::Terms;
use crate::model::{Actor, BadBase, Denied, Release, ReleaseId};
use crate::store::{NewRelease, Transaction};

/// They are all read under the locks. One template has at most a fifth of this.
const MAX_SCHEDULES: usize = 25_000;

/// Gives the releases in the order of `items`.
pub(super) async fn write(
    transaction: &Transaction,
    (terms, items): (&Terms, &[Item]),
    prepared: Vec<Option<Prepared>>,
    actor: &Actor,
) -> Result<Vec<Release>> {
    let ids = Vec::from_iter(items.iter().map(|item| item.template));
    let heads = transaction.lock_heads(&ids).await?;
    // Once, so that all have one instant and nothing falls due between two statements.
    let now = transaction.now().await?;
    // A bad time is no item's fault.
    terms.start(now)?;
    let timelines = transaction.timelines(&ids, now, Some(MAX_SCHEDULES as u64)).await?;
    let timelines = timelines.ok_or(Error::GroupTooLarge(MAX_SCHEDULES, "schedules waiting"))?;
    // The database may have gone back since they were prepared.
    let wanted = Vec::from_iter(items.iter().map(|item| (item.template, item.revision)));
    let revisions = transaction.existing_revisions(&wanted).await?;

    let (mut new, mut cancelled, mut moved) = (Vec::new(), Vec::new(), Vec::new());
    for ((&item, prepared), timeline) in items.iter().zip(prepared).zip(timelines) {
        let Item { template, revision, .. } = item;
        let decide = || -> Result<_> {
            let current = *heads.get(&template).ok_or(Denied::NoTemplate(template))?;
            let prepared = prepared.filter(|_| revisions.contains(&(template, revision)));
            let prepared = prepared.ok_or(BadBase::Unknown { base: revision, current })?;
            Ok((prepared, rules::publish((terms, item), actor, ReleaseId::generate(), &timeline)?))
        };
        let (Prepared { files, listing }, Plan { release, cancels, moves }) =
            decide().map_err(|error| terms.blame(template, error))?;
        new.push(NewRelease { release, files, listing });
        cancelled.extend(cancels);
        moved.extend(moves);
    }
    transaction.end_each(&cancelled, now, actor).await?;
    transaction.move_ends(moved).await?;
    transaction.add_releases(&new, now, actor).await?;
    Ok(new.into_iter().map(|it| it.release).collect())
}
