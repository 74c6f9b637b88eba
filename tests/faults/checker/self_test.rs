//! The checker can fail: it is fed histories with each kind of damage.

use serde_json::json;

use super::check::{Violation, check, first_config};
use super::ledger::{Change, Entry, History, Hold, Job, Kind, Ledger, Mark, Outcome, Write};

/// A history in which each of `marks` was added to `recent`.
fn history(marks: &[Mark]) -> History {
    let (mut recent, mut entries) = (vec![0; 4], Vec::new());
    for (revision, mark) in (2..).zip(marks) {
        let after = [&recent[1..], &[*mark]].concat();
        let before = Some(std::mem::replace(&mut recent, after.clone()));
        let changes = vec![Change { path: "/recent".into(), before, after }];
        entries.push(Entry { revision, changes, ..Entry::default() });
    }
    let mut config = first_config();
    config["recent"] = json!(recent);
    History { entries, revision: marks.len() as u64 + 1, config, jobs: Vec::new() }
}

/// Writes with the marks 1, 2, 3 and so on.
fn ledger(outcomes: &[Outcome]) -> Ledger {
    let write = |(mark, outcome)| Write { mark, kind: Kind::Edit, templates: vec![0], outcome };
    Ledger { writes: (1..).zip(outcomes.to_vec()).map(write).collect(), ..Ledger::default() }
}

fn at(revision: u64) -> Outcome {
    Outcome::Answered(vec![revision])
}

fn found(ledger: &Ledger, histories: &[History]) -> Vec<Violation> {
    check(ledger, histories).into_iter().map(|(violation, _)| violation).collect()
}

#[test]
fn an_unknown_write_may_land_or_not() {
    let ledger = ledger(&[at(2), Outcome::Refused, Outcome::Unknown, Outcome::Unknown, at(4)]);
    assert_eq!(found(&ledger, &[history(&[1, 3, 5])]), []);
}

#[test]
fn a_lost_and_a_doubled_write_are_found() {
    let ledger = ledger(&[at(2), at(3), at(4), Outcome::Unknown]);
    assert_eq!(
        found(&ledger, &[history(&[1, 3, 3, 4, 4])]),
        [Violation::Lost, Violation::Doubled, Violation::Doubled]
    );
}

#[test]
fn writes_that_should_not_be_there_are_found() {
    assert_eq!(
        found(&ledger(&[Outcome::Refused]), &[history(&[1, 9])]),
        [Violation::RefusedButWritten, Violation::Unexplained]
    );
}

#[test]
fn half_of_an_edit_to_two_templates_is_found() {
    let mut ledger = ledger(&[Outcome::Unknown]);
    ledger.writes[0].templates = vec![0, 1];
    assert_eq!(found(&ledger, &[history(&[1]), history(&[])]), [Violation::Torn]);
}

#[test]
fn a_missing_revision_and_a_stray_config_are_found() {
    let (ledger, mut gapped, mut stray) =
        (ledger(&[Outcome::Unknown, at(3)]), history(&[1, 2]), history(&[1, 2]));
    gapped.entries.remove(0);
    assert_eq!(found(&ledger, &[gapped]), [Violation::Gap, Violation::Overwritten]);
    stray.config = first_config();
    assert_eq!(found(&ledger, &[stray]), [Violation::Diverged]);
}

#[test]
fn two_increments_from_one_value_are_found() {
    let mut history = history(&[1, 2]);
    let steps = [(vec![0, 0], vec![1, 1]), (vec![1, 1], vec![1, 2])];
    for (entry, (before, after)) in history.entries.iter_mut().zip(steps) {
        entry.changes = vec![Change { path: "/counter".into(), before: Some(before), after }];
    }
    history.config = json!({"recent": [0, 0, 0, 0], "counter": [1, 2]});
    assert_eq!(found(&ledger(&[at(2), at(3)]), &[history]), [Violation::Overwritten]);
}

#[test]
fn a_stranger_in_a_hold_is_found() {
    let mut ledger = ledger(&[at(2), at(3), at(4), at(5)]);
    ledger.holds.push(Hold { template: 0, from: 2, marks: vec![3] });
    assert_eq!(found(&ledger, &[history(&[1, 2, 3, 4])]), [Violation::WrittenDuringHold]);
}

#[test]
fn a_job_with_two_revisions_and_a_broken_file_is_found() {
    let mut history = history(&[]);
    let upload = |revision, uploaded| Entry {
        revision,
        job: Some("job".into()),
        uploaded,
        ..Entry::default()
    };
    (history.entries, history.revision) = (vec![upload(2, Some(1)), upload(3, None)], 3);
    history.jobs = vec![Job {
        id: "job".into(),
        state: "succeeded".into(),
        revision: Some(2),
        ..Job::default()
    }];
    assert_eq!(
        found(&ledger(&[at(2)]), &[history]),
        [Violation::BrokenFile, Violation::JobMismatch]
    );
}
