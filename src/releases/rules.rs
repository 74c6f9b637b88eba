//! Whether a release may be made, cancelled or withdrawn. It is pure.
//!
//! Apps go back to an older revision only if somebody has said so: with `replaces` when the older
//! one is released, or with `pending` when a newer one is put before its schedule.

use uuid::Uuid;

use super::ends::{self, Moved};
use super::error::{Error, Result};
use super::request::Item;
use super::terms::Terms;
use crate::model::{Actor, Pending, Release, ReleaseId, ReleaseState, Timeline};

/// Every release reads its template's schedules.
const MAX_SCHEDULED: usize = 5000;
pub(super) const MAX_LISTED: usize = 100;

#[derive(Debug)]
pub(super) struct Plan {
    pub release: Release,
    pub cancels: Vec<Release>,
    pub moves: Moved,
}

/// `id` is a new one, which an approval does not use.
pub(super) fn publish(
    (terms, Item { revision, replaces, submitted_as, .. }): (&Terms, Item),
    author: &Actor,
    id: ReleaseId,
    timeline: &Timeline,
) -> Result<Plan> {
    let Timeline { template, now, ref scheduled, .. } = *timeline;
    let (note, publish_at, pending) = (terms.note()?, terms.start(now)?, terms.pending);
    let state = if publish_at > now { ReleaseState::Scheduled } else { ReleaseState::Live };
    if state == ReleaseState::Scheduled && scheduled.len() >= MAX_SCHEDULED {
        return Err(Error::TooManyScheduled(MAX_SCHEDULED));
    }

    let (replaced, after) = timeline.around(publish_at);
    let live = replaced.map(|replaced| replaced.revision);
    // An approved release keeps its id, and so would lose this tie and never be live.
    if let Some((own, rival)) = submitted_as.zip(replaced)
        && rival.publish_at == publish_at
        && rival.id > own
    {
        return Err(Error::Overtaken(Box::new(rival.clone())));
    }
    let undoing = after.iter().filter(|later| later.revision < revision);
    let scheduled: Vec<Release> =
        undoing.filter(|_| pending.is_none()).take(MAX_LISTED).cloned().collect();
    if replaces.map_or(live > Some(revision), |expected| expected != live) {
        let approving = submitted_as.map(|_| template);
        return Err(Error::Replaces { live, scheduled, approving });
    }
    if !scheduled.is_empty() {
        return Err(Error::WouldBeUndone { live, scheduled });
    }

    let kept_end = ends::kept(replaced.and_then(|replaced| replaced.ends_at), publish_at);
    // One that takes another's very place stands in for it, also once that is cancelled.
    let stands_in = replaced.is_some_and(|it| it.publish_at == publish_at && !it.follows_end);
    let release = Release {
        id: submitted_as.unwrap_or(replaced.map_or(id, |replaced| sorted_after(replaced.id, id))),
        template,
        revision,
        state,
        publish_at,
        ends_at: terms.ends_at.unwrap_or(kept_end),
        follows_end: terms.ends_at.is_none() && !stands_in,
        group: terms.group,
        author: author.name.to_string(),
        author_id: author.id,
        note,
        created_at: now,
        ended_at: None,
        review: None,
    };
    let is_cancelled =
        |later: &&Release| later.revision < revision && pending == Some(Pending::Cancel);
    let (cancels, standing): (Vec<_>, Vec<_>) = after.iter().partition(is_cancelled);
    let moves = ends::moved([&release].into_iter().chain(standing));
    Ok(Plan { release, cancels: cancels.into_iter().cloned().collect(), moves })
}

/// Ids break a tie in time, but start with a node's clock. If the node that made `earlier` was
/// ahead, `id` is moved to the millisecond after it.
fn sorted_after(earlier: ReleaseId, id: ReleaseId) -> ReleaseId {
    const MILLISECOND: u128 = 1 << 80;
    let next = (earlier.0.as_u128() / MILLISECOND + 1) * MILLISECOND;
    if id > earlier { id } else { ReleaseId(Uuid::from_u128(next + id.0.as_u128() % MILLISECOND)) }
}

#[derive(Debug, PartialEq)]
pub(super) enum Ends {
    /// It has ended already.
    Nothing,
    ThisOne,
    /// So that no older or scheduled release takes the live one's place unasked.
    All,
}

pub(super) fn cancel(state: ReleaseState) -> Result<Ends> {
    match state {
        ReleaseState::Scheduled | ReleaseState::InReview => Ok(Ends::ThisOne),
        ReleaseState::Cancelled | ReleaseState::Rejected | ReleaseState::Expired => {
            Ok(Ends::Nothing)
        }
        ReleaseState::Live | ReleaseState::Replaced | ReleaseState::Withdrawn => {
            Err(Error::HasGoneLive)
        }
    }
}

/// With `if_live`, the caller means to take the theme offline, which ending a release that is no
/// longer the live one would not do.
pub(super) fn withdraw(state: ReleaseState, timeline: &Timeline, if_live: bool) -> Result<Ends> {
    match state {
        ReleaseState::Live => Ok(Ends::All),
        ReleaseState::Replaced if if_live => Err(Error::NoLongerLive),
        ReleaseState::Replaced => Ok(Ends::ThisOne),
        ReleaseState::Withdrawn if if_live && timeline.live.is_some() => Err(Error::NoLongerLive),
        ReleaseState::Withdrawn => Ok(Ends::Nothing),
        ReleaseState::Scheduled
        | ReleaseState::Cancelled
        | ReleaseState::InReview
        | ReleaseState::Rejected
        | ReleaseState::Expired => Err(Error::NotYetLive),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::model::{Revision, TemplateId, Timestamp};

    const NOW: Timestamp = Timestamp(1_900_000_000_000);

    fn minute(minute: i64) -> Timestamp {
        Timestamp(NOW.0 + minute * 60_000)
    }

    fn plan(timeline: &Timeline, request: Value) -> Result<Plan> {
        let (terms, item) =
            Terms::of_one(timeline.template, serde_json::from_value(request).unwrap());
        publish((&terms, item), &Actor::named("ops-a"), ReleaseId::generate(), timeline)
    }

    /// Each revision at its minute. The one at minute 0 is live.
    fn timeline(releases: &[(Revision, i64)]) -> Timeline {
        let empty =
            Timeline { template: TemplateId::generate(), now: NOW, live: None, scheduled: vec![] };
        let release = |&(revision, at): &(Revision, i64)| {
            plan(&empty, json!({"revision": revision, "publish_at": minute(at)})).unwrap().release
        };
        let (scheduled, mut live): (Vec<_>, Vec<_>) =
            releases.iter().map(release).partition(|release| release.publish_at > NOW);
        Timeline { live: live.pop(), scheduled, ..empty }
    }

    fn verdict(releases: &[(Revision, i64)], request: Value) -> String {
        let revisions = |some: Vec<Release>| Vec::from_iter(some.iter().map(|one| one.revision));
        match plan(&timeline(releases), request) {
            Ok(Plan { cancels, .. }) => format!("cancels {:?}", revisions(cancels)),
            Err(Error::Replaces { live, scheduled, .. }) => {
                format!("replaces {live:?}, undone by {:?}", revisions(scheduled))
            }
            Err(Error::WouldBeUndone { scheduled, .. }) => {
                format!("undone by {:?}", revisions(scheduled))
            }
            Err(other) => other.to_string(),
        }
    }

    #[test]
    fn replaces_is_what_is_live_just_before() {
        let (fine, is_3, is_5) =
            ("cancels []", "replaces Some(3), undone by []", "replaces Some(5), undone by []");
        for (request, expected) in [
            (json!({"revision": 4}), fine),
            (json!({"revision": 3}), fine),
            (json!({"revision": 2}), is_3),
            (json!({"revision": 2, "replaces": 3}), fine),
            (json!({"revision": 4, "replaces": 2}), is_3),
            (json!({"revision": 4, "replaces": null}), is_3),
            (json!({"revision": 4, "publish_at": minute(9)}), fine),
            (json!({"revision": 4, "publish_at": minute(11)}), is_5),
            (json!({"revision": 4, "publish_at": minute(11), "replaces": 3}), is_5),
            (json!({"revision": 4, "publish_at": minute(11), "replaces": 5}), fine),
            (json!({"revision": 4, "publish_at": minute(10)}), is_5),
            (json!({"revision": 6, "publish_at": minute(10), "replaces": 3}), is_5),
        ] {
            assert_eq!(verdict(&[(3, 0), (5, 10)], request.clone()), expected, "{request}");
        }
        assert_eq!(verdict(&[], json!({"revision": 1, "replaces": null})), fine);
        assert_eq!(
            verdict(&[], json!({"revision": 1, "replaces": 1})),
            "replaces None, undone by []"
        );
    }

    #[test]
    fn only_later_schedules_of_older_revisions_undo_a_release() {
        for (request, expected) in [
            (json!({"revision": 4}), "undone by [2, 3]"),
            (json!({"revision": 3}), "undone by [2]"),
            (json!({"revision": 4, "replaces": null}), "replaces Some(1), undone by [2, 3]"),
            (json!({"revision": 4, "pending": "keep"}), "cancels []"),
            (json!({"revision": 4, "pending": "cancel"}), "cancels [2, 3]"),
            (json!({"revision": 4, "pending": "cancel", "publish_at": minute(15)}), "cancels [3]"),
        ] {
            let releases = [(1, 0), (2, 10), (5, 20), (3, 30)];
            assert_eq!(verdict(&releases, request.clone()), expected, "{request}");
        }
    }

    #[test]
    fn ten_minutes_ago_is_now_and_earlier_is_a_mistake() {
        let at = |at| plan(&timeline(&[]), json!({"revision": 1, "publish_at": at}));
        let release = at(minute(-10)).unwrap().release;
        assert_eq!((release.state, release.publish_at), (ReleaseState::Live, NOW));
        assert!(matches!(at(Timestamp(minute(-10).0 - 1)), Err(Error::PastDate(_))));
    }

    #[test]
    fn an_end_follows_the_start_and_is_kept_unless_it_is_given() {
        let mut timeline = timeline(&[(1, 0)]);
        timeline.live.as_mut().unwrap().ends_at = Some(minute(60));
        let end = |mut request: Value| {
            request["revision"] = json!(2);
            plan(&timeline, request).map(|plan| plan.release.ends_at)
        };
        for (request, expected) in [
            (json!({}), Some(minute(60))),
            (json!({"publish_at": minute(59)}), Some(minute(60))),
            (json!({"publish_at": minute(60)}), None),
            (json!({"ends_at": null}), None),
            (json!({"ends_at": minute(5)}), Some(minute(5))),
        ] {
            assert_eq!(end(request.clone()).unwrap(), expected, "{request}");
        }
        let past = end(json!({"publish_at": minute(-5), "ends_at": NOW}));
        assert!(matches!(past, Err(Error::PastEnd(_))));
        let at_the_start = end(json!({"publish_at": minute(5), "ends_at": minute(5)}));
        assert!(matches!(at_the_start, Err(Error::EndsFirst { .. })));
    }

    #[test]
    fn a_release_wins_a_tie_with_one_from_a_node_whose_clock_is_ahead() {
        let mut timeline = timeline(&[(1, 0)]);
        let ahead = "f0000000-0000-7000-8000-000000000000".parse().unwrap();
        timeline.live.as_mut().unwrap().id = ahead;
        assert!(plan(&timeline, json!({"revision": 2})).unwrap().release.id > ahead);
    }

    #[test]
    fn a_full_calendar_still_takes_a_fix() {
        let full = timeline(&[(2, 10); MAX_SCHEDULED]);
        let later = plan(&full, json!({"revision": 3, "publish_at": minute(20)}));
        assert!(matches!(later, Err(Error::TooManyScheduled(_))));
        let refusal = plan(&full, json!({"revision": 3}));
        assert!(
            matches!(refusal, Err(Error::WouldBeUndone { scheduled, .. }) if scheduled.len() == MAX_LISTED)
        );
        let fix = plan(&full, json!({"revision": 3, "pending": "cancel"})).unwrap();
        assert_eq!(fix.cancels.len(), MAX_SCHEDULED);
    }
}
