//! The figures of a run, and what the checker found. Each figure is a line, `NUMBER NAME`, so
//! that several runs can be added up.

use std::collections::BTreeMap;
use std::fmt;

use super::checks::Findings;
use super::evidence::Evidence;
use super::ledger::{Kind, Ledger, Outcome};
use super::room_ledger::{RoomChange, RoomLedger};
use super::sale::{Attempt, SaleLedger};

pub struct Report {
    figures: BTreeMap<String, usize>,
    findings: Findings,
}

impl Report {
    pub(super) fn new(
        (ledger, rooms, sale): (&Ledger, &BTreeMap<String, RoomLedger>, &SaleLedger),
        evidence: &Evidence,
        findings: Findings,
    ) -> Self {
        let of_templates = ledger.writes.iter().map(|write| {
            let kind = match write.kind {
                Kind::Edit => "edits",
                Kind::Upload(_) => "uploads",
                Kind::Removal(_) => "removals",
                Kind::Publish(_) => "releases",
                Kind::Cancel(_) => "cancellations",
                Kind::Withdraw(_) => "withdrawals",
                Kind::Schema { .. } => "schemas",
            };
            (kind, ledger.binding(write), &write.outcome)
        });
        let room_writes = || rooms.values().flat_map(|room| &room.writes);
        let of_rooms = room_writes().map(|write| {
            let kind = match write.change {
                RoomChange::Set { .. } => "room edits",
                RoomChange::Reset => "room resets",
                RoomChange::Delete => "room deletions",
            };
            (kind, ledger.kept(&write.outcome, write.span), &write.outcome)
        });
        let is_held = |it: &Attempt| !it.is_new && matches!(it.outcome, Outcome::Answered(_));
        let claims = sale.attempts.iter().filter(|it| !is_held(it));
        let claims = claims.map(|it| ("claims", ledger.kept(&it.outcome, it.span), &it.outcome));
        let restocks = sale.restocks.iter();
        let restocks =
            restocks.map(|it| ("restocks", ledger.kept(&it.outcome, it.span), &it.outcome));
        let mut counts = BTreeMap::<_, usize>::new();
        for (kind, binding, told) in of_templates.chain(of_rooms).chain(claims).chain(restocks) {
            let (outcome, code) = match (binding, told) {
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
            ("claims by owners", sale.attempts.iter().filter(|it| is_held(it)).count()),
            ("holds", ledger.holds.len()),
            ("jobs started more than once", jobs.filter(|job| job.attempt > 1).count()),
            (
                "jumps in revision numbers",
                entries.filter(|entry| entry.previous_revision.is_some()).count(),
            ),
            ("reads", ledger.reads.len()),
            ("repeats with a key", ledger.repeats.len()),
            ("rooms", rooms.len()),
            ("room writes repeated", room_writes().filter(|it| it.repeat.is_some()).count()),
            ("room writes retried", room_writes().filter(|it| it.was_retried).count()),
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
