//! Schemas that erase each other, or that their template fails.

use super::case::{Case, at, done, refused};
use crate::checker::checks::Violation::*;
use crate::checker::ledger::{Kind, Outcome};

fn store(case: &mut Case, replaces: u64, ceiling: u64, outcome: Outcome) {
    case.evidence.schema = case.sent(Kind::Schema { replaces, ceiling }, None, outcome);
}

fn set_level(case: &mut Case, level: u64) {
    let answer = at(case.history().head.revision + 1);
    let mark = case.sent(Kind::Edit, None, answer);
    case.set("level", vec![level, mark]);
}

#[test]
fn a_schema_must_replace_the_one_that_its_author_saw() {
    for (replaces, outcome, found) in [
        (1, done(), &[][..]),
        (0, done(), &[Overwritten]),
        (0, Outcome::Unknown, &[Overwritten]),
        (1, refused("revision_mismatch"), &[RefusedButWritten]),
    ] {
        let mut case = Case::new();
        store(&mut case, 0, 1, done());
        store(&mut case, replaces, 1, outcome);
        assert_eq!(case.found(), found);
    }
}

#[test]
fn a_stricter_schema_and_an_edit_that_breaks_it_may_not_both_succeed() {
    let [mut in_turn, mut at_once] = [Case::new(), Case::new()];
    set_level(&mut in_turn, 1);
    set_level(&mut in_turn, 0);
    store(&mut in_turn, 0, 0, done());
    assert_eq!(in_turn.found(), []);

    // Found though the config is mended afterwards.
    set_level(&mut at_once, 1);
    store(&mut at_once, 0, 0, done());
    set_level(&mut at_once, 0);
    assert_eq!(at_once.found(), [FailsItsSchema]);
}
