//! Rooms that lose, double or misreport what was written to them.

use super::case::{done, refused, span_of};
use super::room_case::{ID, RoomCase, choose, set};
use crate::checker::checks::Violation::{self, *};
use crate::checker::ledger::Outcome;
use crate::checker::room_evidence::RoomEvidence;
use crate::checker::room_ledger::RoomChange::{Delete, Reset};
use crate::checker::room_ledger::{Again, COUNTER};

const JUMP: u64 = 1 << 40;

fn after(run: impl FnOnce(&mut RoomCase)) -> Vec<Violation> {
    let mut case = RoomCase::new();
    run(&mut case);
    case.found()
}

#[test]
fn a_sound_room_passes_whatever_became_of_its_unknown_writes() {
    let found = after(|case| {
        case.write(set("a", 1));
        case.sent(set("b", 1), Outcome::Unknown);
        let late = case.sent(choose("dusk"), Outcome::Unknown).mark;
        case.write(set("a", 2));
        case.land(late);
        case.read();
        case.write(Reset);
        case.write(Delete);
        case.write(choose("dawn"));
    });
    assert_eq!(found, []);
}

#[test]
fn an_answered_edit_must_stay() {
    let dropped_by_the_next = after(|case| {
        case.write(set("a", 1));
        case.room.overrides.extensions.remove("a");
        case.write(set("b", 1));
    });
    let gone_at_the_end = after(|case| {
        let before = case.room.clone();
        case.write(set("a", 1));
        case.room = before;
    });
    let never_made = after(|case| {
        let mark = case.sent(set("a", 1), done()).mark;
        case.room.revision += 1;
        case.answer(mark);
    });
    assert_eq!([dropped_by_the_next, gone_at_the_end, never_made], [[Lost]; 3]);
}

#[test]
fn a_retry_that_is_answered_late_must_have_made_a_revision() {
    for (lands, found) in [(true, &[][..]), (false, &[Lost])] {
        let mut case = RoomCase::new();
        let retried = case.sent(choose("dusk"), done());
        (retried.was_retried, retried.span.to) = (true, span_of(99).to);
        let mark = retried.mark;
        if lands {
            case.land(mark);
        }
        for _ in 0..40 {
            case.write(choose("dawn")).base = None;
        }
        case.answer(mark);
        assert_eq!(case.found(), found);
    }
}

#[test]
fn an_edit_lands_once_even_if_nobody_sees_the_second_time() {
    for is_seen in [true, false] {
        let found = after(|case| {
            let first = case.write(choose("dusk")).mark;
            case.write(choose("dawn"));
            case.land(first);
            if !is_seen {
                case.write(choose("dawn"));
            }
        });
        assert_eq!(found, [Doubled]);
    }
}

#[test]
fn nothing_lands_that_was_refused_or_never_sent() {
    let refused = after(|case| {
        let mark = case.sent(set("a", 1), refused("unavailable")).mark;
        case.land(mark);
    });
    assert_eq!(refused, [Doubled, RefusedButWritten]);
    let invented = after(|case| {
        case.room.overrides.extensions.insert("a".into(), (1, 99));
        case.write(set("b", 1));
    });
    let moved = after(|case| {
        case.room.address = "another".into();
        case.write(choose("dusk"));
    });
    assert_eq!([invented, moved], [[Unexplained]; 2]);
}

#[test]
fn a_theme_comes_with_the_rest_of_its_edit() {
    let found = after(|case| {
        case.room.theme = Some("dusk".into());
        case.write(set("a", 1));
    });
    assert_eq!(found, [Torn]);
}

#[test]
fn an_edit_or_a_reset_must_have_seen_what_it_replaces() {
    for change in [set("a", 1), Reset] {
        let found = after(|case| {
            let stale = case.write(set("a", 1)).base.clone();
            case.write(change).base = stale;
        });
        assert_eq!(found, [Overwritten]);
    }
}

#[test]
fn a_counter_equals_its_increments() {
    for (counts, found) in [([1, 2], &[][..]), ([1, 1], &[Overwritten]), ([1, 3], &[Diverged])] {
        let mut case = RoomCase::new();
        for count in counts {
            case.write(set(COUNTER, count));
        }
        assert_eq!(case.found(), found);
    }
}

#[test]
fn a_number_that_was_taken_back_is_not_used_again() {
    for (skipped, found) in [(JUMP, &[][..]), (2_000_000, &[]), (0, &[NumberReused])] {
        let mut case = RoomCase::new();
        let copy = case.room.clone();
        let lost = case.write(set("a", 1)).span;
        case.ledger.taken_back.push(lost);
        case.room = copy;
        case.room.revision += skipped;
        case.write(set("b", 1));
        assert_eq!(case.found(), found);
    }
    let jump_without_cause = after(|case| {
        case.room.revision += JUMP;
        case.write(set("a", 1));
    });
    assert_eq!(jump_without_cause, [Gap]);
}

#[test]
fn a_deletion_ends_the_room_and_its_passes() {
    let not_deleted = after(|case| {
        case.sent(Delete, done());
        case.room.revision += 1;
    });
    assert_eq!(not_deleted, [Lost]);
    let old_pass = after(|case| {
        case.write(Delete);
        case.write(choose("dusk")).pass = Some("first".into());
    });
    assert_eq!(old_pass, [WrittenWithEndedPass]);
}

#[test]
fn a_repeat_gets_the_first_answer_for_32_revisions() {
    for (since, found) in [(32, &[NotRepeated][..]), (33, &[])] {
        let mut case = RoomCase::new();
        let first = case.write(set("a", 1)).mark;
        for count in 1..=since {
            case.write(set("b", count));
        }
        case.noted(first).repeat = Some(Again::Answered(Some(case.read())));
        assert_eq!(case.found(), found);
    }
    let refused = after(|case| {
        case.write(set("a", 1)).repeat = Some(Again::Refused("edit_conflict".into()));
    });
    assert_eq!(refused, [NotRepeated]);
}

#[test]
fn a_refusal_needs_a_cause() {
    for (change, code, found) in [
        (set("a", 1), "edit_conflict", &[][..]),
        (Reset, "revision_mismatch", &[]),
        (set("b", 1), "edit_conflict", &[UnexpectedAnswer]),
        (set("b", 1), "unknown_base", &[UnexpectedAnswer]),
        (set("b", 1), "unauthenticated", &[UnexpectedAnswer]),
        (set("b", 1), "theme_unavailable", &[UnexpectedAnswer]),
    ] {
        let mut case = RoomCase::new();
        let stale = case.write(set("a", 1)).base.clone();
        let write = case.sent(change, refused(code));
        (write.base, write.pass) = (stale, Some("first".into()));
        assert_eq!(case.found(), found, "{code}");
    }
}

#[test]
fn looks_the_list_and_usage_agree_with_the_room() {
    let with = |damage: fn(&mut RoomEvidence)| RoomCase::new().found_with(damage);
    assert_eq!(with(|it| it.rooms.get_mut(ID).unwrap().looks[0].id = None), [Diverged]);
    assert_eq!(
        with(|it| it.rooms.get_mut(ID).unwrap().looks[0].config.extensions.clear()),
        [Diverged]
    );
    assert_eq!(with(|it| it.listed[0].room.revision += 1), [Diverged]);
    assert_eq!(with(|it| it.listed.clear()), [Diverged, Miscounted]);
    assert_eq!(with(|it| *it.usage.get_mut("dawn").unwrap() += 1), [Miscounted]);
}
