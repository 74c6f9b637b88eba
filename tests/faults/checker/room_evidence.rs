//! What the servers hold of rooms after a run. A room has no history to read, only its last state.

use std::collections::BTreeMap;
use std::time::Duration;

use futures_util::StreamExt;
use futures_util::future::join_all;
use futures_util::stream::iter;
use serde::Deserialize;
use serde_json::json;

use super::collect::{every, read};
use super::ledger::Outcome;
use super::room_ledger::{Again, Extended, Room, RoomLedger, RoomWrite};
use crate::support::client::Client;
use crate::support::eventually;

/// What is promised, and so not a guess at how fast the machine is.
const OLDEST_LOOK: Duration = Duration::from_secs(1);
const ROOMS_AT_ONCE: usize = 8;

#[derive(Default)]
pub struct RoomEvidence {
    /// Every room that a client has used, by its id.
    pub rooms: BTreeMap<String, Ending>,
    pub listed: Vec<Listed>,
    /// By each theme's id.
    pub usage: BTreeMap<String, usize>,
}

#[derive(Debug)]
pub struct Ending {
    pub room: Room,
    /// From each node.
    pub looks: Vec<Look>,
}

#[derive(Debug, PartialEq, Deserialize)]
pub struct Look {
    /// The theme's.
    pub id: Option<String>,
    pub config: Extended,
}

#[derive(Debug, Deserialize)]
pub struct Listed {
    #[serde(rename = "room")]
    pub id: String,
    #[serde(flatten)]
    pub room: Room,
}

impl RoomEvidence {
    pub async fn collect(
        admins: &[Client],
        themes: &[String],
        ledgers: &BTreeMap<String, RoomLedger>,
    ) -> Self {
        for (id, _) in ledgers.iter().filter(|(_, it)| it.writes.iter().any(may_still_wait)) {
            join_all(admins.iter().map(|admin| wait_for_queue(admin, id))).await;
        }
        tokio::time::sleep(OLDEST_LOOK).await;
        let ending = async |id: &String| {
            let room: Room = read(&admins[0], &format!("rooms/{id}")).await;
            let looks = join_all(admins.iter().map(|admin| read(admin, &room.address))).await;
            (id.clone(), Ending { room, looks })
        };
        let usage = async |theme: &String| {
            let usage = admins[0].get(format!("templates/{theme}/usage")).await.ok();
            (theme.clone(), usage["rooms"].as_u64().unwrap() as usize)
        };
        Self {
            rooms: iter(ledgers.keys()).map(ending).buffered(ROOMS_AT_ONCE).collect().await,
            listed: every(&admins[0], "rooms?").await,
            usage: iter(themes).then(usage).collect().await,
        }
    }
}

fn may_still_wait(write: &RoomWrite) -> bool {
    write.outcome == Outcome::Unknown
        || write.was_retried
        || matches!(write.repeat, Some(Again::Unknown))
}

/// An edit that changes nothing is answered after those that the node has queued for the room.
async fn wait_for_queue(admin: &Client, room: &str) {
    eventually("the node has no edit left for the room", async || {
        let nothing = admin.patch(format!("rooms/{room}")).header("if-match", "*").json(json!({}));
        nothing.await.status == 200
    })
    .await;
}
