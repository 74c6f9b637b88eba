//! A room's known states in order, and the steps between them at which each write can have landed.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::rc::Rc;

use crate::checker::checks::findings::{Findings, Violation};
use crate::checker::ledger::{Ledger, Mark, Millis, Outcome, Revision};
use crate::checker::room_ledger::{Room, RoomChange, RoomLedger, RoomWrite, Shown};

/// The index of a state, and so of the revisions that lead to it from the state before.
pub type Step = usize;

pub struct Chain<'a> {
    /// The first is at revision 0. None is from a database that may have been thrown away.
    pub states: Vec<Rc<Room>>,
    pub writes: Vec<Placed<'a>>,
    /// The write that is known to have made a state.
    makers: HashMap<Step, Mark>,
    /// When an answer had come, with the latest state that any had shown by then.
    answered: Vec<(Millis, Step)>,
    /// When a request began, with the earliest state that it or any later one was shown.
    asked: Vec<(Millis, Step)>,
}

pub struct Placed<'a> {
    pub write: &'a RoomWrite,
    pub steps: Range<Step>,
    pub has_landed: bool,
}

impl<'a> Chain<'a> {
    pub fn new(ledger: &Ledger, room: &'a RoomLedger, findings: &mut Findings) -> Self {
        let mut named = HashMap::new();
        for Shown { room, .. } in &room.shown {
            let first = *named.entry(room.revision).or_insert(room);
            if first != room {
                findings.add(Violation::NumberReused, (first, room));
            }
        }
        let kept =
            Vec::from_iter(room.shown.iter().filter(|it| !ledger.may_be_taken_back(it.span)));
        let mut chain = Self::of_states(&kept);
        for shown in kept {
            if chain.step_to(shown.room.revision) < chain.before(shown.span.from) {
                findings.add(Violation::Lost, ("the room went back to", shown));
            }
        }
        for write in &room.writes {
            let placed = chain.place(ledger, write);
            if placed.has_landed
                && let Some(made) = write.answer.as_ref().filter(|_| !write.was_retried)
                && let Some(other) = chain.makers.insert(chain.step_to(made.revision), write.mark)
            {
                findings.add(Violation::NumberReused, (other, write));
            }
            chain.writes.push(placed);
        }
        chain
    }

    fn of_states(shown: &[&Shown]) -> Self {
        let mut states = BTreeMap::from([(0, Rc::default())]);
        states.extend(shown.iter().map(|shown| (shown.room.revision, shown.room.clone())));
        let states: Vec<Rc<Room>> = states.into_values().collect();
        let in_order = |time_of: fn(&Shown) -> Millis| {
            let step =
                |it: &Shown| states.partition_point(|state| state.revision < it.room.revision);
            let mut times = Vec::from_iter(shown.iter().map(|it| (time_of(it), step(it))));
            times.sort();
            times
        };
        let (mut answered, mut asked) = (in_order(|it| it.span.to), in_order(|it| it.span.from));
        (1..shown.len()).for_each(|at| answered[at].1 = answered[at].1.max(answered[at - 1].1));
        (1..shown.len()).rev().for_each(|at| asked[at - 1].1 = asked[at - 1].1.min(asked[at].1));
        Self { states, writes: Vec::new(), makers: HashMap::new(), answered, asked }
    }

    fn place(&self, ledger: &Ledger, write: &'a RoomWrite) -> Placed<'a> {
        let has_landed = matches!(ledger.kept(&write.outcome, write.span), Outcome::Answered(_));
        let (first, end) = (self.before(write.span.from) + 1, self.states.len());
        let answered = write.answer.as_ref().map(|room| self.step_to(room.revision));
        // Its key is lost with it, so another sending can land anew.
        let has_one_place = has_landed || write.repeat.is_none();
        let steps = match answered {
            _ if matches!(write.outcome, Outcome::Refused(_)) => first..first,
            Some(step) if !write.was_retried && has_one_place => first.max(step)..step + 1,
            // A retry may be answered with a later state than the one that it made.
            Some(step) if has_landed => first..step + 1,
            None if has_landed => first..self.after(write.span.to) + 1,
            _ => first..end,
        };
        Placed { write, steps, has_landed }
    }

    /// The latest state that the room is known to have reached before `time`.
    pub fn before(&self, time: Millis) -> Step {
        let earlier = self.answered.partition_point(|(at, _)| *at < time);
        self.answered[..earlier].last().map_or(0, |(_, step)| *step)
    }

    /// The earliest state that the room cannot have passed at `time`.
    pub fn after(&self, time: Millis) -> Step {
        self.asked[self.asked.partition_point(|(at, _)| *at <= time)].1
    }

    pub fn step_to(&self, revision: Revision) -> Step {
        self.states.partition_point(|state| state.revision < revision)
    }

    /// More than one if nobody was shown those between, or if the numbers jump.
    pub fn revisions_in(&self, step: Step) -> Revision {
        self.states[step].revision - self.states[step - 1].revision
    }

    pub fn may_be_in(&self, Placed { write, steps, .. }: &Placed<'_>, step: Step) -> bool {
        let is_anothers = self.makers.get(&step).is_some_and(|maker| *maker != write.mark);
        steps.contains(&step) && (!is_anothers || self.revisions_in(step) > 1)
    }

    /// Those that were not refused.
    pub fn all(&self, change: &RoomChange) -> Vec<&Placed<'a>> {
        let is_one = |it: &&Placed<'_>| it.write.change == *change && !it.steps.is_empty();
        self.writes.iter().filter(is_one).collect()
    }
}
