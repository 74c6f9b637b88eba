//! Damage to files. In these cases `a=1` is a path with a hash, and `a=` one that is to go.

use super::case::{Case, at, refused, span_of};
use crate::checker::checks::Violation::*;
use crate::checker::evidence::{Entry, Job};
use crate::checker::ledger::{Kind, Outcome, Revision};

fn pairs(text: &str) -> impl Iterator<Item = (String, String)> {
    let pairs = text.split_whitespace().map(|pair| pair.split_once('=').unwrap());
    pairs.map(|(path, hash)| (path.into(), hash.into()))
}

fn leave<'a>(case: &'a mut Case, files: &str) -> &'a mut Entry {
    case.history().files = pairs(files).collect();
    case.add_revision(Entry { files: Some(pairs(files).collect()), ..Entry::default() })
}

fn upload(case: &mut Case, base: Revision, wanted: &str, leaves: &str) {
    let wanted =
        pairs(wanted).map(|(path, hash)| (path, Some(hash).filter(|hash| !hash.is_empty())));
    let answer = at(case.history().head.revision + 1);
    let mark = case.sent(Kind::Upload(wanted.collect()), Some(base), answer);
    leave(case, leaves).label = Some(mark);
}

/// Revision 2 has `a=1 b=1`, and revision 3 `a=2 b=1 c=2`.
fn two_uploads() -> Case {
    let mut case = Case::new();
    upload(&mut case, 1, "a=1 b=1", "a=1 b=1");
    upload(&mut case, 2, "a=2 c=2", "a=2 b=1 c=2");
    case
}

#[test]
fn an_upload_on_an_old_base_may_replace_only_what_it_saw() {
    for (wanted, leaves, found) in [
        ("a=1 b=3 c=", "a=2 b=3 c=2", &[][..]),
        ("a=2 b=", "a=2 c=2", &[]),
        ("a=3", "a=3 b=1 c=2", &[Overwritten]),
        ("a=", "b=1 c=2", &[Overwritten]),
        ("a=1 b=3", "a=1 b=3 c=2", &[Diverged]),
        ("b=3 c=", "a=2 b=3", &[Diverged]),
        ("b=3 d=3", "a=2 b=3 c=2", &[Diverged]),
        ("C=3", "a=2 b=1 c=2 C=3", &[Diverged]),
    ] {
        let mut case = two_uploads();
        upload(&mut case, 2, wanted, leaves);
        assert_eq!(case.found(), found, "{wanted} leaves {leaves}");
    }
}

#[test]
fn a_removal_must_have_been_asked_for_by_somebody_who_saw_the_file() {
    for (base, outcome, found) in [
        (3, at(4), &[][..]),
        (3, Outcome::Unknown, &[]),
        (2, at(4), &[Overwritten]),
        (2, Outcome::Unknown, &[Unexplained]),
    ] {
        let mut case = two_uploads();
        case.sent(Kind::Removal("a".into()), Some(base), outcome);
        leave(&mut case, "b=1 c=2").kind = "delete_asset".into();
        assert_eq!(case.found(), found);
    }
}

#[test]
fn a_removal_that_came_second_is_not_taken_for_the_first() {
    for (first, found) in [(Outcome::Unknown, &[][..]), (refused("template_held"), &[Unexplained])]
    {
        let mut case = two_uploads();
        case.sent(Kind::Removal("a".into()), Some(3), first);
        leave(&mut case, "b=1 c=2").kind = "delete_asset".into();
        let between = case.sent(Kind::Edit, None, at(5));
        case.append(between);
        let second = case.sent(Kind::Removal("a".into()), Some(3), at(5));
        case.ledger.taken_back.push(span_of(second));
        assert_eq!(case.found(), found);
    }
}

#[test]
fn an_answered_removal_must_leave_the_file_gone() {
    for (path, is_lost) in [("a", true), ("gone already", false)] {
        let mut case = two_uploads();
        case.sent(Kind::Removal(path.into()), Some(3), at(3));
        assert_eq!(case.found(), Vec::from_iter(is_lost.then_some(Lost)));
    }
}

#[test]
fn a_job_with_two_revisions_and_a_broken_file_is_found() {
    let mut case = two_uploads();
    let history = case.history();
    history.entries[1..].iter_mut().for_each(|entry| entry.job = Some("job".into()));
    history.entries[2].broken.push("a".into());
    let (id, state) = ("job".into(), "succeeded".into());
    history.jobs.push(Job { id, state, revision: Some(2), ..Job::default() });
    assert_eq!(case.found(), [JobMismatch, BrokenFile]);
}
