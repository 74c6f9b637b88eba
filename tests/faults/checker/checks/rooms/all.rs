//! Runs every check of rooms.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::chain::Chain;
use super::{answers, endings, tally, values};
use crate::checker::checks::findings::Findings;
use crate::checker::ledger::{Ledger, Millis, Span};
use crate::checker::room_evidence::RoomEvidence;
use crate::checker::room_ledger::{RoomLedger, Shown};

const AFTER_THE_RUN: Span = Span { from: Millis::MAX, to: Millis::MAX };

pub fn check_rooms(
    ledger: &Ledger,
    rooms: &mut BTreeMap<String, RoomLedger>,
    evidence: &RoomEvidence,
    findings: &mut Findings,
) {
    for (id, room) in rooms {
        let last = Rc::new(evidence.rooms[id].room.clone());
        room.shown.push(Shown { room: last, span: AFTER_THE_RUN });
        let mut found = Findings::default();
        let chain = Chain::new(ledger, room, &mut found);
        answers::check(ledger, &chain, &mut found);
        values::check(&chain, &mut found);
        tally::check(ledger, &chain, &mut found);
        for (violation, details) in found.0 {
            let named = details.into_iter().map(|detail| format!("{id}: {detail}"));
            findings.0.entry(violation).or_default().extend(named);
        }
    }
    endings::check(evidence, findings);
}
