//! Large edits take turns: they all get their answer, in bounded memory, and small ones go on.

use std::cell::Cell;

use futures_util::future::{Either, join_all, select};
use serde_json::{Value, json};

use crate::support::client::{Client, Request};
use crate::support::node::Node;

const MOST_MIB: u64 = 400;
const PATIENT: &[(&str, &str)] = &[("lock_wait", "50s")];

/// Text that takes the most memory as a tree: 8 bytes an item.
fn small_objects(count: usize, value: usize) -> String {
    format!("[{}]", vec![format!(r#"{{"a":{value}}}"#); count].join(","))
}

async fn create(client: &Client, list: &str) -> String {
    let body = format!(r#"{{"name": "Large", "schema": "any", "config": {{"list": {list}}}}}"#);
    id_in(&client.post("templates").body("application/json", body).await.text())
}

/// Without parsing the config that comes with it.
fn id_in(answer: &str) -> String {
    answer.strip_prefix(r#"{"id":""#).unwrap_or_else(|| panic!("{answer:.500}"))[..36].to_owned()
}

async fn copies(client: &Client, of: &str, count: usize) -> Vec<String> {
    let copy = async |_| {
        id_in(&client.post("templates").json(json!({"name": "Copy", "from": of})).await.text())
    };
    join_all((0..count).map(copy)).await
}

/// A debug build on a slow machine can keep work waiting for longer than the server allows.
async fn status_in_its_turn(request: impl Fn() -> Request) -> u16 {
    for _ in 0..3 {
        match request().await {
            reply if reply.status == 503 => drop(reply.problem(503, "overloaded")),
            reply => return reply.status,
        }
    }
    panic!("its turn never came");
}

/// Each is parsed. Only four are merged too, which takes a debug build seconds for each.
#[tokio::test]
async fn sixteen_large_saves_that_clash_all_get_their_answer() {
    let node = Node::start(PATIENT).await;
    let client = node.client("ops-a", "editor").await;
    let id = create(&client, &small_objects(120_000, 0)).await;
    let save = async |n: usize| {
        let body = format!(r#"{{"list": {}}}"#, small_objects(120_000 - n, 1));
        let path = format!("templates/{id}/config");
        let put = || match n < 4 {
            true => client.put(format!("{path}?base=1")),
            false => client.put(&path).header("If-Match", "\"9\""),
        };
        status_in_its_turn(|| put().body("application/json", body.clone())).await
    };

    let mut statuses = join_all((0..16).map(save)).await;

    statuses.sort();
    assert_eq!(statuses, [[200, 409, 409, 409].as_slice(), &[412; 12]].concat());
    assert!(node.peak_mib() < MOST_MIB, "{} MiB", node.peak_mib());
}

#[tokio::test]
async fn patches_to_many_large_templates_all_land() {
    let node = Node::start(PATIENT).await;
    let client = node.client("ops-a", "editor").await;
    let original = create(&client, &json!(["x".repeat(1_000_000)]).to_string()).await;
    let ids = copies(&client, &original, 100).await;

    let patch =
        async |id: &String| status_in_its_turn(|| client.edit(id, 1, json!({"n": 1}))).await;

    assert_eq!(join_all(ids.iter().map(patch)).await, [200; 100]);
    // The configs alone add up to 100 MiB, and each is read, edited, written and sent.
    assert!(node.peak_mib() < 260, "{} MiB", node.peak_mib());
}

#[tokio::test]
async fn an_edit_to_a_hundred_large_templates_holds_up_no_other() {
    let node = Node::start(PATIENT).await;
    let client = node.client("ops-a", "editor").await;
    let original = create(&client, &json!(["x".repeat(350_000)]).to_string()).await;
    let ids = copies(&client, &original, 100).await;
    let edit = |id: &String| json!({"template": id, "base": 1, "patch": {"n": 1}});
    let several =
        client.post("edits").json(json!({"edits": ids.iter().map(edit).collect::<Value>()}));

    let small = client.create("any", json!({})).await;
    let rounds = Cell::new(0);
    let others = async {
        for n in 0.. {
            rounds.set(n);
            for id in [&small, &original] {
                let other = client.patch(format!("templates/{id}/config")).header("If-Match", "*");
                assert_eq!(other.json(json!({"n": n})).await.status, 200);
            }
        }
    };
    let Either::Left((reply, _)) = select(several.into_future(), Box::pin(others)).await else {
        unreachable!()
    };

    assert!(rounds.get() > 1, "the others waited for it");
    assert_eq!(reply.ok()["items"].as_array().unwrap().len(), 100);
    assert!(node.peak_mib() < MOST_MIB, "{} MiB", node.peak_mib());
}

#[tokio::test]
async fn a_body_of_too_many_values_is_refused_unparsed() {
    let node = Node::start(PATIENT).await;
    let client = node.client("ops-a", "editor").await;
    let id = client.create("any", json!({})).await;
    let before = node.peak_mib();
    let body = format!(r#"{{"list": [{}]}}"#, vec!["[0]"; 540_000].join(","));
    let reply =
        client.put(format!("templates/{id}/config?base=1")).body("application/json", body).await;
    assert!(
        reply.problem(413, "too_large")["detail"].as_str().unwrap().contains("max_config_size")
    );
    assert!(node.peak_mib() < before + 30, "{before} to {} MiB", node.peak_mib());
}
