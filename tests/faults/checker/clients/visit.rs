//! A client's requests to one room, each noted in that room's ledger.

use std::cell::{Cell, RefMut};
use std::rc::Rc;

use serde_json::json;

use crate::checker::ledger::{Answer, Mark, Millis, Outcome, Span, now};
use crate::checker::operator::Operator;
use crate::checker::room_ledger::{Again, Room, RoomChange, RoomLedger, RoomWrite, Shown};
use crate::support::client::{Client, Request};

pub struct Visit<'a> {
    me: &'a Operator,
    id: String,
    /// With none, the client's own token is used.
    pass: Option<String>,
    /// The address of the room that gave out the pass.
    pass_address: Option<String>,
}

impl<'a> Visit<'a> {
    pub fn as_app(me: &'a Operator, id: String) -> Self {
        Self { me, id, pass: None, pass_address: None }
    }

    /// Goes on with a new pass, and gives the room as that first reads it.
    pub async fn with_pass(mut self) -> Option<(Self, Rc<Room>)> {
        let user = json!({"user": format!("user {}", self.me.number)});
        let ask = |app: &Client| app.post(format!("rooms/{}/passes", self.id)).json(user.clone());
        self.pass = Some(self.me.ask(&[], ask).await?.json()["token"].as_str()?.to_owned());
        let room = self.read().await?;
        self.pass_address = Some(room.address.clone());
        Some((self, room))
    }

    pub async fn read(&self) -> Option<Rc<Room>> {
        let (began, plausible) = (now(), if self.pass.is_some() { &[401][..] } else { &[] });
        let get = |client: &Client| self.caller(client).get(format!("rooms/{}", self.id));
        let reply = self.me.ask(plausible, get).await.filter(|reply| reply.status == 200)?;
        Some(self.note_shown(&reply.body, began))
    }

    /// Submits a write, and now and then repeats it. Gives the room that it was answered with.
    pub async fn write(&self, change: RoomChange, base: Option<Rc<Room>>) -> Option<Rc<Room>> {
        let (mark, began, attempts) = (self.me.workload.next_mark(), now(), Cell::new(0));
        let request = |client: &Client| {
            attempts.update(|count| count + 1);
            self.request(&self.caller(client), (&change, mark), base.as_deref())
        };
        let room_in =
            |answer: Answer| answer.revision.map(|_| self.note_shown(&answer.body, began));
        let (outcome, answer) = match self.me.submit(mark, request).await {
            Ok(answer) => (Outcome::Answered(Vec::from_iter(answer.revision)), room_in(answer)),
            Err(outcome) => (outcome, None),
        };
        let (span, was_retried) = (Span::since(began), attempts.get() > 1);
        self.me.count(mark, &outcome);
        let mut repeat = None;
        let rarity = if matches!(change, RoomChange::Set { .. }) { 20 } else { 2 };
        if matches!(outcome, Outcome::Answered(_)) && self.me.one_in(rarity) {
            repeat = Some(match self.me.send_again(mark, request).await {
                Some(Answer { code: Some(code), .. }) => Again::Refused(code),
                Some(again) => Again::Answered(room_in(again)),
                None => Again::Unknown,
            });
        }
        let (pass, room) = (self.pass_address.clone(), answer.clone());
        let write =
            RoomWrite { mark, change, base, pass, span, was_retried, outcome, answer, repeat };
        self.ledger().writes.push(write);
        room
    }

    fn request(
        &self,
        caller: &Client,
        (change, mark): (&RoomChange, Mark),
        base: Option<&Room>,
    ) -> Request {
        let path = format!("rooms/{}", self.id);
        let query = base.map(|base| format!("?base={}", base.revision)).unwrap_or_default();
        match change {
            RoomChange::Set { field, count, theme } => {
                let mut patch = json!({"overrides": {"extensions": {field: [count, mark]}}});
                theme.iter().for_each(|theme| patch["theme"] = json!(theme));
                let request = caller.patch(path + &query).json(patch);
                if base.is_some() { request } else { request.header("if-match", "*") }
            }
            RoomChange::Reset => caller.post(format!("{path}/reset{query}")),
            RoomChange::Delete => caller.delete(path),
        }
    }

    fn caller(&self, client: &Client) -> Client {
        let mut caller = client.clone();
        caller.token = self.pass.clone().or(caller.token);
        caller
    }

    fn note_shown(&self, body: &[u8], began: Millis) -> Rc<Room> {
        let room = Rc::new(serde_json::from_slice::<Room>(body).unwrap());
        self.ledger().shown.push(Shown { room: room.clone(), span: Span::since(began) });
        room
    }

    fn ledger(&self) -> RefMut<'_, RoomLedger> {
        let rooms = self.me.workload.rooms.borrow_mut();
        RefMut::map(rooms, |rooms| rooms.entry(self.id.clone()).or_default())
    }
}
