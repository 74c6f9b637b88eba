//! Editions that are oversold, undersold or given twice.

use chrono::DateTime;

use super::case::{at, refused};
use crate::checker::checks::Violation::{self, *};
use crate::checker::checks::{Findings, check_claims};
use crate::checker::ledger::{Ledger, Millis, Outcome, Span};
use crate::checker::sale::{Attempt, Claim, Edition, Restock, SaleEvidence, SaleLedger};

struct Case {
    ledger: Ledger,
    sale: SaleLedger,
    evidence: SaleEvidence,
}

fn second(nth: Millis) -> Span {
    Span { from: nth * 1000, to: nth * 1000 + 10 }
}

impl Case {
    /// A stock of two from second 0. It goes to `ann` and `bo` in seconds 2 and 4.
    fn sold_out() -> Self {
        let evidence = SaleEvidence { edition: Edition { stock: 2, claimed: 0 }, claims: vec![] };
        let mut case = Self { ledger: Ledger::default(), sale: SaleLedger::default(), evidence };
        case.restocked(0, 2, at(2));
        for (user, number) in [("ann", 1), ("bo", 2)] {
            case.told(2 * number as Millis, user, at(number)).is_new = true;
            case.stored(2 * number as Millis, user, number);
        }
        case
    }

    fn restocked(&mut self, nth: Millis, stock: u64, outcome: Outcome) {
        self.sale.restocks.push(Restock { stock, span: second(nth), outcome });
        self.evidence.edition.stock = stock;
    }

    fn told(&mut self, nth: Millis, user: &str, outcome: Outcome) -> &mut Attempt {
        let (user, span) = (user.to_owned(), second(nth));
        self.sale.attempts.push(Attempt { user, key: None, span, outcome, is_new: false });
        self.sale.attempts.last_mut().unwrap()
    }

    fn stored(&mut self, nth: Millis, user: &str, number: u64) {
        let claimed_at = DateTime::from_timestamp_millis(second(nth).from).unwrap();
        self.evidence.claims.insert(0, Claim { user: user.to_owned(), number, claimed_at });
        self.evidence.edition.claimed += 1;
    }

    fn lose_last(&mut self) {
        self.evidence.claims.remove(0);
        self.evidence.edition.claimed -= 1;
    }
}

fn found(damage: impl FnOnce(&mut Case)) -> Vec<Violation> {
    let (mut case, mut findings) = (Case::sold_out(), Findings::default());
    damage(&mut case);
    check_claims(&case.ledger, &case.sale, &case.evidence, &mut findings);
    findings.0.into_keys().collect()
}

#[test]
fn each_answered_claim_must_be_there_once() {
    assert_eq!(found(|it| _ = it.told(6, "ann", at(1))), []);
    assert_eq!(found(|it| _ = it.told(6, "ann", at(2))), [Lost]);
    assert_eq!(found(|it| it.told(6, "ann", at(1)).is_new = true), [Doubled]);
    assert_eq!(found(|it| _ = it.told(6, "ann", refused("sold_out"))), [OwnerRefused]);
    assert_eq!(found(|it| _ = it.told(6, "cy", refused("edition_closed"))), [UnexpectedAnswer]);
    assert_eq!(found(Case::lose_last), [Lost]);
    assert_eq!(found(|it| it.evidence.edition.claimed = 1), [Miscounted]);
    let taken_back = |it: &mut Case| {
        it.lose_last();
        it.ledger.taken_back.push(second(4));
    };
    assert_eq!(found(taken_back), []);
    let repeated = |it: &mut Case| {
        it.sale.attempts[0].key = Some(1);
        it.told(6, "ann", at(1)).key = Some(1);
    };
    assert_eq!(found(repeated), [NotRepeated]);
    let made_again = |it: &mut Case| {
        it.sale.attempts[1].is_new = false;
        it.told(6, "bo", at(2)).is_new = true;
    };
    assert_eq!(found(made_again), [Doubled]);
}

#[test]
fn each_stored_claim_must_have_been_asked_for() {
    for (user, number, told, expected) in [
        ("cy", 3, Outcome::Unknown, &[][..]),
        ("cy", 3, refused("unavailable"), &[RefusedButWritten]),
        ("cy", 3, at(3), &[RefusedButWritten]),
        ("cy", 4, Outcome::Unknown, &[Gap]),
        ("di", 3, Outcome::Unknown, &[Unexplained]),
        ("ann", 3, Outcome::Unknown, &[Doubled]),
    ] {
        let third = |it: &mut Case| {
            it.restocked(6, 9, at(9));
            it.told(8, "cy", told);
            it.stored(8, user, number);
        };
        assert_eq!(found(third), expected);
    }
}

#[test]
fn stock_must_be_sold_to_its_end_and_no_further() {
    for (restocked_at, expected) in [(6, &[][..]), (10, &[Oversold])] {
        let third = |it: &mut Case| {
            it.restocked(restocked_at, 3, at(3));
            it.told(8, "cy", at(3)).is_new = true;
            it.stored(8, "cy", 3);
        };
        assert_eq!(found(third), expected);
    }
    assert_eq!(found(|it| _ = it.told(3, "cy", refused("sold_out"))), [Stranded]);
    for (asked_at, told, expected) in
        [(7, at(3), &[][..]), (8, Outcome::Unknown, &[]), (8, at(3), &[Stranded])]
    {
        let late = |it: &mut Case| {
            it.restocked(6, 3, told);
            it.told(asked_at, "cy", refused("sold_out"));
        };
        assert_eq!(found(late), expected);
    }
}
