//! Findings on what a theme will look like in a browser.

use serde_json::{Value, json};

use crate::public::published::picture;
use crate::support::batch::{files, whole_png};
use crate::support::site::{Backend, Site};

/// These members of each finding.
async fn findings(site: &Site, id: &str, members: &[&str]) -> Value {
    let checks = site.b.get(format!("templates/{id}/checks")).await.ok();
    let row = |finding: &Value| Value::from_iter(members.iter().map(|name| finding[name].clone()));
    checks["findings"].as_array().unwrap().iter().map(row).collect()
}

#[tokio::test]
async fn grey_text_on_a_clear_bubble_is_lost_in_the_middle_of_a_gradient() {
    let site = Site::start(Backend::Sqlite).await;
    let config = json!({
        "background": {"gradient": {"colors": ["black", "white"]}},
        "bubbles": {"incoming": {"background": "transparent", "text": "rgb(118 118 118)"}},
        "dark": {"background": {"gradient": {"colors": ["black", "black"]}}},
    });
    let id = site.a.create("chat-room", config).await;

    let found = findings(&site, &id, &["path", "ratio", "foreground", "background", "behind"]);

    let expected = json!([["/bubbles/incoming/text", 1.0, "#767676", "#00000000", "#767676"]]);
    assert_eq!(found.await, expected);
}

#[tokio::test]
async fn two_paths_with_one_css_name_are_found_in_any_schema() {
    let site = Site::start(Backend::Sqlite).await;
    for schema in ["chat-room", "any"] {
        let id = site.a.create(schema, json!({"extensions": {"a": {"b": 1}, "a-b": 2}})).await;
        assert_eq!(
            findings(&site, &id, &["kind", "path", "field", "css_name"]).await,
            json!([[
                "css_name_clash",
                "/extensions/a-b",
                "/extensions/a/b",
                "--tk-extensions-a-b"
            ]])
        );
    }
}

#[tokio::test]
async fn a_dark_value_that_hides_a_rooms_choice_is_found() {
    let site = Site::start(Backend::Sqlite).await;
    let (accent, section) =
        (["/dark/colors/accent", "/colors/accent"], ["/dark/colors", "/colors"]);
    for (customizable, expected) in [
        (json!(["/colors/accent"]), json!([accent])),
        (json!(["/colors", "/dark/background"]), json!([section])),
        (json!(["/colors/accent", "/dark/colors"]), json!([])),
        (json!(["/colors", "/dark/colors/accent"]), json!([])),
        // It differs in dark mode only by following the accent, so a room's value holds in both.
        (json!(["/background"]), json!([])),
    ] {
        let config = json!({
            "colors": {"accent": "navy"},
            "background": {"color": "{colors.accent}"},
            "dark": {"colors": {"accent": "gold"}},
            "customizable": customizable,
        });
        let id = site.a.create("chat-room", config).await;
        assert_eq!(findings(&site, &id, &["path", "field"]).await, expected, "{customizable}");
    }
}

#[tokio::test]
async fn a_bound_file_that_browsers_cannot_show_is_found() {
    let site = Site::start(Backend::Sqlite).await;
    let config = json!({
        "background": {"image": "asset:a.heic"},
        "bubbles": {"incoming": {"image": "asset:a.tif"}, "outgoing": {"image": "asset:a.png"}},
        "icons": {"source": "asset:a.psd", "animations": "asset:a.json", "fine": "asset:a.svg"},
        "animations": {
            "svga": "asset:a.svga", "tokens": "asset:b.json",
            "lottie": "asset:a.json", "video": "asset:a.mp4", "poster": "asset:a.png",
        },
        "dark": {"icons": {"note": "asset:a.md"}, "animations": {"pag": "asset:a.pag"}},
        "extensions": {"licence": "asset:a.md"},
    });
    let batch = files([
        ("theme.json", config.to_string().into()),
        ("a.heic", b"\0\0\0\x18ftypheix\0\0\0\0mif1heix".into()),
        ("a.tif", picture("photo.tif")),
        ("a.png", whole_png([1])),
        ("a.svg", picture("drawing.svg")),
        ("a.psd", b"8BPS\0\x01\0\0\0\0\0\0".into()),
        ("a.md", b"Icons".into()),
        ("a.json", br#"{"v":"5.7.0","fr":30,"w":8,"h":6,"layers":[]}"#.into()),
        ("b.json", b"{}".into()),
        ("a.mp4", b"\0\0\0\x18ftypisom\0\0\0\0isommp41".into()),
        ("a.svga", b"x\x9c".into()),
        ("a.pag", b"PAG\x01".into()),
    ]);
    let expected = json!([
        ["unshown_image", "a.heic", "/background/image"],
        ["unshown_image", "a.tif", "/bubbles/incoming/image"],
        ["unshown_image", "a.psd", "/icons/source"],
        ["unshown_image", "a.json", "/icons/animations"],
        ["unshown_animation", "a.svga", "/animations/svga"],
        ["unshown_animation", "b.json", "/animations/tokens"],
        ["unshown_image", "a.md", "/dark/icons/note"],
        ["unshown_animation", "a.pag", "/dark/animations/pag"],
    ]);
    for (schema, expected) in [("chat-room", expected), ("any", json!([]))] {
        let id = site.a.create(schema, json!({})).await;
        site.a.succeeds(site.a.upload(&id, "base=1", &batch)).await;
        assert_eq!(findings(&site, &id, &["kind", "path", "field"]).await, expected);
    }
}
