//! Counts also what nobody was shown: each revision needs a write of its own, each answered write
//! a revision of its own, and a counter must add up.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::chain::{Chain, Placed, Step};
use crate::checker::checks::findings::{Findings, Violation};
use crate::checker::ledger::{Ledger, Revision};
use crate::checker::room_ledger::{COUNTER, RoomChange};

/// Far more than a room gets between two answers. A second jump is only the microseconds since the first.
const LEAST_JUMP: Revision = 1 << 17;

pub fn check(ledger: &Ledger, chain: &Chain<'_>, findings: &mut Findings) {
    let jumps = |step| chain.revisions_in(step) >= LEAST_JUMP;
    let around = |step: Step| &chain.states[step - 1..=step];
    if ledger.taken_back.is_empty() {
        let jumped = (1..chain.states.len()).filter(|step| jumps(*step));
        jumped.for_each(|step| findings.add(Violation::Gap, around(step)));
    }
    let at_least = |step| if jumps(step) { 1 } else { chain.revisions_in(step) };
    for step in pair_up(chain, |_| true, at_least).unfilled {
        findings.add(Violation::Doubled, ("a revision has no write", around(step)));
    }
    for index in pair_up(chain, |it| it.has_landed, |step| chain.revisions_in(step)).left_over {
        findings.add(Violation::Lost, ("a write has no revision", chain.writes[index].write));
    }
    if chain.all(&RoomChange::Reset).is_empty() && chain.all(&RoomChange::Delete).is_empty() {
        check_counter(chain, findings);
    }
}

#[derive(Default)]
struct Unpaired {
    unfilled: Vec<Step>,
    /// Indexes of the chain's writes.
    left_over: Vec<usize>,
}

/// Gives each of a step's `places` to the write whose last chance comes first. No other way of
/// pairing them leaves fewer out.
fn pair_up(
    chain: &Chain<'_>,
    takes_part: impl Fn(&Placed<'_>) -> bool,
    places: impl Fn(Step) -> Revision,
) -> Unpaired {
    let mut later =
        Vec::from_iter(chain.writes.iter().enumerate().filter(|(_, it)| takes_part(it)));
    later.sort_by_key(|(_, placed)| Reverse(placed.steps.start));
    let (mut waiting, mut unpaired) = (BinaryHeap::new(), Unpaired::default());
    for step in 1..chain.states.len() {
        while let Some((index, placed)) = later.pop_if(|(_, it)| it.steps.start <= step) {
            waiting.push(Reverse((placed.steps.end, index)));
        }
        let mut free = places(step);
        while free > 0
            && let Some(Reverse((end, index))) = waiting.pop()
        {
            if step < end { free -= 1 } else { unpaired.left_over.push(index) }
        }
        unpaired.unfilled.extend((free > 0).then_some(step));
    }
    unpaired.left_over.extend(waiting.into_iter().map(|Reverse((_, index))| index));
    unpaired.left_over.extend(later.into_iter().map(|(index, _)| index));
    unpaired
}

/// Each answered increment has a count of its own, and only unknown ones can have made the rest.
fn check_counter(chain: &Chain<'_>, findings: &mut Findings) {
    let (mut answered, mut unknown) = (HashSet::new(), 0);
    for Placed { write, steps, has_landed } in &chain.writes {
        if let RoomChange::Set { field, count, .. } = &write.change
            && field == COUNTER
        {
            unknown += usize::from(!has_landed && !steps.is_empty());
            if *has_landed && !answered.insert(*count) {
                findings.add(Violation::Overwritten, write);
            }
        }
    }
    let last = chain.states.last().and_then(|room| room.field(COUNTER));
    let (count, answered) = (last.map_or(0, |(count, _)| count as usize), answered.len());
    if !(answered..=answered + unknown).contains(&count) {
        let detail = format!("{answered} answered and {unknown} unknown increments made {count}");
        findings.add(Violation::Diverged, detail);
    }
}
