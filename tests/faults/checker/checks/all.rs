//! Runs every check.

use super::findings::{Findings, Violation};
use super::{files, history, releases, schemas, writes};
use crate::checker::evidence::Evidence;
use crate::checker::ledger::Ledger;

pub fn check(ledger: &Ledger, evidence: &mut Evidence) -> Findings {
    let mut findings = Findings::default();
    for surprise in &ledger.surprises {
        findings.add(Violation::UnexpectedAnswer, surprise);
    }
    for (template, history) in evidence.histories.iter_mut().enumerate() {
        files::label_removals(ledger, template, history);
        files::check(ledger, template, history, &mut findings);
        history::check(ledger, template, history, &mut findings);
        releases::check(ledger, template, history, &mut findings);
    }
    writes::check(ledger, &evidence.histories, &mut findings);
    schemas::check(ledger, evidence, &mut findings);
    findings
}
