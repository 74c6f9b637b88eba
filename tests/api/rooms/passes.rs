//! A pass is good for one room, for a while.

use reqwest::Method;
use serde_json::json;

use super::rig::{Rig, accent, with_token};
use crate::accounts::{cookie, sign_in};
use crate::support::client::Client;
use crate::support::eventually;
use crate::support::site::Backend;

on_both!(a_pass_ends_with_its_time_its_room_and_its_issuer, a_pass_needs_its_issuers_rights);

async fn ends(host: &Client, room: &str) {
    eventually("the pass ends", async || host.get(format!("rooms/{room}")).await.status == 401)
        .await;
}

async fn a_pass_ends_with_its_time_its_room_and_its_issuer(backend: Backend) {
    let rig = Rig::start(backend).await;
    let (room, _) = (rig.room("lounge").await, rig.room("other").await);
    let ask = |fields| rig.app.post("rooms/lounge/passes").json(fields);
    let brief =
        with_token(&rig.site.b, ask(json!({"user": "u0", "ttl_seconds": 1})).await.expect(201));
    let (host, elsewhere) = (rig.host("lounge", "u1").await, rig.host("other", "u1").await);
    host.edit_room("lounge", 1, accent("red")).await.ok();
    elsewhere.edit_room("lounge", 2, accent("blue")).await.problem(403, "forbidden");
    ends(&brief, "lounge").await;
    brief.edit_room("lounge", 2, accent("blue")).await.problem(401, "unauthenticated");

    let delete = || rig.app.delete("rooms/lounge").header("Idempotency-Key", "k");
    host.get("rooms/lounge").await.ok();
    delete().await.expect(204);

    // At once, though the node still remembers the pass.
    let again = json!({"theme": rig.theme});
    host.edit_room("lounge", 0, again.clone()).await.problem(401, "unauthenticated");
    host.get("rooms/lounge").await.problem(401, "unauthenticated");
    eventually("the address ends", async || rig.fetch(&room["url"], "").await.status == 404).await;
    let erased = rig.app.get("rooms/lounge").await.ok();
    assert_eq!((&erased["theme"], &erased["overrides"]), (&json!(null), &json!({})));
    assert_ne!(erased["url"], room["url"]);
    assert_eq!(rig.app.every("rooms").await.len(), 1);
    rig.app.edit_room("lounge", 2, again.clone()).await.problem(422, "unknown_base");
    let reborn = rig.host("lounge", "u1").await.edit_room("lounge", 0, again).await.ok();
    assert_eq!((&reborn["revision"], &reborn["overrides"]), (&json!(4), &json!({})));
    delete().await.expect(204);
    assert_eq!(rig.app.get("rooms/lounge").await.ok()["revision"], 4);

    elsewhere.get("rooms/other").await.ok();
    let tokens = rig.site.a.every("tokens").await;
    let issuer = tokens.iter().find(|token| token["role"] == "app").unwrap()["id"].as_str();
    rig.site.a.delete(format!("tokens/{}", issuer.unwrap())).await.expect(204);
    ends(&elsewhere, "other").await;
}

async fn a_pass_needs_its_issuers_rights(backend: Backend) {
    let rig = Rig::start(backend).await;
    let (admin, browser, password) = (&rig.site.a, rig.site.anonymous(), "a long password");
    let add = |name| json!({"name": name, "role": "admin", "password": password});
    admin.post("users").json(add("ops-last")).await.expect(201);
    for (name, loss) in
        [("ops-c", json!({"role": "publisher"})), ("ops-d", json!({"disabled": true}))]
    {
        let user = admin.post("users").json(add(name)).await.expect(201);
        let session = cookie(&sign_in(&browser, name, password).await);
        let ask = browser.post("rooms/lounge/passes").header("Cookie", session);
        let host = with_token(admin, ask.json(json!({"user": "u1"})).await.expect(201));
        host.get("rooms/lounge").await.ok();

        admin.patch(format!("users/{}", user["id"].as_str().unwrap())).json(loss).await.ok();

        ends(&host, "lounge").await;
    }
}

#[tokio::test]
async fn a_pass_is_checked_repeatable_and_rate_limited() {
    let rig = Rig::start_with(Backend::Sqlite, &[("pass_requests_per_minute", "1")]).await;
    rig.room("lounge").await;
    let ask = |fields| rig.app.post("rooms/lounge/passes").json(fields);
    for fields in [
        json!({"user": ""}),
        json!({"user": "a\0b"}),
        json!({"user": "u".repeat(201)}),
        json!({"user": "u1", "ttl_seconds": 0}),
        json!({"user": "u1", "ttl_seconds": 604801}),
    ] {
        ask(fields).await.problem(400, "invalid_request");
    }
    let keyed = || ask(json!({"user": "u1"})).header("Idempotency-Key", "k");
    let pass = keyed().await.expect(201);
    assert_eq!(keyed().await.expect(201), pass);

    with_token(&rig.app, pass).edit_room("lounge", 1, accent("red")).await.ok();
    let refused = rig.host("lounge", "u1").await.edit_room("lounge", 2, accent("blue")).await;
    refused.problem(429, "rate_limited");
    assert!((1..=60).contains(&refused.header("retry-after").parse().unwrap()));
    assert_eq!(refused.header("access-control-allow-origin"), "*");
    assert_eq!(rig.host("lounge", "u2").await.get("rooms/lounge").await.ok()["revision"], 2);

    let preflight = rig.site.anonymous().request(Method::OPTIONS, "rooms/lounge").await;
    assert!(preflight.header("access-control-allow-headers").contains("Authorization"));
    assert!(preflight.header("access-control-allow-methods").contains("PATCH"));
    assert_eq!(preflight.header("access-control-allow-credentials"), "");
    let user = json!({"name": "ops-c", "role": "app", "password": "a long password"});
    rig.site.a.post("users").json(user).await.problem(400, "invalid_request");
}
