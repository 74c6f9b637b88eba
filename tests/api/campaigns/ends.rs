//! At its end a theme can no longer be chosen, and is still served.

use chrono::{TimeDelta, Utc};
use serde_json::{Value, json};

use super::acts::{day, items, members};
use crate::removal::acts::Tables;
use crate::support::eventually;
use crate::support::site::Backend;

on_both!(an_ended_theme_leaves_the_catalogue_and_stays_in_its_rooms);

async fn an_ended_theme_leaves_the_catalogue_and_stays_in_its_rooms(backend: Backend) {
    // Its listing must leave the catalogue before it is removed.
    let (mut site, tables) = Tables::with_site(backend, &[("collect_interval", "1h")]).await;
    let (ops, app, ids) = (site.a.clone(), site.anonymous(), site.a.drafts(2).await);
    let (ending, lasting) = (&ids[0], &ids[1]);
    for times in [
        json!({"ends_at": "2020-01-01T00:00:00Z"}),
        json!({"ends_at": day(1), "publish_at": day(1)}),
        json!({"ends_at": day(1), "publish_at": day(2)}),
    ] {
        let (mut one, mut group) = (times.clone(), times);
        (one["revision"], group["items"]) = (json!(1), items(&ids, 1));
        for request in [ops.publish_one(ending, one), ops.post("releases").json(group)] {
            let refusal = request.await.problem(400, "invalid_request");
            assert!(refusal["detail"].as_str().unwrap().starts_with("`ends_at`"), "{refusal}");
        }
    }

    ops.publish_group(json!({"items": items(&ids, 1), "ends_at": day(1)})).await;
    let fix = ops.publish_one(lasting, json!({"revision": 1})).await.expect(201);
    assert_eq!(fix["ends_at"], day(1));
    let before = ops.get("/themes").await;
    assert_eq!(
        members(before.ok()["items"].as_array().unwrap(), "/ends_at"),
        json!([day(1), day(1)])
    );
    ops.edit_room("early", 0, json!({"theme": ending})).await.ok();

    // A slow machine may take longer to deliver the request.
    let (mut release, mut wait) = (Value::Null, TimeDelta::milliseconds(150));
    eventually("an end arrives before its time", async || {
        wait = wait * 2;
        release = ops
            .publish_one(ending, json!({"revision": 1, "ends_at": Utc::now() + wait}))
            .await
            .json();
        release["state"] == "live"
    })
    .await;
    for client in [&ops, &app] {
        let listed =
            async || members(&client.every("/themes?tag=festive").await, "/id") == json!([lasting]);
        eventually("it leaves the catalogue", listed).await;
    }
    let has_changed = async || {
        ops.get("/themes").header("If-None-Match", before.header("ETag")).await.status == 200
    };
    eventually("the catalogue has another ETag", has_changed).await;
    app.get(format!("/themes/{ending}")).await.ok();
    let summary = ops.get(format!("templates/{ending}")).await.ok();
    assert_eq!((&summary["live_revision"], &summary["ends_at"]), (&json!(1), &release["ends_at"]));

    let late = ops.edit_room("late", 0, json!({"theme": ending})).await;
    assert_eq!(late.problem(422, "theme_unavailable")["reason"], "ended");
    let red = json!({"theme": ending, "overrides": {"colors": {"accent": "#F00"}}});
    let room = ops.edit_room("early", 1, red).await.ok();
    let look = ops.get(room["url"].as_str().unwrap().strip_prefix(&ops.url).unwrap()).await.ok();
    assert_eq!(
        (&look["id"], &look["config"]["colors"]["accent"]),
        (&json!(ending), &json!("#F00"))
    );
    ops.edit_room("early", 2, json!({"theme": lasting})).await.ok();
    ops.edit_room("early", 3, json!({"theme": ending})).await.problem(422, "theme_unavailable");

    assert_eq!(tables.count("listings").await, 2);
    site.nodes[0].setup.set("collect_interval", "50ms");
    site.nodes[0].restart().await;
    eventually("no page has to pass over it", async || tables.count("listings").await == 1).await;
    assert_eq!(tables.count("listing_places").await, 2);
}
