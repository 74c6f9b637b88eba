//! A `chat-room` colour is stored as it was typed, and apps get hex.

use serde_json::{Value, json};

use crate::public::published::{Published, unzip};
use crate::support::site::{Backend, Site};

/// Every kind of colour field has one of `colors`, and so do some fields that are no colours.
fn theme([a, b, c]: [&str; 3]) -> Value {
    let look = json!({
        "colors": {"accent": a, "link": "#aBc", "danger": "#AABBCCff", "names": {"a/b": b}},
        "background": {"color": c, "gradient": {"colors": [a, b]}},
        "bubbles": {"system": {"time": a}},
        "composer": {"icon": b},
        "typography": {"family": "tomato"},
    });
    let mut theme = look.clone();
    theme["dark"] = look;
    theme["extensions"] = json!({"colors": {"accent": "rgb(1 2 3)"}});
    theme
}

fn theme_json(archive: &[u8]) -> Value {
    serde_json::from_slice(&unzip(archive)["theme.json"]).unwrap()
}

#[tokio::test]
async fn only_apps_get_hex_and_only_in_colour_fields() {
    let site = Site::start(Backend::Sqlite).await;
    let typed = theme(["Tomato", "hsl(120deg 100% 25% / .5)", "#0008"]);
    let hex = theme(["#FF6347", "#00800080", "#00000088"]);
    for (schema, delivered, gradient) in [
        (
            "chat-room",
            &hex,
            "--tk-background-gradient: linear-gradient(180deg, #FF6347, #00800080);",
        ),
        ("any", &typed, "--tk-background-gradient-colors-1: hsl(120deg 100% 25% / .5);"),
    ] {
        let id = site.a.create(schema, json!({})).await;
        let live = Published::after_edit(&site, &id, typed.clone()).await;

        let export = site.a.get(format!("templates/{id}/export")).await.body;
        assert_eq!([&site.a.read(&id).await.1, &theme_json(&export)], [&typed; 2]);
        assert_eq!([&live.theme["config"], &theme_json(&live.zip().await.body)], [delivered; 2]);
        let css = live.app.get(format!("/themes/{id}.css")).await.text();
        assert_eq!(css.matches(gradient).count(), 3, "once light and twice dark: {css}");
    }
}

#[tokio::test]
async fn a_bad_colour_is_refused_on_its_field_where_the_schema_asks_for_one() {
    let site = Site::start(Backend::Sqlite).await;
    let copy = site.a.get("schemas/chat-room").await.ok();
    let hinted = json!({"additionalProperties": {"additionalProperties": {"format": "color"}}});
    for (name, schema) in [("copy", copy), ("hinted", hinted)] {
        site.a.put(format!("schemas/{name}")).json(schema).await.expect(201);
    }
    let bad = json!({"colors": {"accent": "teal", "link": "currentcolor"}});

    for schema in ["chat-room", "copy"] {
        let id = site.a.create(schema, json!({})).await;
        let refusal = site.a.edit(&id, 1, bad.clone()).await.problem(422, "invalid_config");
        let [error] = &refusal["errors"].as_array().unwrap()[..] else { panic!("{refusal}") };
        assert_eq!([&error["path"], &error["rule"]], ["/colors/link", "x-css-color"]);
        assert!(error["message"].as_str().unwrap().contains("not a CSS colour"), "{error}");
        assert_eq!(site.a.read(&id).await, (1, json!({})));
    }
    let id = site.a.create("hinted", bad.clone()).await;
    assert_eq!(site.a.read(&id).await.1, bad);
}
