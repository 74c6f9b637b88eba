//! Holds, and edits to several templates.

use futures_util::future::join_all;
use serde_json::{Value, json};

use crate::support::eventually;
use crate::support::site::{Backend, Site};

on_both!(
    only_the_holder_writes_from_any_node,
    an_expired_or_broken_token_is_fenced,
    one_of_many_who_ask_at_once_gets_the_hold,
    several_templates_change_together_or_not_at_all,
    edits_that_cross_never_deadlock,
);

async fn only_the_holder_writes_from_any_node(backend: Backend) {
    let site = Site::start(backend).await;
    let id = site.a.create("any", json!({})).await;
    site.a.edit(&id, 1, json!({"n": 1})).await.ok();
    let (path, hold) = (format!("templates/{id}"), format!("templates/{id}/hold"));
    let granted =
        site.b.post(&hold).json(json!({"ttl_seconds": 600, "note": "New icons"})).await.expect(201);
    let token = granted["token"].as_str().unwrap();

    for outsider in [
        site.a.edit(&id, 2, json!({"n": 2})),
        site.a.edit(&id, 2, json!({})),
        site.b.edit(&id, 2, json!({"n": 2})),
        site.a.patch(format!("{path}?base=2")).json(json!({"name": "Mine"})),
        site.a.post(format!("{path}/revisions/2/undo")),
        site.a.delete(&path).header("If-Match", "*"),
        site.a.post(&hold),
        site.a.delete(&hold),
    ] {
        let reply = outsider.await;
        let problem = reply.problem(423, "template_held");
        assert_eq!(
            (&problem["holder"], &problem["expires_at"]),
            (&json!("ops-b"), &granted["expires_at"])
        );
        assert!((1..=600).contains(&reply.header("retry-after").parse().unwrap()));
    }
    for shown in [&path, "templates", "locks"] {
        let text = site.a.get(shown).await.text();
        assert!(text.contains("ops-b") && !text.contains(token), "{text}");
    }

    let elsewhere = site.b.at(site.a.url.clone());
    elsewhere.edit(&id, 2, json!({"n": 3})).header("Hold-Token", token).await.ok();
    let renewed = elsewhere
        .put(&hold)
        .header("Hold-Token", token)
        .json(json!({"ttl_seconds": 3600}))
        .await
        .ok();
    assert!(renewed["expires_at"].as_str() > granted["expires_at"].as_str());
    assert_eq!(renewed["note"], "New icons");
    site.b.delete(&hold).header("Hold-Token", token).await.expect(204);
    assert_eq!(site.a.edit(&id, 3, json!({"n": 4})).await.ok()["revision"], 4);
}

async fn an_expired_or_broken_token_is_fenced(backend: Backend) {
    let site = Site::start(backend).await;
    let id = site.a.create("any", json!({})).await;
    let hold = format!("templates/{id}/hold");
    for ttl_seconds in [0, 3601] {
        site.b
            .post(&hold)
            .json(json!({"ttl_seconds": ttl_seconds}))
            .await
            .problem(400, "invalid_request");
    }
    let expired = site.b.post(&hold).json(json!({"ttl_seconds": 1})).await.expect(201)["token"]
        .as_str()
        .unwrap()
        .to_owned();
    eventually("the hold expires", async || {
        site.a.get(format!("templates/{id}")).await.ok()["hold"].is_null()
    })
    .await;
    site.b
        .edit(&id, 1, json!({"n": 1}))
        .header("Hold-Token", &expired)
        .await
        .problem(409, "hold_lost");

    let broken = site.b.hold(&id).await;
    site.b.delete(format!("{hold}?force=true")).await.problem(403, "forbidden");
    site.a.delete(format!("{hold}?force=true")).await.expect(204);
    site.a.hold(&id).await;
    for token in [&expired, &broken, "nonsense"] {
        for request in
            [site.b.edit(&id, 1, json!({"n": 1})), site.b.put(&hold), site.b.delete(&hold)]
        {
            request.header("Hold-Token", token).await.problem(409, "hold_lost");
        }
    }
    assert_eq!(site.a.read(&id).await, (1, json!({})));
    let entry = &site.a.every("audit").await[0];
    assert_eq!(
        ["action", "actor", "detail"].map(|key| &entry[key]),
        ["hold.broken", "ops-a", "Lantern festival: held by ops-b"]
    );
}

async fn one_of_many_who_ask_at_once_gets_the_hold(backend: Backend) {
    let site = Site::start(backend).await;
    let id = site.a.create("any", json!({})).await;
    let ask =
        |n: usize| [&site.a, &site.b][n % 2].post(format!("templates/{id}/hold")).into_future();
    let statuses: Vec<u16> =
        join_all((0..20).map(ask)).await.iter().map(|reply| reply.status).collect();
    assert_eq!(
        [201, 423].map(|status| statuses.iter().filter(|got| **got == status).count()),
        [1, 19]
    );
}

fn edits<'a>(ids: impl IntoIterator<Item = &'a String>, patch: Value) -> Value {
    json!({"edits": ids.into_iter().map(|id| json!({"template": id, "base": 1, "patch": patch})).collect::<Vec<_>>()})
}

async fn several_templates_change_together_or_not_at_all(backend: Backend) {
    let site = Site::start(backend).await;
    let ids = join_all((0..3).map(|_| site.a.create("any", json!({"n": 0})))).await;
    site.b.edit(&ids[2], 1, json!({"n": 1})).await.ok();
    let token = site.a.hold(&ids[1]).await;
    let send = |body| site.a.post("edits").json(body);

    assert_eq!(
        send(edits(&ids, json!({"m": 1}))).await.problem(423, "template_held")["template"],
        ids[1]
    );
    let problem = send(edits(&ids, json!({"n": 2})))
        .header("Hold-Token", &token)
        .await
        .problem(409, "edit_conflict");
    assert_eq!(
        (&problem["template"], &problem["conflicts"][0]["changed_by"]),
        (&json!(ids[2]), &json!("ops-b"))
    );
    send(edits([&ids[0], &ids[0]], json!({"m": 1}))).await.problem(400, "invalid_request");
    send(edits([&ids[0]], json!(null))).await.problem(422, "invalid_config");
    send(edits([&ids[0]; 101], json!({}))).await.problem(413, "too_large");
    send(json!({"edits": [{"template": ids[0], "patch": {}}]})).await.problem(428, "base_required");
    assert_eq!(site.b.read(&ids[0]).await, (1, json!({"n": 0})));

    let landed = json!({"items": [{"template": ids[0], "revision": 2}, {"template": ids[1], "revision": 2}, {"template": ids[2], "revision": 3}]});
    for _ in 0..2 {
        assert_eq!(
            send(edits(&ids, json!({"m": 1})))
                .header("Hold-Token", &token)
                .header("Idempotency-Key", "k")
                .await
                .ok(),
            landed
        );
    }
    assert_eq!(
        site.b.edit(&ids[2], 3, json!({"m": 2})).await.ok()["config"],
        json!({"n": 1, "m": 2})
    );
}

async fn edits_that_cross_never_deadlock(backend: Backend) {
    let site = Site::start_with(backend, &[("lock_wait", "60s")]).await;
    let ids = join_all((0..4).map(|_| site.a.create("any", json!({})))).await;
    let write = |n: usize| {
        let patch = json!({format!("k{n}"): n});
        match n % 3 {
            0 => site.a.post("edits").json(edits(&ids, patch)),
            1 => site.b.post("edits").json(edits(ids.iter().rev(), patch)),
            _ => site.b.edit(&ids[n % 4], 1, patch),
        }
        .into_future()
    };
    for reply in join_all((0..48).map(write)).await {
        reply.ok();
    }
    for id in &ids {
        assert_eq!(site.a.read(id).await.0, 1 + 32 + 4);
    }
}

#[tokio::test]
async fn breaking_the_hold_that_was_seen_spares_a_newer_one() {
    let site = Site::start(Backend::Sqlite).await;
    let id = site.a.create("any", json!({})).await;
    let hold = site.b.post(format!("templates/{id}/hold")).await.expect(201);
    let force =
        |taken_at| site.a.delete(format!("templates/{id}/hold?force=true&taken_at={taken_at}"));

    force("2020-01-01T00:00:00Z").await.problem(409, "wrong_state");
    site.a.edit(&id, 1, json!({"n": 1})).await.problem(423, "template_held");

    force(hold["taken_at"].as_str().unwrap()).await.expect(204);
    site.a.edit(&id, 1, json!({"n": 1})).await.ok();
}
