//! A release that names no end has that of the one which it replaces, so that a fix does not make
//! a campaign endless. Until it goes live, what it replaces can change, and its end with it.

use super::error::Result;
use crate::model::{Release, ReleaseId, TemplateId, Timeline, Timestamp};
use crate::store::Transaction;

/// Each may have thousands of schedules.
const TEMPLATES_AT_ONCE: usize = 5;

pub(super) type Moved = Vec<(ReleaseId, Option<Timestamp>)>;

/// What a release that begins at `start` keeps of the end before it.
pub(super) fn kept(end: Option<Timestamp>, start: Timestamp) -> Option<Timestamp> {
    end.filter(|end| *end > start)
}

/// The ends that must change if these releases go live in this order. The first keeps its own.
pub(super) fn moved<'a>(releases: impl IntoIterator<Item = &'a Release>) -> Moved {
    let (mut releases, mut moved) = (releases.into_iter(), Vec::new());
    let mut end = releases.next().and_then(|first| first.ends_at);
    for release in releases {
        end = if release.follows_end { kept(end, release.publish_at) } else { release.ends_at };
        if end != release.ends_at {
            moved.push((release.id, end));
        }
    }
    moved
}

/// For locked templates that have just lost a schedule.
pub(super) async fn close_gaps(
    transaction: &Transaction,
    ids: &[TemplateId],
    now: Timestamp,
) -> Result<()> {
    let mut all = Vec::new();
    for some in transaction.with_following_ends(ids, now).await?.chunks(TEMPLATES_AT_ONCE) {
        let timelines = transaction.timelines(some, now, None).await?;
        for Timeline { live, scheduled, .. } in timelines.unwrap_or_default() {
            all.extend(moved(live.iter().chain(&scheduled)));
        }
    }
    Ok(transaction.move_ends(all).await?)
}
