//! An older copy of PostgreSQL takes over under running nodes.

use serde_json::{Value, json};

use crate::cluster::answer_to;
use crate::rooms::{extend, furnish};
use crate::stall::lose_answer_to_commit;
use crate::support::client::Client;
use crate::support::eventually;
use crate::support::node::Node;
use crate::support::postgres::{self, Postgres};
use crate::support::process::Folder;
use crate::support::proxy::Proxy;

struct Pair {
    postgres: Postgres,
    nodes: [Node; 2],
    a: Client,
    b: Client,
    _assets: Folder,
}

async fn pair() -> Pair {
    let (postgres, assets) = (Postgres::start().await, Folder::create());
    let (database, storage) = (postgres.url(), format!("file://{}", assets.path().display()));
    let settings = [("database_url", &*database), ("storage_url", &storage)];
    let nodes = [Node::start(&settings).await, Node::start(&settings).await];
    let (a, b) =
        (nodes[0].client("ops-a", "admin").await, nodes[1].client("ops-b", "editor").await);
    Pair { postgres, nodes, a, b, _assets: assets }
}

/// Sends the edit until the database is there to answer.
async fn edit(client: &Client, id: &str, base: i64, patch: Value) -> (u16, Value) {
    let key = patch.to_string();
    let reply =
        answer_to(|| client.edit(id, base, patch.clone()).header("Idempotency-Key", &key)).await;
    (reply.status, reply.json())
}

#[tokio::test]
async fn edits_on_both_nodes_stay_and_no_number_is_used_twice() {
    let Pair { mut postgres, nodes, a, b, _assets } = pair().await;
    let id = a.create("any", json!({"a": 0, "b": 0, "c": 0})).await;
    postgres.stop().await;
    postgres.copy_data().await;
    postgres.restart().await;
    // Only the first node ever sees this revision.
    assert_eq!(edit(&a, &id, 1, json!({"c": "rolled back"})).await.1["revision"], 2);
    postgres.crash().await;
    postgres.go_back().await;

    let (status, first) = edit(&b, &id, 1, json!({"b": 1})).await;
    let (_, second) = edit(&a, &id, 1, json!({"a": 1})).await;

    assert_eq!((status, &second["config"]), (200, &json!({"a": 1, "b": 1, "c": 0})));
    assert!(first["revision"].as_i64().unwrap() > 2, "{first}");
    assert_eq!(edit(&a, &id, 2, json!({"b": 2})).await.1["code"], "unknown_base");
    a.get(format!("templates/{id}/config?revision=2")).await.problem(404, "not_found");
    nodes[0].stdout_of(&["verify"]).await;
}

#[tokio::test]
async fn a_slug_that_is_taken_again_at_once_refuses_the_lost_templates_base() {
    let Pair { mut postgres, nodes: _nodes, a, b, _assets } = pair().await;
    postgres.stop().await;
    postgres.copy_data().await;
    postgres.restart().await;
    let create = async |client: &Client| {
        let mut made = Value::Null;
        eventually("it is made", async || {
            let request = client.post("templates").header("Idempotency-Key", "lantern");
            let reply = request.json(json!({"name": "Lantern", "slug": "lantern"})).await;
            made = reply.json();
            reply.status == 201
        })
        .await;
        made["revision"].as_i64().unwrap()
    };
    // Nobody reads or edits it, so only its making tells the first node that it was there.
    let lost = create(&a).await;
    postgres.crash().await;
    postgres.go_back().await;

    assert!(create(&b).await > lost);
    let (_, refusal) = edit(&a, "lantern", lost, json!({"extensions": {}})).await;
    assert_eq!(refusal["code"], "unknown_base");
}

/// As for a node whose connections went silent with the old server's host.
#[tokio::test]
async fn the_only_node_that_saw_a_lost_revision_need_not_be_there_to_say_so() {
    let Pair { mut postgres, mut nodes, a, b, _assets } = pair().await;
    let id = a.create("any", json!({"a": 0, "b": 0})).await;
    postgres.stop().await;
    postgres.copy_data().await;
    postgres.restart().await;
    let lost = edit(&a, &id, 1, json!({"a": "rolled back"})).await.1["revision"].clone();
    nodes[0].process.freeze();
    postgres.crash().await;
    postgres.go_back().await;
    // Nor need the other have been running.
    nodes[1].process.stop(libc::SIGTERM).await;
    nodes[1].restart().await;

    let (_, next) = edit(&b, &id, 1, json!({"b": 1})).await;
    assert!(next["revision"].as_i64() > lost.as_i64(), "{next}");
    let stale = b.put(format!("templates/{id}/config")).header("If-Match", format!("\"{lost}\""));
    stale.json(json!({"a": 2, "b": 0})).await.expect(412);
}

#[tokio::test]
async fn a_node_that_has_stopped_is_not_waited_for() {
    let Pair { mut postgres, mut nodes, a, _assets, .. } = pair().await;
    let id = a.create("any", json!({})).await;
    assert!(nodes[1].process.stop(libc::SIGTERM).await.success());
    postgres.crash().await;
    postgres.restart().await;
    assert_eq!(edit(&a, &id, 1, json!({"a": 1})).await.1["revision"], 2);
}

#[tokio::test]
async fn a_jump_that_is_lost_in_its_turn_is_made_again() {
    let Pair { mut postgres, nodes: _nodes, a, b, _assets } = pair().await;
    let id = a.create("any", json!({"a": 0})).await;
    let other = a.create("any", json!({})).await;
    postgres.stop().await;
    postgres.copy_data().await;
    postgres.restart().await;
    assert_eq!(edit(&a, &id, 1, json!({"a": "rolled back"})).await.1["revision"], 2);
    postgres.crash().await;
    postgres.go_back().await;
    // Edits wait for the check, so the numbers have jumped by now. This one makes no revision.
    assert_eq!(edit(&a, &other, 1, json!({})).await.1["revision"], 1);
    postgres.crash().await;
    postgres.go_back().await;

    let (_, next) = edit(&b, &id, 1, json!({"b": 1})).await;
    assert!(next["revision"].as_i64().unwrap() > 2, "{next}");
}

#[tokio::test]
async fn a_restart_that_loses_nothing_keeps_the_numbers() {
    let Pair { mut postgres, nodes: _nodes, a, b, _assets } = pair().await;
    let id = a.create("any", json!({})).await;
    a.edit(&id, 1, json!({"a": 1})).await.ok();
    postgres.crash().await;
    postgres.restart().await;
    assert_eq!(edit(&b, &id, 2, json!({"b": 1})).await.1["revision"], 3);
    assert_eq!(edit(&a, &id, 2, json!({"a": 2})).await.1["revision"], 4);
}

async fn edit_room(client: &Client, base: i64, fields: Value) -> Value {
    let key = fields.to_string();
    answer_to(|| extend(client, base, fields.clone()).header("Idempotency-Key", &key)).await.json()
}

#[tokio::test]
async fn a_rooms_edit_that_is_all_that_was_lost_makes_the_numbers_jump() {
    let Pair { mut postgres, nodes, a, _assets, .. } = pair().await;
    let b = a.at(nodes[1].url());
    furnish(&a).await;
    postgres.stop().await;
    postgres.copy_data().await;
    postgres.restart().await;
    assert_eq!(edit_room(&a, 1, json!({"a": "rolled back"})).await["revision"], 2);
    postgres.crash().await;
    postgres.go_back().await;

    let next = edit_room(&b, 1, json!({"b": 1})).await;
    assert!(next["revision"].as_i64().unwrap() > 2, "{next}");
    assert_eq!(edit_room(&a, 2, json!({"b": 2})).await["code"], "unknown_base");
    let merged = edit_room(&a, 1, json!({"c": 1})).await;
    assert_eq!(merged["overrides"]["extensions"], json!({"b": 1, "c": 1}));
}

/// No node knows that it has written this revision, but one has shown it to a client.
#[tokio::test]
async fn a_rooms_revision_that_was_only_read_is_missed_too() {
    let mut postgres = Postgres::start().await;
    let proxy = Proxy::start(postgres.port.address()).await;
    let node =
        Node::start(&[("database_url", &postgres::url(proxy.port.number, "postgres"))]).await;
    let admin = node.client("ops-a", "admin").await;
    furnish(&admin).await;
    postgres.stop().await;
    postgres.copy_data().await;
    postgres.restart().await;
    answer_to(|| admin.edit_room("lounge", 1, json!({}))).await.ok();
    let lost = || extend(&admin, 1, json!({"a": "rolled back"}));
    lose_answer_to_commit((&postgres.url(), &proxy), "rooms", lost).await;
    assert_eq!(answer_to(|| admin.get("rooms/lounge")).await.ok()["revision"], 2);
    postgres.crash().await;
    postgres.go_back().await;

    let next = edit_room(&admin, 1, json!({"b": 1})).await;
    assert!(next["revision"].as_i64().unwrap() > 2, "{next}");
}
