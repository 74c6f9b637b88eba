//! An edition is never oversold, given twice, lost after its answer, or left with stock that
//! nobody can have.

use std::collections::BTreeMap;

use super::findings::Findings;
use super::findings::Violation::*;
use crate::checker::ledger::{Ledger, Millis, Outcome, PASSING, Span};
use crate::checker::sale::{Attempt, FIRST_STOCK, Restock, SaleEvidence, SaleLedger};

/// What is promised, and so not a guess at how fast the machine is.
const OLDEST_REFUSAL: Millis = 1000;

pub fn check_claims(
    ledger: &Ledger,
    sale: &SaleLedger,
    evidence: &SaleEvidence,
    findings: &mut Findings,
) {
    let SaleEvidence { edition, claims } = evidence;
    if !claims.iter().rev().map(|claim| claim.number).eq(1..=claims.len() as u64) {
        findings.add(Gap, "in the numbers of claims");
    }
    if edition.claimed != claims.len() as u64 {
        findings.add(Miscounted, (edition, claims.len()));
    }
    if edition.claimed > edition.stock {
        findings.add(Oversold, edition);
    }
    let mut by_user = BTreeMap::<&str, (Vec<&Attempt>, Vec<u64>)>::new();
    for attempt in &sale.attempts {
        by_user.entry(&attempt.user).or_default().0.push(attempt);
    }
    for claim in claims {
        by_user.entry(&claim.user).or_default().1.push(claim.number);
    }
    for (user, (attempts, numbers)) in by_user {
        check_user(ledger, (user, &attempts, &numbers), findings);
    }
    for attempt in &sale.attempts {
        check_stock(ledger, (sale, evidence), attempt, findings);
    }
}

fn is_sold_out(attempt: &Attempt) -> bool {
    matches!(&attempt.outcome, Outcome::Refused(code) if code == "sold_out")
}

fn check_user(
    ledger: &Ledger,
    (user, attempts, numbers): (&str, &[&Attempt], &[u64]),
    findings: &mut Findings,
) {
    let may_have_made_it = |it: &&Attempt| it.is_new || it.outcome == Outcome::Unknown;
    match numbers {
        [_, _, ..] => findings.add(Doubled, (user, numbers)),
        [_] if attempts.is_empty() => findings.add(Unexplained, (user, numbers)),
        // Any 200 only found what a refusal had written.
        [_] if !attempts.iter().any(may_have_made_it) => findings.add(RefusedButWritten, attempts),
        _ => {}
    }
    let is_kept = |it: &Attempt| matches!(ledger.kept(&it.outcome, it.span), Outcome::Answered(_));
    for (place, first) in attempts.iter().enumerate().filter(|(_, it)| is_kept(it)) {
        if !numbers.iter().any(|number| first.outcome == Outcome::Answered(vec![*number])) {
            findings.add(Lost, (first, numbers));
        }
        for later in &attempts[place + 1..] {
            let is_repeat = later.key.is_some() && later.key == first.key;
            match (first.is_new && is_kept(later), is_repeat, later.is_new) {
                (true, false, true) => findings.add(Doubled, (first, later)),
                (true, true, false) => findings.add(NotRepeated, (first, later)),
                _ if later.span.from <= first.span.to => {}
                _ if is_sold_out(later) => findings.add(OwnerRefused, (first, later)),
                // It was lost and made again, perhaps with the same number.
                _ if later.is_new && later.key.is_none() && is_kept(later) => {
                    findings.add(Doubled, (first, later))
                }
                _ => {}
            }
        }
    }
}

fn check_stock(
    ledger: &Ledger,
    (sale, SaleEvidence { claims, .. }): (&SaleLedger, &SaleEvidence),
    attempt: &Attempt,
    findings: &mut Findings,
) {
    let lately = Span { from: attempt.span.from - OLDEST_REFUSAL, ..attempt.span };
    match &attempt.outcome {
        _ if ledger.may_be_taken_back(lately) => {}
        Outcome::Answered(number) => {
            // Any other may have been made long ago.
            let is_first_answer = attempt.is_new && attempt.key.is_none();
            if is_first_answer && stocks(ledger, sale, attempt.span).all(|it| it < number[0]) {
                findings.add(Oversold, attempt);
            }
        }
        _ if is_sold_out(attempt) => {
            // The database rounds its clock, and the clients cut theirs off.
            let end = attempt.span.to + 1;
            let later = claims.partition_point(|it| it.claimed_at.timestamp_millis() > end);
            let sold = (claims.len() - later) as u64;
            if stocks(ledger, sale, lately).all(|stock| stock > sold) {
                findings.add(Stranded, (attempt, sold));
            }
        }
        Outcome::Refused(code) if !PASSING.contains(&code.as_str()) => {
            findings.add(UnexpectedAnswer, attempt)
        }
        _ => {}
    }
}

/// Each stock that the edition may have had during `span`.
fn stocks(ledger: &Ledger, sale: &SaleLedger, span: Span) -> impl Iterator<Item = u64> {
    let sent = &sale.restocks[..sale.restocks.partition_point(|it| it.span.from <= span.to)];
    let is_settled = |it: &Restock| {
        it.span.to < span.from && matches!(ledger.kept(&it.outcome, it.span), Outcome::Answered(_))
    };
    let settled = sent.iter().rposition(is_settled);
    let since = sent[settled.unwrap_or(0)..].iter();
    let possible = since.filter(|it| !matches!(it.outcome, Outcome::Refused(_)));
    possible.map(|it| it.stock).chain(settled.is_none().then_some(FIRST_STOCK))
}
