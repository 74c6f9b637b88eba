//! Damage to histories, also by a database that goes back in time.

use super::case::{Case, at, refused, span_of};
use crate::checker::checks::Violation::*;
use crate::checker::evidence::first_config;
use crate::checker::ledger::Outcome::{self, Unknown};
use crate::checker::ledger::{Answer, Digest, Hold, Kind, Mark, Read, Repeat, Revision};

/// Edits with these outcomes, and a history with these marks.
fn run(outcomes: &[Outcome], marks: &[Mark]) -> Case {
    let mut case = Case::new();
    for outcome in outcomes {
        case.sent(Kind::Edit, None, outcome.clone());
    }
    for mark in marks {
        case.append(*mark);
    }
    case
}

#[test]
fn an_unknown_write_may_land_or_not() {
    let outcomes = [at(2), refused("unavailable"), Unknown, Unknown, at(4)];
    assert_eq!(run(&outcomes, &[1, 3, 5]).found(), []);
}

#[test]
fn a_write_in_the_wrong_place_is_found() {
    assert_eq!(run(&[at(2), at(3)], &[1]).found(), [Lost]);
    assert_eq!(run(&[Unknown], &[1, 1]).found(), [Doubled]);
    assert_eq!(run(&[refused("unavailable")], &[1]).found(), [RefusedButWritten]);
    assert_eq!(run(&[], &[9]).found(), [Unexplained]);
}

#[test]
fn half_of_an_edit_to_two_templates_is_found() {
    let mut case = run(&[Unknown], &[1]);
    case.ledger.writes[0].templates.push((1, None));
    case.evidence.histories.append(&mut Case::new().evidence.histories);
    assert_eq!(case.found(), [Torn]);
}

#[test]
fn a_missing_revision_and_a_stray_config_are_found() {
    let [mut gapped, mut stray] = [(); 2].map(|()| run(&[Unknown, at(3)], &[1, 2]));
    gapped.history().entries.remove(1);
    assert_eq!(gapped.found(), [Gap, Overwritten]);
    stray.history().head.config = first_config();
    assert_eq!(stray.found(), [Diverged]);
}

#[test]
fn two_increments_from_one_value_are_found() {
    let mut case = run(&[at(2), at(3)], &[]);
    case.set("counter", vec![1, 1]);
    case.set("counter", vec![1, 2]);
    assert_eq!(case.found(), [Overwritten]);
}

#[test]
fn a_stranger_in_a_hold_is_found() {
    let mut case = run(&[at(2), at(3), at(4), at(5)], &[1, 2, 3, 4]);
    case.ledger.holds.push(Hold { template: 0, from: 2, marks: vec![3] });
    assert_eq!(case.found(), [WrittenDuringHold]);
}

#[test]
fn a_repeat_with_another_answer_is_found() {
    let answer = |revision| Answer { revision: Some(revision), ..Answer::default() };
    let conflict = Answer { code: Some("edit_conflict".into()), ..answer(2) };
    for (again, found) in
        [(answer(2), &[][..]), (answer(3), &[NotRepeated]), (conflict, &[NotRepeated])]
    {
        let mut case = run(&[at(2)], &[1]);
        case.ledger.repeats.push(Repeat { mark: 1, span: span_of(1), first: answer(2), again });
        assert_eq!(case.found(), found);
    }
}

#[test]
fn a_refusal_with_no_reason_is_found() {
    let mut case = run(&[], &[]);
    case.sent(Kind::Edit, Some(1), refused("unknown_base"));
    assert_eq!(case.found(), [UnexpectedAnswer]);
}

/// The database forgets write 2, which had made revision 3. Write 3 then makes `next`.
fn gone_back(next: Revision) -> Case {
    let mut case = run(&[at(2), at(3), at(next)], &[1]);
    case.ledger.taken_back.push(span_of(2));
    case.history().head.revision = next - 1;
    case.append(3).previous_revision = (next > 3).then_some(2);
    case
}

#[test]
fn going_back_excuses_only_the_time_that_was_lost() {
    assert_eq!(gone_back(100).found(), []);
    for other in [1, 3] {
        let mut case = gone_back(100);
        case.ledger.taken_back = vec![span_of(other)];
        assert_eq!(case.found(), [Lost]);
    }
}

#[test]
fn a_number_that_is_given_out_again_is_found() {
    assert_eq!(gone_back(3).found(), [NumberReused]);
    let read = |revision, mark| Read {
        template: 0,
        revision,
        config: Digest::of(&first_config()),
        span: span_of(mark),
    };
    for (read, found) in
        [(read(3, 2), &[][..]), (read(3, 3), &[Lost]), (read(100, 2), &[NumberReused])]
    {
        let mut case = gone_back(100);
        case.ledger.reads.push(read);
        assert_eq!(case.found(), found);
    }
}

#[test]
fn a_write_on_a_lost_base_is_found() {
    let mut case = gone_back(100);
    case.sent(Kind::Edit, Some(3), refused("unknown_base"));
    assert_eq!(case.found(), []);
    case.ledger.writes[2].templates = vec![(0, Some(3))];
    assert_eq!(case.found(), [Overwritten]);
}

#[test]
fn a_jump_needs_a_reason_and_must_name_what_it_follows() {
    let [mut unprovoked, mut unnamed] = [(); 2].map(|()| gone_back(100));
    unprovoked.ledger.taken_back.clear();
    assert_eq!(unprovoked.found(), [Lost, Gap]);
    unnamed.history().entries[2].previous_revision = None;
    assert_eq!(unnamed.found(), [Gap]);
}
