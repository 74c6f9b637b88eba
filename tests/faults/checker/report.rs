//! The figures of a run, and what the checker found. Each figure is a line, `NUMBER NAME`, so
//! that several runs can be added up.

use std::collections::BTreeMap;
use std::fmt;

use super::checks::Findings;
use super::evidence::Evidence;
use super::ledger::{Kind, Ledger, Outcome};

pub struct Report {
    figures: BTreeMap<String, usize>,
    findings: Findings,
}

impl Report {
    pub(super) fn new(ledger: &Ledger, evidence: &Evidence, findings: Findings) -> Self {
        let mut counts = BTreeMap::<_, usize>::new();
        for write in &ledger.writes {
            let kind = match write.kind {
                Kind::Edit => "edits",
                Kind::Upload(_) => "uploads",
                Kind::Removal(_) => "removals",
                Kind::Publish(_) => "releases",
                Kind::Cancel(_) => "cancellations",
                Kind::Withdraw(_) => "withdrawals",
                Kind::Schema { .. } => "schemas",
            };
            let (outcome, code) = match (ledger.binding(write), &write.outcome) {
                (Outcome::Answered(_), _) => ("answered", ""),
                (Outcome::Refused(code), _) => ("refused", code.as_str()),
                (_, Outcome::Answered(_)) => ("in time taken back", ""),
                _ => ("unknown", ""),
            };
            *counts.entry(("writes", outcome, "")).or_default() += 1;
            *counts.entry((kind, outcome, code)).or_default() += 1;
        }
        let name = |(kind, outcome, code)| format!("{kind} {outcome} {code}").trim_end().to_owned();
        let mut figures: BTreeMap<_, _> =
            counts.into_iter().map(|(key, count)| (name(key), count)).collect();
        let jobs = evidence.histories.iter().flat_map(|history| &history.jobs);
        let entries = evidence.histories.iter().flat_map(|history| &history.entries);
        let others = [
            ("holds", ledger.holds.len()),
            ("jobs started more than once", jobs.filter(|job| job.attempt > 1).count()),
            (
                "jumps in revision numbers",
                entries.filter(|entry| entry.previous_revision.is_some()).count(),
            ),
            ("reads", ledger.reads.len()),
            ("repeats with a key", ledger.repeats.len()),
            ("violations", findings.0.values().map(Vec::len).sum()),
        ];
        figures.extend(others.map(|(name, figure)| (name.to_owned(), figure)));
        Self { figures, findings }
    }

    pub fn is_clean(&self) -> bool {
        self.findings.0.is_empty()
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (name, figure) in &self.figures {
            writeln!(f, "{figure:>9} {name}")?;
        }
        for (violation, details) in &self.findings.0 {
            writeln!(f, "{violation:?}, {} times, such as:", details.len())?;
            details.iter().take(3).try_for_each(|detail| writeln!(f, "  - {detail}"))?;
        }
        Ok(())
    }
}
