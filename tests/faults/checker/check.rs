//! Compares the ledger with the histories. It shares no code with the server.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

use super::ledger::{History, Ledger, Mark, Outcome, Revision, Template};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Violation {
    /// An answered write is not at the revision that its answer named.
    Lost,
    Doubled,
    RefusedButWritten,
    /// An edit to several templates reached only some.
    Torn,
    /// No client sent this revision.
    Unexplained,
    Gap,
    /// A write replaced a value that its author had not seen.
    Overwritten,
    /// The history does not add up to the config that is served.
    Diverged,
    WrittenDuringHold,
    /// A job did not make exactly the revision that it reports.
    JobMismatch,
    BrokenFile,
    UnexpectedAnswer,
}

pub type Findings = Vec<(Violation, String)>;

/// `recent` holds the last marks, oldest first. `counter` is a count and a mark.
pub fn first_config() -> Value {
    json!({"recent": [0, 0, 0, 0], "counter": [0, 0]})
}

pub fn check(ledger: &Ledger, histories: &[History]) -> Findings {
    let mut places = Places::new();
    let surprise = |answer: &String| (Violation::UnexpectedAnswer, answer.clone());
    let mut findings: Findings = ledger.surprises.iter().map(surprise).collect();
    for (template, history) in histories.iter().enumerate() {
        for entry in &history.entries {
            if let Some(mark) = entry.mark().filter(|_| entry.revision > 1) {
                places.entry((template, mark)).or_default().push(entry.revision);
            }
        }
        let found = [replay(history), check_jobs(history)].concat().into_iter();
        findings.extend(found.map(|(kind, at)| (kind, format!("template {template}, {at}"))));
    }
    [findings, check_writes(ledger, &places), check_holds(ledger, histories, &places)].concat()
}

/// The revisions in which each mark appears.
type Places = HashMap<(Template, Mark), Vec<Revision>>;

fn check_writes(ledger: &Ledger, places: &Places) -> Findings {
    let mut findings = Findings::new();
    let mut sent = HashSet::new();
    for write in &ledger.writes {
        let keys = write.templates.iter().map(|template| (*template, write.mark));
        sent.extend(keys.clone());
        let found: Vec<&[Revision]> =
            keys.map(|key| places.get(&key).map_or(&[][..], Vec::as_slice)).collect();
        let landed = found.iter().filter(|revisions| !revisions.is_empty()).count();
        let violation = match &write.outcome {
            _ if found.iter().any(|revisions| revisions.len() > 1) => Violation::Doubled,
            _ if landed != 0 && landed != found.len() => Violation::Torn,
            Outcome::Answered(revisions) if found.concat() != *revisions => Violation::Lost,
            Outcome::Refused if landed != 0 => Violation::RefusedButWritten,
            _ => continue,
        };
        findings.push((violation, format!("{write:?} is at {found:?}")));
    }
    for (key, revisions) in places.iter().filter(|(key, _)| !sent.contains(key)) {
        findings.push((Violation::Unexplained, format!("{key:?} is at {revisions:?}")));
    }
    findings
}

/// A write with the token shows that the hold still stood, so all before it must be the holder's.
fn check_holds(ledger: &Ledger, histories: &[History], places: &Places) -> Findings {
    let mut findings = Findings::new();
    for hold in &ledger.holds {
        let own = hold.marks.iter().filter_map(|mark| places.get(&(hold.template, *mark)));
        let until = own.flatten().max().unwrap_or(&hold.from);
        let entries = &histories[hold.template].entries;
        let later = &entries[entries.partition_point(|entry| entry.revision <= hold.from)..];
        for entry in later.iter().take_while(|entry| entry.revision <= *until) {
            if !entry.mark().is_some_and(|mark| hold.marks.contains(&mark)) {
                let detail = format!("template {}, {entry:?}", hold.template);
                findings.push((Violation::WrittenDuringHold, detail));
            }
        }
    }
    findings
}

fn replay(history: &History) -> Findings {
    let mut findings = Findings::new();
    let (mut config, mut last) = (first_config(), 1);
    for entry in history.entries.iter().filter(|entry| entry.revision != 1) {
        let mut report = |violation| findings.push((violation, format!("{entry:?}")));
        if entry.revision != last + 1 {
            report(Violation::Gap);
        }
        last = entry.revision;
        match (&entry.job, entry.uploaded, entry.changes.len()) {
            (Some(_), None, _) => report(Violation::BrokenFile),
            (Some(_), Some(_), 0) | (None, _, 1) => {}
            _ => report(Violation::Unexplained),
        }
        for change in &entry.changes {
            let field = &change.path[1..];
            let before = change.before.as_deref().unwrap_or_default();
            let builds_on_it = match field {
                "counter" => before.first().map(|count| count + 1) == change.after.first().copied(),
                "recent" => before.get(1..).is_some_and(|kept| change.after.starts_with(kept)),
                _ => true,
            };
            if !builds_on_it || config[field] != json!(change.before) {
                report(Violation::Overwritten);
            }
            config[field] = json!(change.after);
        }
    }
    if last != history.revision {
        findings.push((Violation::Gap, format!("the history ends at {last}")));
    } else if config != history.config {
        findings.push((Violation::Diverged, format!("{config} is served as {}", history.config)));
    }
    findings
}

fn check_jobs(history: &History) -> Findings {
    let mut made = HashMap::<&str, Vec<Revision>>::new();
    for entry in &history.entries {
        if let Some(job) = &entry.job {
            made.entry(job).or_default().push(entry.revision);
        }
    }
    let mut findings = Findings::new();
    for job in &history.jobs {
        let made = made.remove(job.id.as_str()).unwrap_or_default();
        if made != job.revision.as_slice() || (job.state == "succeeded") == made.is_empty() {
            findings.push((Violation::JobMismatch, format!("{job:?} made {made:?}")));
        }
    }
    findings.extend(made.iter().map(|unlisted| (Violation::JobMismatch, format!("{unlisted:?}"))));
    findings
}
