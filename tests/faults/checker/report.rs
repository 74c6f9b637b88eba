//! The figures of a run, and what the checker found.

use std::collections::BTreeMap;
use std::fmt;

use super::check::{Findings, Violation};
use super::ledger::{History, Kind, Ledger, Outcome};

pub struct Report {
    figures: Vec<(String, usize)>,
    findings: BTreeMap<Violation, Vec<String>>,
}

fn count(ledger: &Ledger, kind: Kind, outcome: fn(&Outcome) -> bool) -> usize {
    ledger.writes.iter().filter(|write| write.kind == kind && outcome(&write.outcome)).count()
}

fn answered(outcome: &Outcome) -> bool {
    matches!(outcome, Outcome::Answered(_))
}

impl Report {
    pub(super) fn new(ledger: &Ledger, histories: &[History], found: Findings) -> Self {
        let refused = |outcome: &Outcome| *outcome == Outcome::Refused;
        let unknown = |outcome: &Outcome| *outcome == Outcome::Unknown;
        let jobs = || histories.iter().flat_map(|history| &history.jobs);
        let figures = [
            ("edits answered", count(ledger, Kind::Edit, answered)),
            ("edits refused", count(ledger, Kind::Edit, refused)),
            ("edits unknown", count(ledger, Kind::Edit, unknown)),
            ("answered edits repeated", count(ledger, Kind::Repeat, answered)),
            ("holds", ledger.holds.len()),
            ("uploads answered", count(ledger, Kind::Upload, answered)),
            ("uploads refused", count(ledger, Kind::Upload, refused)),
            ("uploads unknown", count(ledger, Kind::Upload, unknown)),
            ("jobs started more than once", jobs().filter(|job| job.attempt > 1).count()),
            ("revisions", histories.iter().map(|history| history.entries.len()).sum()),
        ];
        let mut figures = figures.map(|(name, figure)| (name.to_owned(), figure)).to_vec();
        let mut failures = BTreeMap::new();
        for code in jobs().filter_map(|job| job.error["code"].as_str()) {
            *failures.entry(format!("jobs that failed with {code}")).or_default() += 1;
        }
        figures.extend(failures);
        figures.push(("violations".to_owned(), found.len()));
        let mut findings = BTreeMap::<_, Vec<_>>::new();
        for (violation, detail) in found {
            findings.entry(violation).or_default().push(detail);
        }
        Self { figures, findings }
    }

    pub(super) fn count_answered_edits(ledger: &Ledger) -> usize {
        count(ledger, Kind::Edit, answered)
    }

    pub fn is_clean(&self) -> bool {
        self.findings.is_empty()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, figure) in &self.figures {
            writeln!(f, "{figure:>9} {name}")?;
        }
        for (violation, details) in &self.findings {
            writeln!(f, "{:>9} {violation:?}, such as {}", details.len(), details[0])?;
        }
        Ok(())
    }
}
