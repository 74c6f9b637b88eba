//! An app's server and its users, who dress rooms.

use std::rc::Rc;

use futures_util::future::join_all;

use super::visit::Visit;
use crate::checker::operator::Operator;
use crate::checker::room_ledger::{CHOICE, COUNTER, Room, RoomChange};
use crate::support::client::Client;

const EDITS_PER_PASS: usize = 20;
const ROOMS_AT_ONCE: usize = 4;

fn home(me: &Operator) -> Visit<'_> {
    Visit::as_app(me, format!("shared-{}", me.home))
}

fn choice(me: &Operator) -> RoomChange {
    let themes = &me.workload.themes;
    let theme = Some(themes[me.below(themes.len())].clone());
    RoomChange::Set { field: CHOICE.into(), count: 0, theme }
}

/// Nothing can be overridden in a room with no theme, so that gets one first.
async fn raise(me: &Operator, visit: &Visit<'_>, field: &str, base: Rc<Room>) -> Option<Rc<Room>> {
    let count = base.field(field).map_or(0, |(count, _)| count) + 1;
    let raised = RoomChange::Set { field: field.into(), count, theme: None };
    visit.write(if base.theme.is_some() { raised } else { choice(me) }, Some(base)).await
}

/// A bare room is left alone, since the checks expect each answered write to make a revision.
async fn reset(visit: &Visit<'_>, base: Rc<Room>) -> Option<Rc<Room>> {
    match base.overrides.extensions.is_empty() {
        true => Some(base),
        false => visit.write(RoomChange::Reset, Some(base)).await,
    }
}

/// Each edit is based on its last answer, which the other hosts have made stale. A choice has no
/// base and needs no theme, so after a deletion only the end of the pass can refuse it.
pub async fn host(me: &Operator) -> Option<()> {
    let ((visit, mut room), field) = (home(me).with_pass().await?, format!("host{}", me.number));
    for _ in (0..EDITS_PER_PASS).take_while(|_| !me.has_resumed()) {
        let answer = match me.one_in(3) {
            true => visit.write(choice(me), None).await,
            false => raise(me, &visit, &field, room).await,
        };
        room = if let Some(room) = answer { room } else { visit.read().await? };
    }
    // This leaves the look in a node's cache, where it must not stay.
    me.ask(&[404], |client: &Client| client.get(&room.address)).await.map(drop)
}

pub async fn count(me: &Operator) -> Option<()> {
    let visit = home(me);
    raise(me, &visit, COUNTER, visit.read().await?).await.map(drop)
}

/// Two writes race to give each room its row. Some are deletions, which give it one too.
pub async fn found(me: &Operator) -> Option<()> {
    let batch = me.workload.next_mark();
    let write = async |number: usize| {
        let visit = Visit::as_app(me, format!("new-{batch}-{}", number / 2));
        me.choose_another_node();
        let room = match me.below(8) {
            0 => visit.write(RoomChange::Delete, None).await?,
            1..4 => visit.write(choice(me), None).await?,
            _ => visit.write(choice(me), Some(Rc::default())).await?,
        };
        if me.one_in(4) { reset(&visit, room).await } else { None }
    };
    join_all((0..2 * ROOMS_AT_ONCE).map(write)).await;
    Some(())
}

/// A reset needs the very latest revision, so it takes several tries.
pub async fn clear(me: &Operator) -> Option<()> {
    let visit = home(me);
    for _ in 0..5 {
        if reset(&visit, visit.read().await?).await.is_some() {
            break;
        }
    }
    if me.one_in(2) {
        visit.write(RoomChange::Delete, None).await;
    }
    Some(())
}
