//! An answer shows its write, a repeat gets the same answer, and a refusal has a cause.

use super::chain::{Chain, Placed, Step};
use crate::checker::checks::findings::{Findings, Violation};
use crate::checker::ledger::{Ledger, Outcome, PASSING, Revision};
use crate::checker::room_ledger::{Again, Room, RoomChange, RoomWrite};

const REVISIONS_KEPT: Revision = 32;

pub fn check(ledger: &Ledger, chain: &Chain<'_>, findings: &mut Findings) {
    let deletions = chain.all(&RoomChange::Delete);
    let first_deletion = deletions.iter().map(|deletion| deletion.steps.start).min();
    // They go with the database that gave them out.
    let may_lose_passes = !ledger.taken_back.is_empty();
    for Placed { write, has_landed, .. } in &chain.writes {
        let steps = (chain.before(write.span.from), chain.after(write.span.to));
        let (before, after) = (&chain.states[steps.0], &chain.states[steps.1]);
        let may_be_deleted = first_deletion.is_some_and(|first| first <= steps.1);
        let mut report = |violation| findings.add(violation, write);
        if *has_landed {
            let is_shown = write.answer.as_ref().map_or(before.address != after.address, |room| {
                let is_late = may_be_deleted || room.revision > before.revision + REVISIONS_KEPT;
                shows(room, write) || (write.was_retried && is_late)
            });
            if !is_shown {
                report(Violation::Lost);
            }
            if !is_repeated(write, may_lose_passes || first_deletion.is_some()) {
                report(Violation::NotRepeated);
            }
        }
        if let Outcome::Refused(code) = &write.outcome {
            let is_plausible = match code.as_str() {
                code if PASSING.contains(&code) => true,
                "unauthenticated" => write
                    .pass
                    .as_ref()
                    .is_some_and(|address| *address != after.address || may_lose_passes),
                code => refuses_a_stale_base(code, write, (ledger, chain)),
            };
            if !is_plausible {
                report(Violation::UnexpectedAnswer);
            }
        }
    }
}

fn shows(room: &Room, write: &RoomWrite) -> bool {
    match &write.change {
        RoomChange::Set { field, count, .. } => room.field(field) == Some((*count, write.mark)),
        _ => room.overrides.extensions.is_empty(),
    }
}

/// A room that no longer remembers the revision answers with its present one.
fn is_repeated(write: &RoomWrite, may_passes_end: bool) -> bool {
    match (&write.repeat, &write.answer) {
        (Some(Again::Answered(Some(again))), Some(first)) if again != first => {
            let is_forgotten =
                again.revision > first.revision + REVISIONS_KEPT || again.address != first.address;
            // The answer to a retry may have been the present state already.
            is_forgotten || (write.was_retried && again.revision > first.revision)
        }
        (Some(Again::Refused(code)), _) => {
            code == "unauthenticated" && write.pass.is_some() && may_passes_end
        }
        _ => true,
    }
}

fn refuses_a_stale_base(
    code: &str,
    write: &RoomWrite,
    (ledger, chain): (&Ledger, &Chain<'_>),
) -> bool {
    let Some(base) = &write.base else { return false };
    let (from, to) = (chain.step_to(base.revision), chain.after(write.span.to));
    let is_there = chain.states.get(from).is_some_and(|state| state.revision == base.revision);
    let (is_lost, after) = (!is_there || ledger.may_be_taken_back(write.span), &chain.states[to]);
    match (code, &write.change) {
        ("unknown_base", RoomChange::Set { .. }) if base.revision > 0 => {
            is_lost
                || after.revision > base.revision + REVISIONS_KEPT
                || after.address != base.address
        }
        ("edit_conflict", RoomChange::Set { field, theme, .. }) => {
            let may_differ = |step: Step| {
                let state = &chain.states[step];
                // A reset removes the very object that the field would go into.
                chain.revisions_in(step) > 1
                    || state.overrides.extensions.is_empty()
                    || state.field(field) != base.field(field)
                    || (theme.is_some() && state.theme != base.theme)
            };
            is_lost || (from + 1..=to).any(may_differ)
        }
        ("revision_mismatch", RoomChange::Reset) => is_lost || after.revision > base.revision,
        _ => false,
    }
}
