//! Looks, the list of rooms and the counts of themes all agree with the rooms themselves.

use crate::checker::checks::findings::{Findings, Violation};
use crate::checker::room_evidence::{Ending, Listed, RoomEvidence};

pub fn check(RoomEvidence { rooms, listed, usage }: &RoomEvidence, findings: &mut Findings) {
    for (id, ending @ Ending { room, looks }) in rooms {
        if looks.iter().any(|look| (&look.id, &look.config) != (&room.theme, &room.overrides)) {
            findings.add(Violation::Diverged, (id, ending));
        }
    }
    // Every room that has been edited since it was last deleted has a theme.
    let dressed = rooms.iter().filter(|(_, ending)| ending.room.theme.is_some());
    let dressed = Vec::from_iter(dressed.map(|(id, ending)| (id, &ending.room)));
    let mut found = Vec::from_iter(listed.iter().map(|Listed { id, room }| (id, room)));
    found.sort_by_key(|(id, _)| *id);
    let mut pairs = (0..found.len().max(dressed.len())).map(|at| (found.get(at), dressed.get(at)));
    if let Some(difference) = pairs.find(|(found, dressed)| found != dressed) {
        findings.add(Violation::Diverged, ("listed, and read", difference));
    }
    for (theme, count) in usage {
        let having = listed.iter().filter(|it| it.room.theme.as_ref() == Some(theme)).count();
        if having != *count {
            findings.add(Violation::Miscounted, (theme, count, having));
        }
    }
}
