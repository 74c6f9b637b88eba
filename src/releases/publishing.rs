//! Writes the releases of one request, all or none and at one instant, under their templates' locks.
//! A request and an approval both come this way.

use std::collections::HashMap;

use super::error::{Error, Result};
use super::preparation::Prepared;
use super::request::Item;
use super::rules::{self, Plan};
use super::terms::Terms;
use crate::model::{Actor, BadBase, Denied, Release, ReleaseId, Revision, TemplateId, Timestamp};
use crate::store::{NewRelease, Transaction};

/// They are all read under the locks. One template has at most a fifth of this.
pub(super) const MAX_SCHEDULES: usize = 25_000;
pub(super) const TOO_MANY_SCHEDULES: Error =
    Error::GroupTooLarge(MAX_SCHEDULES, "schedules waiting");

/// The latest revision of each locked template, and the time. That is read once and after the locks,
/// so that all have one instant and nothing falls due between two statements.
pub(super) type Locked<'a> = (&'a HashMap<TemplateId, Revision>, Timestamp);

/// Writes nothing. Gives a plan for each of `items`, in their order.
pub(super) async fn decide(
    transaction: &Transaction,
    (heads, now): Locked<'_>,
    (terms, items): (&Terms, &[Item]),
    prepared: Vec<Option<Prepared>>,
    author: &Actor,
) -> Result<Vec<(Plan, Prepared)>> {
    // A bad time is no item's fault.
    terms.start(now)?;
    let ids = Vec::from_iter(items.iter().map(|item| item.template));
    let timelines = transaction.timelines(&ids, now, Some(MAX_SCHEDULES as u64)).await?;
    let timelines = timelines.ok_or(TOO_MANY_SCHEDULES)?;
    // The database may have gone back since they were prepared.
    let wanted = Vec::from_iter(items.iter().map(|item| (item.template, item.revision)));
    let revisions = transaction.existing_revisions(&wanted).await?;

    let mut plans = Vec::new();
    for ((&item, prepared), timeline) in items.iter().zip(prepared).zip(timelines) {
        let Item { template, revision, .. } = item;
        let decide = || -> Result<_> {
            let current = *heads.get(&template).ok_or(Denied::NoTemplate(template))?;
            let prepared = prepared.filter(|_| revisions.contains(&(template, revision)));
            let prepared = prepared.ok_or(BadBase::Unknown { base: revision, current })?;
            Ok((rules::publish((terms, item), author, ReleaseId::generate(), &timeline)?, prepared))
        };
        plans.push(decide().map_err(|error| terms.blame(template, error))?);
    }
    Ok(plans)
}

pub(super) async fn write(
    transaction: &Transaction,
    plans: Vec<(Plan, Prepared)>,
    now: Timestamp,
    actor: &Actor,
) -> Result<Vec<Release>> {
    let (mut new, mut cancelled, mut moved) = (Vec::new(), Vec::new(), Vec::new());
    for (Plan { release, cancels, moves }, Prepared { files, listing }) in plans {
        new.push(NewRelease { release, files, listing });
        cancelled.extend(cancels);
        moved.extend(moves);
    }
    transaction.end_each(&cancelled, now, actor).await?;
    transaction.move_ends(moved).await?;
    transaction.add_releases(&new, now, actor).await?;
    Ok(new.into_iter().map(|it| it.release).collect())
}
