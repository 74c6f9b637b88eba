//! A room's edits, when their node loses the database or is stopped.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::cluster::answer_to;
use crate::stall::{Stall, lose_answer_to_commit};
use crate::support::client::{Client, Request};
use crate::support::eventually;
use crate::support::node::Node;
use crate::support::postgres::{self, Postgres, fresh_database};
use crate::support::proxy::Proxy;

/// Brings the room `lounge` to revision 1.
pub async fn furnish(admin: &Client) {
    let theme = admin.live_theme(json!({"customizable": ["/extensions"]})).await;
    admin.edit_room("lounge", 0, json!({"theme": theme})).await.ok();
}

pub fn extend(client: &Client, base: i64, fields: Value) -> Request {
    client.edit_room("lounge", base, json!({"overrides": {"extensions": fields}}))
}

#[tokio::test]
async fn an_edit_whose_commit_went_unanswered_is_made_once() {
    let postgres = Postgres::start().await;
    let proxy = Proxy::start(postgres.port.address()).await;
    let node =
        Node::start(&[("database_url", &postgres::url(proxy.port.number, "postgres"))]).await;
    let admin = node.client("ops-a", "admin").await;
    furnish(&admin).await;
    // With no base, only its key keeps it from undoing the next edit.
    let save = || {
        let request = admin.patch("rooms/lounge").header("If-Match", "*");
        request.header("Idempotency-Key", "k").json(json!({"overrides": {"extensions": {"a": 1}}}))
    };

    lose_answer_to_commit((&postgres.url(), &proxy), "rooms", save).await;
    let next = || extend(&admin, 2, json!({"a": 2})).header("Idempotency-Key", "next");
    assert_eq!(answer_to(next).await.ok()["revision"], 3);

    let again = answer_to(save).await.ok();
    assert_eq!(
        (&again["revision"], &again["overrides"]["extensions"]["a"]),
        (&json!(2), &json!(1))
    );
    let room = answer_to(|| admin.get("rooms/lounge")).await.ok();
    assert_eq!((&room["revision"], &room["overrides"]["extensions"]["a"]), (&json!(3), &json!(2)));
}

#[tokio::test]
async fn a_node_that_is_stopped_writes_or_refuses_the_edits_that_it_has_queued() {
    let database = fresh_database().await;
    let mut node = Node::start(&[("database_url", &database)]).await;
    let admin = node.client("ops-a", "admin").await;
    furnish(&admin).await;
    let mut stall = Stall::before_commit(&database).await;
    tokio::select! {
        reply = extend(&admin, 1, json!({"abandoned": 1})).into_future() => panic!("{reply:?}"),
        () = stall.until_reached() => {}
    }

    let edits = (0..20).map(|n| extend(&admin, 1, json!({n.to_string(): 1})).try_send());
    let stop = async {
        // Sent after the edits, so that they have all but surely been taken in.
        admin.get("rooms/lounge").await.ok();
        node.process.signal(libc::SIGTERM);
        eventually("it is stopping", async || node.process.log().contains("stopping")).await;
        stall.release().await;
        eventually("it has ended", async || node.process.status().is_some()).await;
    };
    let (replies, ()) = tokio::join!(biased; join_all(edits), stop);
    assert!(node.process.status().unwrap().success());

    let mut expected = json!({"abandoned": 1});
    for (n, reply) in replies.iter().enumerate() {
        if reply.as_ref().is_ok_and(|reply| reply.status == 200) {
            expected[n.to_string()] = json!(1);
        }
    }
    node.restart().await;
    assert_eq!(admin.get("rooms/lounge").await.ok()["overrides"]["extensions"], expected);
}
