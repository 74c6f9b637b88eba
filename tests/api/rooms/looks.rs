//! A look follows its room and its theme.

use serde_json::{Value, json};

use super::rig::{Rig, accent, theme};
use crate::support::batch::{files, whole_png};
use crate::support::site::Backend;

on_both!(a_release_reaches_a_room_and_keeps_its_choices);

async fn a_release_reaches_a_room_and_keeps_its_choices(backend: Backend) {
    let rig = Rig::start(backend).await;
    let (operator, id) = (&rig.site.a, &rig.theme);
    let bare = json!({"id": null, "revision": null, "config": {}, "files": {}});
    let unwritten = rig.app.get("rooms/lounge").await.ok();
    assert_eq!(rig.fetch(&unwritten["url"], "").await.ok(), bare);
    rig.room("lounge").await;
    let choices = json!({"colors": {"accent": "rgb(255 238 88)"}, "background": {"blur": 4}});
    let room = rig.app.edit_room("lounge", 1, json!({"overrides": choices})).await.ok();

    let look = rig.look_where(&room, |config| config["background"]["blur"] == 4).await;
    assert_eq!((&look["id"], &look["revision"]), (&json!(id), &json!(1)));
    assert_eq!(look["config"]["bubbles"]["outgoing"]["background"], "#FFEE58");
    assert_eq!(look["config"]["colors"]["on_accent"], "#000000");
    let css = rig.fetch(&room["url"], ".css").await;
    assert!(css.text().contains("colors-accent: #FFEE58"), "{}", css.text());
    assert_eq!(css.header("access-control-allow-origin"), "*");
    rig.fetch(&room["url"], ".css").header("If-None-Match", css.header("etag")).await.expect(304);

    let stricter = json!({"customizable": ["/background"], "colors": {"link": "#222222"}});
    operator.edit(id, 1, stricter).await.ok();
    operator.release_head(id).await;
    let look = rig.look_where(&room, |config| config["colors"]["link"] == "#222222").await;
    assert_eq!(look["config"]["colors"]["accent"], "#E53935");
    assert_eq!(look["config"]["background"]["blur"], 4);
    assert_eq!(rig.app.get("rooms/lounge").await.ok(), room, "a release writes to no room");

    // What is no longer allowed stays, and stands in the way of nothing.
    rig.app.edit_room("lounge", 2, accent("red")).await.problem(422, "invalid_config");
    rig.app.edit_room("lounge", 2, json!({"overrides": {"background": {"blur": 5}}})).await.ok();
    let other = operator.live_theme(theme()).await;
    rig.app.edit_room("lounge", 3, json!({"theme": other})).await.ok();
    rig.look_where(&room, |config| config["colors"]["accent"] == "#FFEE58").await;

    operator.delete(format!("templates/{other}?base=1")).await.expect(204);
    assert_eq!(rig.look_where(&room, |config| *config == json!({})).await, bare);
    for patch in [accent("red"), json!({"theme": other})] {
        rig.app.edit_room("lounge", 4, patch).await.problem(422, "theme_unavailable");
    }
    rig.app.edit_room("lounge", 4, json!({"overrides": {"colors": null}})).await.ok();
}

#[tokio::test]
async fn an_override_that_a_release_breaks_is_left_out_alone() {
    let rig = Rig::start(Backend::Sqlite).await;
    let (operator, id) = (&rig.site.a, &rig.theme);
    let uploaded = files([("art/a.png", whole_png([1])), ("art/b.png", whole_png([2]))]);
    operator.succeeds(operator.upload(id, "base=1", &uploaded)).await;
    operator.edit(id, 2, json!({"icons": {"send": "asset:art/a.png"}})).await.ok();
    operator.release_head(id).await;
    rig.room("lounge").await;
    let image = |path: &str| json!({"overrides": {"background": {"image": path, "blur": 4}}});
    rig.app.edit_room("lounge", 1, image("asset:art/b.png")).await.problem(422, "invalid_config");
    rig.app.edit_room("lounge", 1, image("asset:art/a.png")).await.ok();
    let room = rig.app.edit_room("lounge", 2, accent("{colors.link}")).await.ok();
    let config = &rig.fetch(&room["url"], "").await.ok()["config"];
    assert_eq!(config["background"]["image"], config["icons"]["send"]);
    assert_eq!(config["colors"]["accent"], "#111111");

    operator.edit(id, 3, json!({"icons": null, "colors": {"link": "{colors.accent}"}})).await.ok();
    operator.release_head(id).await;

    let look = rig.fetch(&room["url"], "").await.ok();
    assert_eq!((&look["config"]["background"], &look["files"]), (&json!({"blur": 4}), &json!({})));
    assert_eq!(look["config"]["colors"]["link"], "#E53935");
}

#[tokio::test]
async fn a_rooms_text_stays_text_and_its_address_cannot_be_made_up() {
    let rig = Rig::start_with(Backend::Sqlite, &[("log", "info,themekeep=debug")]).await;
    let id = rig.site.a.live_theme(json!({"customizable": ["/typography"]})).await;
    let family = "x\"; } body { display: none } </style>";
    let patch = json!({"theme": id, "overrides": {"typography": {"family": family}}});
    let room = rig.app.edit_room("lounge", 0, patch).await.ok();

    assert_eq!(rig.fetch(&room["url"], "").await.ok()["config"]["typography"]["family"], family);
    let css = rig.fetch(&room["url"], ".css").await.text();
    assert!(
        css.contains("typography-family") && !css.contains("x\";") && !css.contains('<'),
        "{css}"
    );

    let (url, other) = (room["url"].as_str().unwrap(), rig.room("other").await);
    let spliced = [&url[..url.len() - 32], &other["url"].as_str().unwrap()[url.len() - 32..]];
    for made_up in [spliced.concat(), url[..url.len() - 1].to_owned()] {
        rig.fetch(&Value::from(made_up), "").await.problem(404, "not_found");
    }
    let log = rig.site.nodes[0].process.log();
    assert!(log.contains("/looks/") && !log.contains(&url[url.len() - 32..]), "{log}");
}
