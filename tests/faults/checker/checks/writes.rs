//! Each write is where its answer says: an answered one once, a refused one nowhere, and an
//! unknown one in at most one place.

use std::collections::{HashMap, HashSet};

use super::findings::{Findings, Violation};
use crate::checker::evidence::History;
use crate::checker::ledger::{
    Kind, Ledger, Mark, Outcome, PASSING, Repeat, Revision, Template, Write,
};

/// The revisions that each mark made, or that it released.
type Places = HashMap<(Template, Mark), Vec<Revision>>;

pub fn check(ledger: &Ledger, histories: &[History], findings: &mut Findings) {
    let mut places = Places::new();
    for (template, history) in histories.iter().enumerate() {
        let entries =
            history.entries.iter().filter_map(|entry| Some((entry.mark()?, entry.revision)));
        let releases = history.releases.iter().map(|release| (release.mark, release.revision));
        for (mark, revision) in entries.filter(|(_, revision)| *revision > 1).chain(releases) {
            places.entry((template, mark)).or_default().push(revision);
        }
    }
    check_holds(ledger, histories, &places, findings);
    for write in &ledger.writes {
        if !is_plausible(ledger, write, histories) {
            findings.add(Violation::UnexpectedAnswer, write);
        }
        if !matches!(write.kind, Kind::Cancel(_) | Kind::Withdraw(_) | Kind::Schema { .. }) {
            let found = |(template, _): &(Template, _)| places.remove(&(*template, write.mark));
            let found: Vec<_> =
                write.templates.iter().map(found).map(Option::unwrap_or_default).collect();
            if let Some(violation) = judge(ledger, write, &found, histories) {
                findings.add(violation, (write, found));
            }
        }
    }
    for place in places {
        findings.add(Violation::Unexplained, place);
    }
    for repeat in ledger.repeats.iter().filter(|repeat| !ledger.may_be_taken_back(repeat.span)) {
        if !is_the_same(repeat) {
            findings.add(Violation::NotRepeated, repeat);
        }
    }
}

/// A job that is answered again has moved on meanwhile, so only what the first answer had counts.
fn is_the_same(Repeat { first, again, .. }: &Repeat) -> bool {
    (&first.id, &first.items, &first.code) == (&again.id, &again.items, &again.code)
        && first.revision.is_none_or(|revision| again.revision == Some(revision))
}

fn judge(
    ledger: &Ledger,
    write: &Write,
    found: &[Vec<Revision>],
    histories: &[History],
) -> Option<Violation> {
    let landed = found.iter().filter(|revisions| !revisions.is_empty()).count();
    Some(match ledger.binding(write) {
        _ if found.iter().any(|revisions| revisions.len() > 1) => Violation::Doubled,
        _ if landed != 0 && landed != found.len() => Violation::Torn,
        _ if landed == 0 && found_nothing_to_remove(write, histories) => return None,
        Outcome::Answered(revisions) if found.concat() != *revisions => Violation::Lost,
        Outcome::Refused(_) if landed != 0 => Violation::RefusedButWritten,
        // What its author had seen is in no history.
        _ if landed != 0 && !has_its_bases(write, histories) => Violation::Overwritten,
        _ if its_number_is_anothers(write, histories) => Violation::NumberReused,
        _ => return None,
    })
}

/// Such a removal is answered with the revision that it found, and makes none.
fn found_nothing_to_remove(write: &Write, histories: &[History]) -> bool {
    let (Kind::Removal(path), Outcome::Answered(at)) = (&write.kind, &write.outcome) else {
        return false;
    };
    let history = &histories[write.templates[0].0];
    history.at(at[0]).is_some() && !history.files_at(at[0]).contains_key(path)
}

fn has_its_bases(write: &Write, histories: &[History]) -> bool {
    let is_there = |template: Template, base| histories[template].at(base).is_some();
    write.templates.iter().all(|(template, base)| base.is_none_or(|base| is_there(*template, base)))
}

/// An answered write may be taken back, but its number may never be given out again.
fn its_number_is_anothers(write: &Write, histories: &[History]) -> bool {
    let Outcome::Answered(revisions) = &write.outcome else { return false };
    let mut entries = write
        .templates
        .iter()
        .zip(revisions)
        .filter_map(|((template, _), at)| histories[*template].at(*at));
    !matches!(write.kind, Kind::Publish(_)) && entries.any(|entry| entry.mark() != Some(write.mark))
}

/// A server that refuses for no reason loses nothing, but is wrong all the same.
fn is_plausible(ledger: &Ledger, write: &Write, histories: &[History]) -> bool {
    let Outcome::Refused(code) = ledger.binding(write) else { return true };
    let is_gone = |mark: &Mark| {
        histories[write.templates[0].0].releases.iter().all(|release| release.mark != *mark)
    };
    // Until its cancellation was committed, it was listed as due.
    let fell_due_while_cancelled = |mark: &Mark| {
        let releases = &histories[write.templates[0].0].releases;
        let Some(release) = releases.iter().find(|release| release.mark == *mark) else {
            return false;
        };
        release.ended_at.is_some_and(|ended| {
            let was_under_way = |other: &Write| {
                matches!(other.kind, Kind::Cancel(_) | Kind::Withdraw(_) | Kind::Publish(_))
                    && ledger.window(other).is_some_and(|window| {
                        window.covers(ended) && window.covers(release.publish_at)
                    })
            };
            ended < release.publish_at && ledger.writes.iter().any(was_under_way)
        })
    };
    match (code.as_str(), &write.kind) {
        (code, _) if PASSING.contains(&code) => true,
        ("unknown_base", _) => !has_its_bases(write, histories),
        ("edit_conflict" | "template_held" | "hold_lost", kind) => {
            matches!(kind, Kind::Edit | Kind::Upload(_) | Kind::Removal(_))
        }
        ("invalid_config", Kind::Edit)
        | ("invalid_batch", Kind::Upload(_))
        | ("not_found", Kind::Removal(_))
        | ("release_conflict", Kind::Publish(_))
        | ("wrong_state", Kind::Cancel(_))
        | ("invalid_schema" | "revision_mismatch", Kind::Schema { .. }) => true,
        // The copy may have it as scheduled, or as cancelled.
        ("wrong_state", Kind::Withdraw(_)) if !ledger.taken_back.is_empty() => true,
        ("wrong_state", Kind::Withdraw(release)) => fell_due_while_cancelled(release),
        ("not_found", Kind::Cancel(release) | Kind::Withdraw(release)) => is_gone(release),
        _ => false,
    }
}

/// A write with the token shows that the hold still stood, so all before it must be the holder's.
fn check_holds(ledger: &Ledger, histories: &[History], places: &Places, findings: &mut Findings) {
    for hold in &ledger.holds {
        let own: HashSet<_> = hold.marks.iter().copied().collect();
        let landed = own.iter().filter_map(|mark| places.get(&(hold.template, *mark)));
        let until = landed.flatten().max().unwrap_or(&hold.from);
        let entries = &histories[hold.template].entries;
        let later = &entries[entries.partition_point(|entry| entry.revision <= hold.from)..];
        for entry in later.iter().take_while(|entry| entry.revision <= *until) {
            if !entry.mark().is_some_and(|mark| own.contains(&mark)) {
                findings.add(Violation::WrittenDuringHold, (hold.template, entry));
            }
        }
    }
}
