//! Repeating a request with its `Idempotency-Key`.

use futures_util::future::join_all;
use serde_json::json;

use crate::support::client::Client;
use crate::support::metrics;
use crate::support::node::Node;
use crate::support::site::{Backend, Site};

on_both!(
    a_repeat_gets_the_first_answer_on_any_node,
    keys_belong_to_one_caller_and_one_request,
    a_create_is_made_once,
    an_undo_is_answered_again_from_the_trash,
    a_late_repeat_undoes_nothing_that_came_since
);

async fn a_repeat_gets_the_first_answer_on_any_node(backend: Backend) {
    let site = Site::start(backend).await;
    let id = site.a.create("any", json!({"list": []})).await;
    let nodes = [site.a.clone(), site.a.at(site.b.url.clone())];
    let append = |n: usize| {
        let request = nodes[n % 2]
            .patch(format!("templates/{id}/config"))
            .header("If-Match", "*")
            .header("Idempotency-Key", "k");
        request.json_patch(json!([{"op": "add", "path": "/list/-", "value": 1}])).into_future()
    };

    let mut replies = join_all((0..12).map(append)).await;
    site.b.edit(&id, 2, json!({"later": true})).await.ok();
    let token = site.b.hold(&id).await;
    site.b.edit(&id, 3, json!({"held": true})).header("Hold-Token", token).await.ok();
    replies.push(append(1).await);

    for reply in replies {
        assert_eq!(
            reply.ok(),
            json!({"revision": 2, "assets_revision": 1, "changed": ["/list"], "config": {"list": [1]}})
        );
    }
    assert_eq!(site.a.read(&id).await.1["list"], json!([1]));
}

#[tokio::test]
async fn a_repeat_is_not_counted_as_a_conflict_with_itself() {
    let site = Site::start(Backend::Sqlite).await;
    let id = site.a.create("any", json!({"n": 1})).await;
    let send = || site.a.edit(&id, 1, json!({"n": 2})).header("Idempotency-Key", "k");

    assert_eq!(send().await.ok(), send().await.ok());

    let scraped = site.a.get("/metrics").await.text();
    assert_eq!(metrics::sum(&scraped, "edits_total", &[]), 1.0);
}

async fn keys_belong_to_one_caller_and_one_request(backend: Backend) {
    let site = Site::start(backend).await;
    let (id, other) =
        (site.a.create("any", json!({"n": 1})).await, site.a.create("any", json!({})).await);
    let set = |client: &Client, id: &str, n: i32| {
        client
            .patch(format!("templates/{id}/config"))
            .header("If-Match", "*")
            .header("Idempotency-Key", "k")
            .json(json!({"n": n}))
    };

    let token = site.b.hold(&id).await;
    set(&site.a, &id, 1).await.problem(423, "template_held");
    site.b.delete(format!("templates/{id}/hold")).header("Hold-Token", token).await.expect(204);
    let changed_nothing = set(&site.a, &id, 1).await.ok();

    assert_eq!(set(&site.b, &id, 2).await.ok()["revision"], 2);
    assert_eq!(set(&site.a, &id, 1).await.ok(), changed_nothing);
    set(&site.a, &id, 3).await.problem(422, "idempotency_mismatch");
    set(&site.a, &other, 1).await.problem(422, "idempotency_mismatch");
    assert_eq!(site.a.read(&id).await, (2, json!({"n": 2})));
}

async fn a_create_is_made_once(backend: Backend) {
    let site = Site::start(backend).await;
    let nodes = [site.a.clone(), site.a.at(site.b.url.clone())];
    let create = |n: usize| {
        nodes[n % 2]
            .post("templates")
            .header("Idempotency-Key", "k")
            .json(json!({"name": "One"}))
            .into_future()
    };

    let replies = join_all((0..8).map(create)).await;
    let first = replies[0].expect(201);
    site.b.edit(first["id"].as_str().unwrap(), 1, json!({"extensions": {}})).await.ok();

    for reply in replies.iter().chain([&create(1).await]) {
        assert_eq!(reply.expect(201), first);
    }
    assert_eq!(site.a.every("templates").await.len(), 1);
}

async fn an_undo_is_answered_again_from_the_trash(backend: Backend) {
    let site = Site::start(backend).await;
    let id = site.a.create("any", json!({})).await;
    site.a.edit(&id, 1, json!({"n": 1})).await.ok();
    let undo =
        || site.b.post(format!("templates/{id}/revisions/2/undo")).header("Idempotency-Key", "k");
    let first = undo().await.ok();
    site.a.delete(format!("templates/{id}")).header("If-Match", "*").await.expect(204);
    assert_eq!(undo().await.ok(), first);
}

async fn a_late_repeat_undoes_nothing_that_came_since(backend: Backend) {
    let site = Site::start(backend).await;
    let id = site.a.create("any", json!({})).await;
    let (template, hold) = (format!("templates/{id}"), format!("templates/{id}/hold"));
    let writes = |client: &Client| {
        let schema = |title| client.put("schemas/card").json(json!({"title": title}));
        [
            schema("first"),
            schema("second").header("If-Match", "*"),
            client.post(&hold),
            client.delete(format!("{hold}?force=true")),
            client.delete(&hold),
            client.delete(&template).header("If-Match", "*"),
            client.post(format!("{template}/restore")),
        ]
    };
    let send_all = async |client: &Client| {
        let mut answers = Vec::new();
        for (key, write) in writes(client).into_iter().enumerate() {
            let reply = write.header("Idempotency-Key", key.to_string()).await;
            assert!(reply.status < 300, "{key}: {reply:?}");
            answers.push((reply.status, reply.header("etag").to_owned(), reply.json()));
        }
        answers
    };
    let first = send_all(&site.a).await;
    site.a.put("schemas/card").header("If-Match", "*").json(json!({"title": "third"})).await.ok();
    site.b.edit(&id, 1, json!({"n": 1})).await.ok();
    let token = site.b.hold(&id).await;
    let renew = || site.b.put(&hold).header("Hold-Token", &token).header("Idempotency-Key", "k");
    let renewed = renew().await.ok();
    let (audit, state) = (site.a.every("audit").await, site.a.get(&template).await.ok());

    assert_eq!(send_all(&site.a.at(site.b.url.clone())).await, first);
    assert_eq!(renew().await.ok(), renewed);
    assert_eq!((site.a.every("audit").await, site.a.get(&template).await.ok()), (audit, state));
    assert_eq!(site.a.get("schemas/card").await.ok()["title"], "third");
}

#[tokio::test]
async fn a_key_does_not_pass_from_one_hold_to_the_next() {
    let site = Site::start(Backend::Sqlite).await;
    let id = site.a.create("any", json!({})).await;
    let hold = format!("templates/{id}/hold");
    let renew_and_release = |token: &str| {
        [("renew", site.a.put(&hold)), ("release", site.a.delete(&hold))].map(|(key, request)| {
            request.header("Hold-Token", token).header("Idempotency-Key", key)
        })
    };
    let [renew, release] = renew_and_release(&site.a.hold(&id).await);
    renew.await.ok();
    release.await.expect(204);

    for request in renew_and_release(&site.a.hold(&id).await) {
        request.await.problem(422, "idempotency_mismatch");
    }
}

#[tokio::test]
async fn every_route_that_stores_something_takes_a_key() {
    // A sign-in and a presence last only as long as a cookie or a stream does, and resolving
    // stores nothing.
    let passing = [
        "/api/v1/setup",
        "/api/v1/session",
        "/api/v1/session/link",
        "/api/v1/sign-on",
        "/api/v1/sign-on/finish",
        "/api/v1/templates/{id}/presence",
        "/api/v1/schemas/{name}/resolve",
    ];
    let document = Node::start(&[]).await.anonymous().get("openapi.json").await.ok();
    for (path, item) in document["paths"].as_object().unwrap() {
        for (method, operation) in item.as_object().unwrap() {
            let mut parameters = operation["parameters"].as_array().into_iter().flatten();
            let takes_key = parameters.any(|parameter| parameter["name"] == "Idempotency-Key");
            assert!(
                takes_key || method == "get" || passing.contains(&path.as_str()),
                "{method} {path}"
            );
        }
    }
}
