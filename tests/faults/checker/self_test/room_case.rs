//! A made-up run on one room. Each request is sent ten milliseconds after the last.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::case::{at, done, span_of};
use crate::checker::checks::{Findings, Violation, check_rooms};
use crate::checker::ledger::{Ledger, Mark, Outcome};
use crate::checker::room_evidence::{Ending, Listed, Look, RoomEvidence};
use crate::checker::room_ledger::{CHOICE, Room, RoomChange, RoomLedger, RoomWrite, Shown};

pub const ID: &str = "lounge";

pub struct RoomCase {
    pub ledger: Ledger,
    /// What the server holds.
    pub room: Room,
    notes: RoomLedger,
    requests: Mark,
}

pub fn set(field: &str, count: u64) -> RoomChange {
    RoomChange::Set { field: field.into(), count, theme: None }
}

pub fn choose(theme: &str) -> RoomChange {
    RoomChange::Set { field: CHOICE.into(), count: 0, theme: Some(theme.into()) }
}

impl RoomCase {
    /// At revision 1, with a theme.
    pub fn new() -> Self {
        let room = Room { address: "first".into(), ..Room::default() };
        let mut case =
            Self { ledger: Ledger::default(), room, notes: RoomLedger::default(), requests: 0 };
        case.write(choose("dawn"));
        case
    }

    /// Notes a write, whose base is the room as it is. The server does nothing.
    pub fn sent(&mut self, change: RoomChange, outcome: Outcome) -> &mut RoomWrite {
        self.requests += 1;
        self.notes.writes.push(RoomWrite {
            mark: self.requests,
            change,
            base: Some(Rc::new(self.room.clone())),
            pass: None,
            span: span_of(self.requests),
            was_retried: false,
            outcome,
            answer: None,
            repeat: None,
        });
        self.noted(self.requests)
    }

    /// The server makes a revision of the write with this mark.
    pub fn land(&mut self, mark: Mark) {
        let (change, room) = (self.noted(mark).change.clone(), &mut self.room);
        room.revision += 1;
        match change {
            RoomChange::Set { field, count, theme } => {
                room.overrides.extensions.insert(field, (count, mark));
                room.theme = theme.or(room.theme.take());
            }
            RoomChange::Reset => room.overrides.extensions.clear(),
            RoomChange::Delete => {
                let (revision, address) = (room.revision, format!("after {mark}"));
                *room = Room { revision, address, ..Room::default() };
            }
        }
    }

    /// Answers a write with the room as it is.
    pub fn answer(&mut self, mark: Mark) -> &mut RoomWrite {
        let room = self.show();
        let write = self.noted(mark);
        (write.outcome, write.answer) = (at(room.revision), Some(room));
        write
    }

    /// Sends, lands and answers.
    pub fn write(&mut self, change: RoomChange) -> &mut RoomWrite {
        let is_deletion = change == RoomChange::Delete;
        let mark = self.sent(change, done()).mark;
        self.land(mark);
        if is_deletion { self.noted(mark) } else { self.answer(mark) }
    }

    pub fn read(&mut self) -> Rc<Room> {
        self.requests += 1;
        self.show()
    }

    fn show(&mut self) -> Rc<Room> {
        let room = Rc::new(self.room.clone());
        self.notes.shown.push(Shown { room: room.clone(), span: span_of(self.requests) });
        room
    }

    pub fn noted(&mut self, mark: Mark) -> &mut RoomWrite {
        self.notes.writes.iter_mut().find(|write| write.mark == mark).unwrap()
    }

    pub fn found(self) -> Vec<Violation> {
        self.found_with(|_| {})
    }

    pub fn found_with(self, damage: impl FnOnce(&mut RoomEvidence)) -> Vec<Violation> {
        let Self { ledger, room, notes, .. } = self;
        let looks = vec![Look { id: room.theme.clone(), config: room.overrides.clone() }];
        let listed = room.theme.as_ref().map(|_| Listed { id: ID.into(), room: room.clone() });
        let mut evidence = RoomEvidence {
            listed: Vec::from_iter(listed),
            usage: room.theme.iter().map(|theme| (theme.clone(), 1)).collect(),
            rooms: BTreeMap::from([(ID.into(), Ending { room, looks })]),
        };
        damage(&mut evidence);
        let mut findings = Findings::default();
        check_rooms(&ledger, &mut BTreeMap::from([(ID.into(), notes)]), &evidence, &mut findings);
        findings.0.into_keys().collect()
    }
}
