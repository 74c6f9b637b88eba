//! Releases that replace, undo or end what they should not.

use super::case::{Case, at, done, refused, time_of};
use crate::checker::checks::Violation::{self, *};
use crate::checker::evidence::Release;
use crate::checker::ledger::{Kind, Mark, Outcome, Publish, Revision};

const LATER: Option<i64> = Some(1000);

/// A template with revisions up to 4.
fn template() -> Case {
    let mut case = Case::new();
    for revision in 2..=4 {
        let mark = case.sent(Kind::Edit, None, at(revision));
        case.append(mark);
    }
    case
}

fn publish(case: &mut Case, revision: Revision, asked: Publish) -> Mark {
    let publish_at = asked.publish_at;
    let mark = case.sent(Kind::Publish(asked), Some(revision), at(revision));
    let (id, created_at) = (format!("{mark:03}"), time_of(mark));
    let publish_at = publish_at.unwrap_or(created_at);
    let release = Release { id, mark, revision, created_at, publish_at, ..Release::default() };
    case.history().releases.push(release);
    mark
}

fn publish_now(case: &mut Case, revision: Revision) -> Mark {
    publish(case, revision, Publish::default())
}

fn schedule(case: &mut Case, revision: Revision) -> Mark {
    publish(case, revision, Publish { publish_at: LATER, ..Publish::default() })
}

/// Ends these releases during the last request. `states` are those of all releases, in the end.
fn found(mut case: Case, ended: &[Mark], states: &str) -> Vec<Violation> {
    let at = time_of(case.ledger.writes.len() as Mark);
    let history = case.history();
    for (release, state) in history.releases.iter_mut().zip(states.split(' ')) {
        (release.state, release.ended_at) =
            (state.into(), ended.contains(&release.mark).then_some(at));
        if state == "live" {
            history.head.live_revision = Some(release.revision);
        }
    }
    case.found()
}

#[test]
fn a_release_must_replace_what_its_author_expected() {
    for (revision, replaces, violations) in [
        (4, None, &[][..]),
        (2, Some(Some(3)), &[]),
        (2, None, &[Overwritten]),
        (4, Some(Some(2)), &[Overwritten]),
        (4, Some(None), &[Overwritten]),
    ] {
        let mut case = template();
        publish_now(&mut case, 3);
        publish(&mut case, revision, Publish { replaces, ..Publish::default() });
        assert_eq!(found(case, &[], "replaced live"), violations, "{revision} for {replaces:?}");
    }
}

#[test]
fn a_repeat_that_publishes_again_and_a_lost_release_are_found() {
    let [mut doubled, mut lost] = [template(), template()];
    publish_now(&mut doubled, 2);
    let again = Release { id: "again".into(), ..doubled.history().releases[0].clone() };
    doubled.history().releases.push(again);
    assert_eq!(found(doubled, &[], "replaced live"), [Doubled]);
    publish_now(&mut lost, 2);
    lost.history().releases.clear();
    assert_eq!(lost.found(), [Lost]);
}

#[test]
fn a_schedule_of_an_older_revision_stays_or_goes_only_as_asked() {
    for (pending, is_cancelled, violations) in [
        (Some("keep"), false, &[][..]),
        (Some("cancel"), true, &[]),
        (None, false, &[LeftToBeUndone]),
        (Some("cancel"), false, &[LeftToBeUndone]),
        (Some("keep"), true, &[EndedUnasked]),
    ] {
        let mut case = template();
        let older = schedule(&mut case, 2);
        publish(&mut case, 3, Publish { pending, ..Publish::default() });
        let found = match is_cancelled {
            true => found(case, &[older], "cancelled live"),
            false => found(case, &[], "live replaced"),
        };
        assert_eq!(found, violations, "{pending:?}");
    }
}

#[test]
fn a_cancellation_must_cancel_and_never_withdraw() {
    let cancel = |release: fn(&mut Case, Revision) -> Mark, outcome: Outcome, states: &str| {
        let mut case = template();
        let mark = release(&mut case, 2);
        case.sent(Kind::Cancel(mark), None, outcome);
        found(case, &Vec::from_iter((states != "live").then_some(mark)), states)
    };
    assert_eq!(cancel(schedule, done(), "cancelled"), []);
    assert_eq!(cancel(publish_now, refused("wrong_state"), "live"), []);
    assert_eq!(cancel(schedule, done(), "live"), [Lost]);
    assert_eq!(cancel(schedule, refused("unavailable"), "cancelled"), [EndedUnasked]);
    assert_eq!(cancel(publish_now, Outcome::Unknown, "withdrawn"), [EndedUnasked]);
}

#[test]
fn a_withdrawal_may_be_refused_only_if_the_release_fell_due_during_its_cancellation() {
    for (due_after, violations) in [(1, &[][..]), (5, &[UnexpectedAnswer])] {
        let mut case = template();
        let publish_at = Some(time_of(6) + due_after);
        let mark = publish(&mut case, 2, Publish { publish_at, ..Publish::default() });
        case.sent(Kind::Withdraw(mark), None, refused("wrong_state"));
        assert_eq!(case.sent(Kind::Cancel(mark), None, done()), 6);
        assert_eq!(found(case, &[mark], "cancelled"), violations, "due after {due_after} ms");
    }
}

#[test]
fn only_withdrawing_the_live_release_ends_the_others() {
    for (target, ended, states, violations) in [
        (5, &[4, 5][..], "withdrawn withdrawn", &[][..]),
        (4, &[4], "withdrawn live", &[]),
        (5, &[5], "live withdrawn", &[Diverged]),
        (4, &[4, 5], "withdrawn withdrawn", &[EndedUnasked]),
        (5, &[], "replaced live", &[Lost]),
    ] {
        let mut case = template();
        assert_eq!([2, 3].map(|revision| publish_now(&mut case, revision)), [4, 5]);
        case.sent(Kind::Withdraw(target), None, done());
        assert_eq!(found(case, ended, states), violations, "withdrawing {target}");
    }
}

#[test]
fn the_wrong_live_release_is_found() {
    let mut case = template();
    publish_now(&mut case, 2);
    publish_now(&mut case, 3);
    assert_eq!(found(case, &[], "live replaced"), [Diverged]);
}
