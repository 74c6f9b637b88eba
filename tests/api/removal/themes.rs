//! What apps get of a theme that names bytes which are taken down.

use serde_json::{Value, json};
use themekeep::model::Sha256;

use crate::public::published::{Published, lottie, unzip};
use crate::support::batch::{files, png};
use crate::support::site::{Backend, Site};

on_both!(a_theme_is_served_without_the_values_that_name_them);

async fn a_theme_is_served_without_the_values_that_name_them(backend: Backend) {
    let (site, bad) = (Site::start(backend).await, png("bad"));
    let batch = files([
        ("bad.png", bad.clone()),
        ("icon.png", png("icon")),
        ("icon@2x.png", bad.clone()),
        ("icon@3x.png", png("icon at 3x")),
        ("gift.json", lottie("bow.png")),
        ("images/bow.png", bad.clone()),
        ("some/1.png", bad.clone()),
        ("some/2.png", png("sticker")),
        ("only/1.png", bad.clone()),
    ]);
    let config = json!({
        "bad": "asset:bad.png",
        "list": ["asset:bad.png", "asset:icon.png", {"deep": "asset:bad.png", "n": 1}],
        "gift": "asset:gift.json",
        "some": "asset:some/",
        "only": "asset:only/",
    });
    let live = Published::new(&site, &batch, config).await;
    let other =
        Published::new(&site, &files([("a.png", png("a"))]), json!({"a": "asset:a.png"})).await;
    let fetch = async |id: &str, end, etag: &str| {
        live.app.get(format!("/themes/{id}{end}")).header("If-None-Match", etag).await
    };
    let mut etags = Vec::new();
    for id in [&live.id, &other.id] {
        for end in ["", ".css", ".zip"] {
            etags.push((id, end, fetch(id, end, "\"none\"").await.header("etag").to_owned()));
        }
    }

    site.a.take_down(&bad).await.ok();

    let mut replies = Vec::new();
    for (id, end, etag) in &etags {
        replies.push(fetch(id, end, etag).await);
    }
    assert_eq!(Vec::from_iter(replies.iter().map(|it| it.status)), [200, 200, 200, 304, 304, 304]);
    let (theme, css, zip) = (replies[0].json(), replies[1].text(), unzip(&replies[2].body));
    let icon = &live.theme["config"]["list"][1];
    assert_eq!(
        theme["config"],
        json!({"list": [icon, {"n": 1}], "gift": live.url("gift"), "some": live.url("some")})
    );
    let densities = theme["files"][icon.as_str().unwrap()]["densities"].as_object().unwrap();
    assert_eq!(Vec::from_iter(densities.keys()), ["1x", "3x"]);
    for text in [theme.to_string(), css.clone()] {
        assert!(
            !text.contains(&Sha256::of(&bad).to_string()) && !text.contains("asset:"),
            "{text}"
        );
    }
    assert!(css.contains("--tk-list-0: url("), "{css}");
    assert_eq!(
        Vec::from_iter(zip.keys()),
        ["gift.json", "icon.png", "icon@3x.png", "some/2.png", "theme.json"]
    );
    assert_eq!(
        serde_json::from_slice::<Value>(&zip["theme.json"]).unwrap(),
        json!({"list": ["asset:icon.png", {"n": 1}], "gift": "asset:gift.json", "some": "asset:some/"})
    );
    let beside_the_lottie = live.fetch_by_path("images/bow.png", &lottie("bow.png"));
    for request in [beside_the_lottie, live.fetch(&format!("{}1.png", live.url("some")))] {
        request.await.problem(410, "taken_down");
    }
}
