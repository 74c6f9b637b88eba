//! References and `auto` are resolved alike for apps, the checks and the preview, and no write
//! leaves one broken.

use serde_json::{Value, json};

use crate::public::published::{Published, unzip};
use crate::support::batch::{files, whole_png};
use crate::support::site::{Backend, Site};

/// The path and the rule of each error.
fn faults(problem: &Value) -> Value {
    problem["errors"].as_array().unwrap().iter().map(|it| json!([it["path"], it["rule"]])).collect()
}

#[tokio::test]
async fn apps_the_checks_and_the_preview_get_the_same_colours() {
    let site = Site::start(Backend::Sqlite).await;
    let typed = json!({
        "colors": {"accent": "navy"},
        "header": {"background": "{colors.accent}", "text": "auto"},
        "composer": {"background": "#FFF", "text": "{colors.accent}"},
        "dark": {"colors": {"accent": "#FF0"}},
    });
    let hex = json!({
        "colors": {"accent": "#000080"},
        "header": {"background": "#000080", "text": "#FFFFFF"},
        "composer": {"background": "#FFF", "text": "#000080"},
        "dark": {
            "colors": {"accent": "#FF0"},
            "header": {"background": "#FF0", "text": "#000000"},
            "composer": {"text": "#FF0"},
        },
    });
    let id = site.a.create("chat-room", json!({})).await;
    let live = Published::after_edit(&site, &id, typed.clone()).await;

    assert_eq!(site.a.read(&id).await.1, typed);
    let zipped = serde_json::from_slice(&unzip(&live.zip().await.body)["theme.json"]).unwrap();
    let preview =
        site.b.post("schemas/chat-room/resolve").json(json!({"config": typed})).await.ok();
    assert_eq!([&live.theme["config"], &zipped, &preview["config"]], [&hex; 3]);
    let css = live.app.get(format!("/themes/{id}.css")).await.text();
    assert_eq!(css.matches("--tk-header-text: #000000;").count(), 2, "{css}");
    let checks = site.b.get(format!("templates/{id}/checks")).await.ok();
    let [faint] = &checks["findings"].as_array().unwrap()[..] else { panic!("{checks}") };
    assert_eq!([&faint["path"], &faint["foreground"]], ["/dark/composer/text", "#FF0"]);
}

#[tokio::test]
async fn no_write_leaves_a_broken_reference() {
    let site = Site::start(Backend::Sqlite).await;
    let broken = json!({"colors": {"link": "{tokens.red}"}});
    let missing = json!([["/colors/link", "missing_color"]]);
    let made = site.a.post("templates").json(json!({"name": "New", "config": broken})).await;
    assert_eq!(faults(&made.problem(422, "invalid_config")), missing);

    let id = site.a.create("chat-room", json!({})).await;
    site.a.edit(&id, 1, json!({"tokens": {"red": "red"}})).await.ok();
    site.a.edit(&id, 2, broken.clone()).await.ok();
    // Its author has not seen the reference.
    let removal = site.b.edit(&id, 2, json!({"tokens": {"red": null}})).await;
    let undo = site.b.post(format!("templates/{id}/revisions/2/undo")).await;
    for refused in [removal, undo] {
        assert_eq!(faults(&refused.problem(422, "invalid_config")), missing);
    }
    let batch = files([("theme.json", broken.to_string().into())]);
    let job = site.b.fails(site.b.upload(&id, "base=3", &batch), "invalid_config").await;
    assert_eq!(faults(&job["error"]), missing);

    let in_dark = json!({"dark": {"tokens": {"red": "{colors.link}"}}});
    let refusal = site.b.edit(&id, 3, in_dark).await.problem(422, "invalid_config");
    let cycle = json!([["/colors/link", "color_cycle"], ["/dark/tokens/red", "color_cycle"]]);
    assert_eq!(faults(&refusal), cycle);
    assert!(refusal["detail"].as_str().unwrap().contains("in dark mode"), "{refusal}");
    assert_eq!(site.a.read(&id).await.0, 3);
}

#[tokio::test]
async fn the_preview_takes_a_draft_and_refuses_what_is_no_config() {
    let site = Site::start(Backend::Sqlite).await;
    let resolve =
        |schema: &str, body: Value| site.b.post(format!("schemas/{schema}/resolve")).json(body);
    let draft = json!({"config": {"colors": {"accent": "{a}", "link": "red", "typo": 1}}});

    let resolved = resolve("chat-room", draft.clone()).await.ok();
    assert_eq!(resolved, json!({"config": {"colors": {"link": "#FF0000", "typo": 1}}}));
    assert_eq!(resolve("any", draft.clone()).await.ok(), draft);
    resolve("unknown", draft).await.problem(404, "not_found");
    resolve("chat-room", json!({"config": []})).await.problem(422, "invalid_config");
    resolve("chat-room", json!({"colors": {}})).await.problem(400, "malformed_body");
}

#[tokio::test]
async fn what_is_said_about_a_theme_is_checked_and_is_no_part_of_its_stylesheet() {
    let site = Site::start(Backend::Sqlite).await;
    let id = site.a.create("chat-room", json!({})).await;
    for (patch, path, rule) in [
        (json!({"customizable": [""]}), "/customizable/0", "pattern"),
        (json!({"customizable": ["/dark", "/listing"]}), "/customizable/1", "unknown_field"),
        (json!({"listing": {"name": {"en": ""}}}), "/listing/name/en", "pattern"),
        (json!({"listing": {"name": {"en US": "A"}}}), "/listing/name", "propertyNames"),
        (json!({"listing": {"tags": ["a\u{0}"]}}), "/listing/tags/0", "pattern"),
        (json!({"tokens": {"brand": {"a.b": "red"}}}), "/tokens/brand", "propertyNames"),
        (json!({"tokens": {"brand": {"a": "reed"}}}), "/tokens/brand/a", "x-css-color"),
    ] {
        let refusal = site.a.edit(&id, 1, patch).await.problem(422, "invalid_config");
        assert_eq!(faults(&refusal), json!([[path, rule]]), "{refusal}");
        assert!(!refusal.to_string().contains('^'), "words, and no pattern: {refusal}");
    }

    site.a.succeeds(site.a.upload(&id, "base=1", &files([("tile.png", whole_png("a"))]))).await;
    let config = json!({
        "listing": {"name": {"zh-Hans": "灯笼"}, "cover": "asset:tile.png"},
        "customizable": ["/tokens"],
        "tokens": {"brand": "red"},
    });
    let live = Published::after_edit(&site, &id, config).await;
    live.fetch(live.theme["config"]["listing"]["cover"].as_str().unwrap()).await.expect(200);
    let css = live.app.get(format!("/themes/{id}.css")).await.text();
    assert_eq!(css, ":root {\n  --tk-tokens-brand: #FF0000;\n}\n");
}
