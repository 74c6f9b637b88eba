//! A room's edits merge, conflict and repeat as a template's do.

use futures_util::future::join_all;
use serde_json::{Value, json};

use super::rig::{Rig, accent};
use crate::support::client::Client;
use crate::support::metrics;
use crate::support::site::Backend;

on_both!(two_hosts_merge_and_conflict, no_edit_is_lost_in_a_crowd, a_repeat_is_made_once);

async fn two_hosts_merge_and_conflict(backend: Backend) {
    let rig = Rig::start(backend).await;
    let blank = rig.app.get("rooms/lounge").await.ok();
    let url = &blank["url"];
    assert_eq!(
        blank,
        json!({"room": "lounge", "revision": 0, "theme": null, "overrides": {}, "url": url})
    );
    assert_eq!(rig.room("lounge").await["url"], *url);
    let one = rig.host("lounge", "u1").await.at(rig.app.url.clone());
    let other = rig.host("lounge", "u2").await;

    one.edit_room("lounge", 1, accent("#FFEE58")).await.ok();
    let dark = json!({"overrides": {"background": {"color": "#000"}}});
    let merged = other.edit_room("lounge", 1, dark).await.ok();
    let both = json!({"colors": {"accent": "#FFEE58"}, "background": {"color": "#000"}});
    assert_eq!((&merged["revision"], &merged["overrides"]), (&json!(3), &both));

    let refusal = other.edit_room("lounge", 1, accent("blue")).await.problem(409, "edit_conflict");
    let mut conflict = refusal["conflicts"][0].clone();
    assert!(conflict.as_object_mut().unwrap().remove("changed_at").is_some());
    assert_eq!(
        conflict,
        json!({"kind": "config", "path": "/overrides/colors/accent", "theirs": "#FFEE58",
            "yours": "blue", "changed_by": "u1", "changed_in": 2})
    );
    let clear = || json!({"overrides": null});
    other.edit_room("lounge", 2, clear()).await.problem(409, "edit_conflict");
    other.edit_room("lounge", 0, json!({"theme": null})).await.problem(409, "edit_conflict");
    other.edit_room("lounge", 4, clear()).await.problem(422, "unknown_base");
    other.edit_room("lounge", -1, clear()).await.problem(422, "unknown_base");
    let bare = || other.patch("rooms/lounge").json(clear());
    bare().await.problem(428, "base_required");
    bare().header("If-Match", "\"2\"").await.problem(412, "revision_mismatch");
    assert_eq!(other.get("rooms/lounge").await.ok()["overrides"], both);
    assert_eq!(other.edit_room("lounge", 3, accent("#FFEE58")).await.ok()["revision"], 3);
    assert_eq!(bare().header("If-Match", "\"2\", \"3\"").await.ok()["overrides"], json!({}));
}

async fn no_edit_is_lost_in_a_crowd(backend: Backend) {
    let rig = Rig::start(backend).await;
    let nodes = [rig.app.clone(), rig.app.at(rig.site.b.url.clone())];
    // Both nodes make each room at once.
    let choose = |n: usize| {
        let room = format!("room-{}", n / 2);
        nodes[n % 2].edit_room(&room, 0, json!({"theme": rig.theme})).into_future()
    };
    for pair in join_all((0..40).map(choose)).await.chunks(2) {
        assert_eq!(pair[0].status.min(pair[1].status), 200, "{pair:?}");
        assert_eq!(pair[0].status.max(pair[1].status), 409, "{pair:?}");
    }
    let usage = rig.site.b.get(format!("templates/{}/usage", rig.theme)).await.ok();
    assert_eq!(usage, json!({"rooms": 20}));

    let name = |n: usize| {
        let patch = json!({"overrides": {"colors": {"names": {n.to_string(): "red"}}}});
        nodes[n % 2].edit_room(&format!("room-{}", n % 3), 1, patch).into_future()
    };
    join_all((0..90).map(name)).await.iter().for_each(|reply| drop(reply.ok()));
    for room in 0..3 {
        let room = rig.app.get(format!("rooms/room-{room}")).await.ok();
        let names = room["overrides"]["colors"]["names"].as_object().unwrap();
        assert_eq!((&room["revision"], names.len()), (&json!(31), 30));
    }
}

async fn a_repeat_is_made_once(backend: Backend) {
    let rig = Rig::start(backend).await;
    rig.room("lounge").await;
    let host = rig.host("lounge", "u1").await;
    let nodes = [host.clone(), host.at(rig.app.url.clone())];
    let save = |client: &Client| {
        let request = client.patch("rooms/lounge").header("If-Match", "*");
        request.header("Idempotency-Key", "k").json(accent("red")).into_future()
    };

    let mut replies = join_all(nodes.iter().cycle().take(8).map(save)).await;
    rig.app.edit_room("lounge", 2, accent("blue")).await.ok();
    replies.push(save(&rig.host("lounge", "u1").await).await);

    for room in replies.iter().map(|reply| reply.ok()) {
        assert_eq!(
            (&room["revision"], &room["overrides"]),
            (&json!(2), &accent("red")["overrides"])
        );
    }
    assert_eq!(host.get("rooms/lounge").await.ok()["overrides"], accent("blue")["overrides"]);
    let other = host.edit_room("lounge", 3, accent("green")).header("Idempotency-Key", "k");
    other.await.problem(422, "idempotency_mismatch");
    assert_eq!(save(&rig.host("lounge", "u2").await).await.ok()["revision"], 4);
}

#[tokio::test]
async fn the_last_32_revisions_are_bases() {
    let rig = Rig::start(Backend::Sqlite).await;
    rig.room("lounge").await;
    // Many changes at once are remembered as the whole document.
    let names = |color: &str| {
        let names = (0..50).map(|n| (format!("member-{n}"), json!(color)));
        json!({"overrides": {"colors": {"names": serde_json::Map::from_iter(names)}}})
    };
    for base in 1..34 {
        let color = format!("#0000{base:02}");
        let patch = if base % 2 == 0 { names(&color) } else { accent(&color) };
        rig.app.edit_room("lounge", base, patch).await.ok();
    }

    let blur = json!({"overrides": {"background": {"blur": 1}}});
    rig.app.edit_room("lounge", 1, blur.clone()).await.problem(422, "unknown_base");
    let stale = rig.app.edit_room("lounge", 2, accent("red")).await.problem(409, "edit_conflict");
    let conflict = &stale["conflicts"][0];
    assert_eq!((&conflict["base"], &conflict["changed_in"]), (&json!("#000001"), &json!(34)));
    assert_eq!(rig.app.edit_room("lounge", 2, blur).await.ok()["revision"], 35);
    let counts = rig.site.a.get("/metrics").await.text();
    let count = |outcome| metrics::sum(&counts, "room_edits_total", &[outcome]);
    assert_eq!(["accepted", "conflict", "invalid"].map(count), [35.0, 1.0, 1.0]);
}

#[tokio::test]
async fn what_a_theme_does_not_allow_is_refused_and_nothing_is_written() {
    let rig = Rig::start(Backend::Sqlite).await;
    let before = rig.room("lounge").await;
    let send = |patch: Value| rig.app.edit_room("lounge", 1, patch);

    for (overrides, path) in [
        (json!({"colors": {"link": "red", "accent": "red"}}), "/colors/link"),
        (json!({"customizable": ["/colors"]}), "/customizable"),
        (json!({"colors": 1}), "/colors"),
        (json!({"colors": {"accent": "no colour"}}), "/colors/accent"),
        (json!({"colors": {"accent": "{colors.mention}"}}), "/colors/accent"),
        (json!({"background": {"blur": 101}}), "/background/blur"),
        (json!({"background": {"image": "https://example.com/a.png"}}), "/background/image"),
        (json!({"background": {"image": "asset:private.png"}}), "/background/image"),
        (
            json!({"background": {"image": format!("asset:.room/{:032}.webp", 1)}}),
            "/background/image",
        ),
    ] {
        let errors =
            &send(json!({"overrides": overrides})).await.problem(422, "invalid_config")["errors"];
        assert_eq!(errors[0]["path"], format!("/overrides{path}"), "{errors}");
        assert_eq!(errors.as_array().unwrap().len(), 1, "{errors}");
    }
    send(accent("{bubbles.outgoing.background}")).await.problem(422, "invalid_config");
    let draft = rig.site.a.create("chat-room", json!({})).await;
    for theme in [&draft, "no-such-slug", "01900000-0000-7000-8000-000000000000"] {
        send(json!({"theme": theme})).await.problem(422, "theme_unavailable");
    }
    let no_theme = json!({"theme": null, "overrides": {"colors": {"accent": "red"}}});
    assert_eq!(send(no_theme).await.problem(422, "invalid_config")["errors"][0]["path"], "/theme");
    for patch in [json!([]), json!({"colour": 1}), json!({"overrides": []}), json!({"theme": 1})] {
        send(patch).await.problem(400, "malformed_body");
    }
    for count in [600, 2000] {
        let names =
            serde_json::Map::from_iter((0..count).map(|n| (format!("u{n}"), json!("#123456"))));
        send(json!({"overrides": {"colors": {"names": names}}})).await.problem(413, "too_large");
    }
    send(json!({"overrides": {"any": {"text": {}}, "colors": {"link": null}}})).await.ok();
    assert_eq!(rig.app.get("rooms/lounge").await.ok(), before);
}
