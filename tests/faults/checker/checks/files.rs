//! Each upload or removal did to the files what its author asked, and replaced only what they saw.

use std::collections::{HashMap, HashSet};

use super::findings::{Findings, Violation};
use crate::checker::evidence::{Entry, Files, History};
use crate::checker::ledger::{Kind, Ledger, Mark, Outcome, Revision, Template, Write};

fn file_writes(ledger: &Ledger, template: Template) -> impl Iterator<Item = &Write> {
    let is_one = |write: &&Write| matches!(write.kind, Kind::Upload(_) | Kind::Removal(_));
    ledger.writes.iter().filter(is_one).filter(move |write| write.templates[0].0 == template)
}

fn base_of(write: &Write) -> Revision {
    write.templates[0].1.unwrap()
}

/// A removal leaves no mark in the history. It is one that was answered with that revision, or
/// else an unanswered one, whose author had seen the file that went.
pub fn label_removals(ledger: &Ledger, template: Template, history: &mut History) {
    let mut unplaced: Vec<_> = file_writes(ledger, template).collect();
    for index in 0..history.entries.len() {
        let Entry { revision, ref kind, .. } = history.entries[index];
        if kind != "delete_asset" {
            continue;
        }
        let (before, after) = (history.files_at(revision - 1), history.files_at(revision));
        let likelihood = |write: &Write| {
            let Kind::Removal(path) = &write.kind else { return None };
            if !before.contains_key(path) || after.contains_key(path) || base_of(write) >= revision
            {
                return None;
            }
            let had_seen_it = history.at(base_of(write)).is_some()
                && history.files_at(base_of(write)).get(path) == before.get(path);
            let was_answered = write.outcome == Outcome::Answered(vec![revision]);
            // Its key stayed with that revision, so it has not been made elsewhere.
            let answer_stayed =
                matches!(&write.outcome, Outcome::Answered(at) if history.at(at[0]).is_some());
            let may_be =
                had_seen_it && *ledger.binding(write) == Outcome::Unknown && !answer_stayed;
            (was_answered || may_be).then_some((had_seen_it, was_answered))
        };
        let candidates =
            unplaced.iter().enumerate().filter_map(|(at, write)| Some((likelihood(write)?, at)));
        history.entries[index].label = candidates.max().map(|(_, at)| unplaced.remove(at).mark);
    }
}

pub fn check(ledger: &Ledger, template: Template, history: &History, findings: &mut Findings) {
    let writes: HashMap<Mark, _> =
        file_writes(ledger, template).map(|write| (write.mark, write)).collect();
    for entry in &history.entries {
        let Some(after) = &entry.files else { continue };
        let before = history.files_at(entry.revision - 1);
        let violation = match entry.label.and_then(|mark| writes.get(&mark)) {
            _ if !entry.broken.is_empty() => Violation::BrokenFile,
            None => Violation::Unexplained,
            Some(write) => match merge(write, history.files_at(base_of(write)), before) {
                None => Violation::Overwritten,
                Some(expected) if expected != *after || has_twins(after) => Violation::Diverged,
                Some(_) => continue,
            },
        };
        findings.add(violation, (template, entry, before));
    }
    if *history.files_at(Revision::MAX) != history.files {
        findings.add(Violation::Diverged, (template, &history.files));
    }
    check_jobs(history, findings);
}

/// The files that `write` must leave, or `None` if it had to be refused.
fn merge(write: &Write, base: &Files, before: &Files) -> Option<Files> {
    let wanted = match &write.kind {
        Kind::Upload(wanted) => wanted.clone(),
        Kind::Removal(path) => [(path.clone(), None)].into(),
        _ => unreachable!(),
    };
    let mut after = before.clone();
    for (path, wanted) in wanted {
        let (seen, there) = (base.get(&path), before.get(&path));
        if wanted.as_ref() == seen || wanted.as_ref() == there {
            continue;
        }
        if there != seen {
            return None;
        }
        match wanted {
            Some(hash) => after.insert(path, hash),
            None => after.remove(&path),
        };
    }
    Some(after)
}

/// Paths that differ only in letter case.
fn has_twins(files: &Files) -> bool {
    files.keys().map(|path| path.to_lowercase()).collect::<HashSet<_>>().len() < files.len()
}

fn check_jobs(history: &History, findings: &mut Findings) {
    let mut made = HashMap::<&str, Vec<Revision>>::new();
    for entry in &history.entries {
        if let Some(job) = &entry.job {
            made.entry(job).or_default().push(entry.revision);
        }
    }
    for job in &history.jobs {
        let made = made.remove(job.id.as_str()).unwrap_or_default();
        if made != job.revision.as_slice() || (job.state == "succeeded") == made.is_empty() {
            findings.add(Violation::JobMismatch, (job, made));
        }
        if job.error["code"] == "internal" {
            findings.add(Violation::UnexpectedAnswer, job);
        }
    }
    for unlisted in made {
        findings.add(Violation::JobMismatch, unlisted);
    }
}
