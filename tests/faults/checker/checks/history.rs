//! A history is one chain, each link built on the last, and it is what every reader was shown.

use std::collections::HashMap;

use super::findings::{Findings, Violation};
use crate::checker::evidence::{Change, History, first_config};
use crate::checker::ledger::{Digest, Ledger, Read, Revision, Template};

pub fn check(ledger: &Ledger, template: Template, history: &History, findings: &mut Findings) {
    let mut reads = HashMap::<Revision, Vec<&Read>>::new();
    for read in ledger.reads.iter().filter(|read| read.template == template) {
        reads.entry(read.revision).or_default().push(read);
    }
    let (mut config, mut last) = (first_config(), 0);
    for entry in &history.entries {
        let mut report = |violation| findings.add(violation, (template, entry));
        let may_jump = !ledger.taken_back.is_empty() && entry.revision > last;
        if !entry.previous_revision.map_or(entry.revision == last + 1, |it| it == last && may_jump)
        {
            report(Violation::Gap);
        }
        last = entry.revision;
        if last > 1 {
            if entry.changes.len() != usize::from(entry.files.is_none()) {
                report(Violation::Unexplained);
            }
            for change in &entry.changes {
                let before = config.insert(change.path[1..].to_owned(), change.after.clone());
                if before != change.before || !builds_on_the_last(change) {
                    report(Violation::Overwritten);
                }
            }
        }
        for read in reads.remove(&last).unwrap_or_default() {
            if read.config != Digest::of(&config) {
                findings.add(Violation::NumberReused, read);
            }
        }
    }
    if last != history.head.revision {
        findings.add(Violation::Gap, (template, last, &history.head));
    } else if config != history.head.config {
        findings.add(Violation::Diverged, (template, config, &history.head));
    }
    for read in reads.values().flatten().filter(|read| !ledger.may_be_taken_back(read.span)) {
        findings.add(Violation::Lost, read);
    }
}

fn builds_on_the_last(Change { path, before, after }: &Change) -> bool {
    let before = before.as_deref().unwrap_or_default();
    match path.as_str() {
        "/counter" => before.first().map(|count| count + 1) == after.first().copied(),
        "/recent" => before.get(1..).is_some_and(|kept| after.starts_with(kept)),
        _ => true,
    }
}
