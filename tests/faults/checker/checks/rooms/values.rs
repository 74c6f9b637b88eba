//! A value comes once, from a write that can have landed there and whose author had seen the value
//! before. It goes only when it is replaced, or the room is reset or deleted.

use std::collections::{HashMap, HashSet};

use super::chain::{Chain, Placed, Step};
use crate::checker::checks::findings::{Findings, Violation};
use crate::checker::ledger::Outcome;
use crate::checker::room_ledger::{CHOICE, Room, RoomChange};

pub fn check(chain: &Chain<'_>, findings: &mut Findings) {
    let by_mark: HashMap<_, _> = chain.writes.iter().map(|it| (it.write.mark, it)).collect();
    let (resets, deletions) = (chain.all(&RoomChange::Reset), chain.all(&RoomChange::Delete));
    let (blank, mut arrived) = (Room::default(), HashSet::new());
    for step in 1..chain.states.len() {
        let (last, new) = (&*chain.states[step - 1], &*chain.states[step]);
        let mut report = |violation| findings.add(violation, (last, new));
        let has_one_of = |writes: &[&Placed<'_>]| writes.iter().any(|it| chain.may_be_in(it, step));
        let was_deleted = last.revision > 0 && last.address != new.address;
        if was_deleted && !has_one_of(&deletions) {
            report(Violation::Unexplained);
        }
        let old = if was_deleted { &blank } else { last };
        let has_dropped = old.overrides.extensions.keys().any(|field| new.field(field).is_none());
        if has_dropped && !has_one_of(&resets) {
            report(Violation::Lost);
        }
        for (field, &(count, mark)) in &new.overrides.extensions {
            if old.field(field) != Some((count, mark)) {
                let violation = match by_mark.get(&mark) {
                    Some(_) if !arrived.insert(mark) => Some(Violation::Doubled),
                    Some(placed) => judge_arrival(chain, placed, step, (field, count)),
                    None => Some(Violation::Unexplained),
                };
                violation.into_iter().for_each(&mut report);
            }
        }
        let choice = new.field(CHOICE).and_then(|(_, mark)| by_mark.get(&mark));
        let theme = match choice.map(|placed| &placed.write.change) {
            Some(RoomChange::Set { theme, .. }) => theme,
            // A choice may have come, and been reset, unseen.
            _ if chain.revisions_in(step) > 1 => &new.theme,
            _ => &old.theme,
        };
        if *theme != new.theme {
            report(Violation::Torn);
        }
    }
    for Placed { write, steps, has_landed } in resets {
        let follows_base = |base: &Room| steps.contains(&chain.step_to(base.revision + 1));
        if *has_landed && !write.base.as_deref().is_some_and(follows_base) {
            findings.add(Violation::Overwritten, write);
        }
    }
}

fn judge_arrival(
    chain: &Chain<'_>,
    placed @ Placed { write, .. }: &Placed<'_>,
    step: Step,
    value: (&String, u64),
) -> Option<Violation> {
    let (last, new) = (&chain.states[step - 1], &chain.states[step]);
    let is_its_own =
        matches!(&write.change, RoomChange::Set { field, count, .. } if (field, *count) == value);
    let had_not_seen = |base: &Room| base.field(value.0) != last.field(value.0);
    Some(match write.outcome {
        _ if !is_its_own => Violation::Unexplained,
        Outcome::Refused(_) => Violation::RefusedButWritten,
        _ if !chain.may_be_in(placed, step) => Violation::Doubled,
        _ if write.pass.as_ref().is_some_and(|address| *address != new.address) => {
            Violation::WrittenWithEndedPass
        }
        _ if chain.revisions_in(step) == 1 && write.base.as_deref().is_some_and(had_not_seen) => {
            Violation::Overwritten
        }
        _ => return None,
    })
}
