//! The schema's versions are one chain, and none was in force beside a config that it refuses.

use std::collections::HashMap;

use super::findings::{Findings, Violation};
use crate::checker::evidence::Evidence;
use crate::checker::ledger::{Kind, Ledger, Mark, Millis, Outcome, Span, Write};

pub fn check(ledger: &Ledger, evidence: &Evidence, findings: &mut Findings) {
    let mut writes: HashMap<Mark, &Write> =
        ledger.writes.iter().map(|write| (write.mark, write)).collect();
    // Each version names the one that its author saw. If that was not the one that it replaced,
    // the chain leaves an answered version out.
    let (mut versions, mut mark) = (Vec::new(), evidence.schema);
    while let Some(write @ Write { kind: Kind::Schema { replaces, ceiling }, .. }) =
        writes.remove(&mark)
    {
        if matches!(write.outcome, Outcome::Refused(_)) {
            findings.add(Violation::RefusedButWritten, write);
        }
        versions.push((write, *ceiling));
        mark = *replaces;
    }
    versions.reverse();
    if mark != 0 {
        findings.add(Violation::Unexplained, ("schema", mark));
    }
    for write in writes.values().filter(|write| matches!(write.kind, Kind::Schema { .. })) {
        if matches!(ledger.binding(write), Outcome::Answered(_)) {
            findings.add(Violation::Overwritten, write);
        }
    }

    let ceilings = surely_in_force(ledger, &versions);
    for history in &evidence.histories {
        let changes = history.entries.iter().flat_map(|entry| &entry.changes);
        let levels = changes.filter(|change| change.path == "/level");
        let levels: Vec<_> = levels
            .filter_map(|change| Some((*writes.get(&change.after[1])?, change.after[0])))
            .collect();
        for (span, level) in surely_in_force(ledger, &levels) {
            let meets = |other: &Span| span.from.max(other.from) < span.to.min(other.to);
            if let Some(schema) =
                ceilings.iter().find(|(other, ceiling)| *ceiling < level && meets(other))
            {
                findings.add(Violation::FailsItsSchema, (span, level, schema));
            }
        }
    }
}

/// Each value stood at least from its answer until the write that replaced it was first sent.
fn surely_in_force(ledger: &Ledger, chain: &[(&Write, u64)]) -> Vec<(Span, u64)> {
    let ends = chain.iter().skip(1).map(|(next, _)| next.span.from).chain([Millis::MAX]);
    let span = |((write, value), to): (&(&Write, u64), _)| {
        Some((Span { from: ledger.window(write)?.to, to }, *value))
    };
    chain.iter().zip(ends).filter_map(span).collect()
}
