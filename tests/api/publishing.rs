//! Releases, what apps fetch, and the checks before publishing.

use std::io::Read;

use chrono::{FixedOffset, TimeDelta, Utc};
use reqwest::Method;
use serde_json::{Value, json};

use crate::public::published::lottie;
use crate::support::batch::{files, whole_png};
use crate::support::client::Client;
use crate::support::eventually;
use crate::support::site::{Backend, Site};

on_both!(
    a_release_is_the_revision_that_was_reviewed,
    only_the_files_of_a_due_release_are_public,
    a_schedule_needs_no_scheduler,
    apps_get_etags_compression_and_any_origin,
    checks_advise_and_do_not_block,
);

async fn publish(publisher: &Client, id: &str, release: Value) -> String {
    let release =
        publisher.post(format!("templates/{id}/releases")).json(release).await.expect(201);
    format!("templates/{id}/releases/{}", release["id"].as_str().unwrap())
}

/// Waits until apps on the last node get `revision`, or nothing.
async fn live(site: &Site, id: &str, revision: Option<i64>) -> Value {
    let (app, path) = (site.anonymous(), format!("/themes/{id}"));
    eventually("the release shows", async || {
        app.get(&path).await.json()["revision"].as_i64() == revision
    })
    .await;
    app.get(&path).await.json()
}

async fn states(site: &Site, id: &str) -> Vec<Value> {
    site.b
        .in_pages_of(2, format!("templates/{id}/releases"))
        .await
        .iter()
        .map(|release| release["state"].clone())
        .collect()
}

async fn a_release_is_the_revision_that_was_reviewed(backend: Backend) {
    let site = Site::start(backend).await;
    let id = site.a.create("chat-room", json!({"colors": {"link": "#111"}})).await;
    site.b.edit(&id, 1, json!({"colors": {"link": "#222"}})).await.ok();
    site.anonymous().get(format!("/themes/{id}")).await.problem(404, "not_found");
    site.a
        .post(format!("templates/{id}/releases"))
        .json(json!({"revision": 3}))
        .await
        .problem(422, "unknown_base");

    let mut last = String::new();
    for (revision, replaces, link) in
        [(1, None, "#111"), (2, Some(1), "#222"), (1, Some(2), "#111")]
    {
        last = publish(&site.a, &id, json!({"revision": revision, "replaces": replaces})).await;
        assert_eq!(
            live(&site, &id, Some(revision)).await,
            json!({"id": id, "revision": revision, "config": {"colors": {"link": link}}, "files": {}})
        );
        assert_eq!(
            site.b.get(format!("/themes/{id}.css")).await.text(),
            format!(":root {{\n  --tk-colors-link: {link};\n}}\n")
        );
    }
    publish(&site.a, &id, json!({"revision": 2, "publish_at": "2999-01-01T00:00:00Z"})).await;
    assert_eq!(states(&site, &id).await, ["scheduled", "live", "replaced", "replaced"]);

    site.a.post(format!("{last}/withdraw")).await.expect(204);
    live(&site, &id, None).await;
    assert_eq!(states(&site, &id).await, ["cancelled", "withdrawn", "withdrawn", "withdrawn"]);
    assert_eq!(site.a.every("audit").await[0]["action"], "release.withdrawn");
}

async fn only_the_files_of_a_due_release_are_public(backend: Backend) {
    let site = Site::start(backend).await;
    let (app, id) = (site.anonymous(), site.a.create("chat-room", json!({})).await);
    let animated = [
        ("animations/礼物 #1.json", lottie("a.png")),
        ("animations/images/a.png", whole_png([9])),
        ("background.png", whole_png([1])),
    ];
    site.a.succeeds(site.a.upload(&id, "base=1", &files(animated))).await;
    site.a
        .succeeds(site.a.upload(&id, "base=2", &files([("background.png", whole_png([2]))])))
        .await;
    let fetch = async |url: &str| app.get(url.strip_prefix(&app.url).unwrap()).await;
    let background =
        |theme: &Value| theme["config"]["background"]["image"].as_str().unwrap().to_owned();

    publish(&site.a, &id, json!({"revision": 2})).await;
    publish(&site.a, &id, json!({"revision": 3, "publish_at": "2999-01-01T00:00:00Z"})).await;
    let theme = live(&site, &id, Some(2)).await;
    let (old, image) = (background(&theme), fetch(&background(&theme)).await);
    assert_eq!(
        (&image.body[..], image.header("cache-control")),
        (&whole_png([1])[..], "public, max-age=31536000, immutable")
    );
    let hash = |seed| themekeep::model::Sha256::of(&whole_png([seed])).to_string();
    let new = old.replace(&hash(1), &hash(2));
    fetch(&new).await.problem(404, "not_found");

    let animation =
        url::Url::parse(theme["config"]["animations"]["礼物 #1"].as_str().unwrap()).unwrap();
    assert_eq!(fetch(animation.as_str()).await.body, lottie("a.png"));
    let beside = fetch(animation.join("images/a.png").unwrap().as_str()).await;
    assert_eq!(fetch(beside.header("location")).await.body, whole_png([9]));
    let bundle = app.get(format!("/themes/{id}.zip")).await.body;
    let mut bundled = Vec::new();
    zip::ZipArchive::new(std::io::Cursor::new(bundle))
        .unwrap()
        .by_name("background.png")
        .unwrap()
        .read_to_end(&mut bundled)
        .unwrap();
    assert_eq!(bundled, whole_png([1]));

    publish(&site.a, &id, json!({"revision": 3})).await;
    assert_eq!(background(&live(&site, &id, Some(3)).await), new);
    eventually("the new file is public", async || fetch(&new).await.body == whole_png([2])).await;
    assert_eq!(fetch(&old).await.body, whole_png([1]));

    site.a.delete(format!("templates/{id}")).header("If-Match", "*").await.expect(204);
    site.a.post(format!("templates/{id}/restore")).await.ok();
    live(&site, &id, None).await;
    eventually("the files are private", async || {
        fetch(&old).await.status == 404 && fetch(&new).await.status == 404
    })
    .await;
}

async fn a_schedule_needs_no_scheduler(backend: Backend) {
    let mut site = Site::start(backend).await;
    let id = site.a.create("any", json!({"n": 1})).await;
    site.a.edit(&id, 1, json!({"n": 2})).await.ok();
    let due = (Utc::now() + TimeDelta::seconds(2))
        .with_timezone(&FixedOffset::east_opt(8 * 3600).unwrap());
    site.a
        .post(format!("templates/{id}/releases"))
        .json(json!({"revision": 1, "publish_at": "2999-01-01T00:00:00"}))
        .await
        .problem(400, "malformed_body");
    let cancelled =
        publish(&site.a, &id, json!({"revision": 2, "publish_at": "2999-01-01T00:00:00Z"})).await;
    publish(&site.a, &id, json!({"revision": 1, "publish_at": due})).await;
    site.a.delete(cancelled).await.expect(204);
    site.nodes[0].restart().await;

    live(&site, &id, Some(1)).await;

    assert!(Utc::now().timestamp_millis() >= due.timestamp_millis());
    assert_eq!(states(&site, &id).await, ["live", "cancelled"]);
}

async fn apps_get_etags_compression_and_any_origin(backend: Backend) {
    let site = Site::start_with(backend, &[("asset_url", "https://cdn.example/chat/")]).await;
    let (app, id) = (site.anonymous(), site.a.create("chat-room", json!({})).await);
    site.a
        .succeeds(site.a.upload(&id, "base=1", &files([("background.png", whole_png([1]))])))
        .await;
    publish(&site.a, &id, json!({"revision": 2})).await;
    let image = live(&site, &id, Some(2)).await["config"]["background"]["image"].clone();
    assert!(image.as_str().unwrap().starts_with("https://cdn.example/chat/files/"), "{image}");

    for path in ["", ".css", ".zip"].map(|ending| format!("/themes/{id}{ending}")) {
        let plain = app.get(&path).await;
        assert_eq!((plain.status, plain.header("access-control-allow-origin")), (200, "*"));
        site.a.get(&path).header("If-None-Match", plain.header("etag")).await.expect(304);
        let head = app.request(Method::HEAD, &path).await;
        assert_eq!(
            (head.status, head.header("etag"), head.body.len()),
            (200, plain.header("etag"), 0)
        );
        assert_eq!(
            app.request(Method::OPTIONS, &path).await.header("access-control-allow-headers"),
            "*, Authorization"
        );
        if !path.ends_with(".zip") {
            let (packed, mut unpacked) =
                (app.get(&path).header("Accept-Encoding", "br, gzip").await, Vec::new());
            flate2::read::GzDecoder::new(&packed.body[..]).read_to_end(&mut unpacked).unwrap();
            assert_eq!(unpacked, plain.body);
            assert_eq!(app.get(&path).header("Accept-Encoding", "gzip;q=0").await.body, plain.body);
        }
    }
    assert_eq!(site.a.get("templates").await.header("access-control-allow-origin"), "");
}

async fn checks_advise_and_do_not_block(backend: Backend) {
    let site = Site::start(backend).await;
    let config = json!({
        "colors": {"surface": "#FFF", "text": "#000"},
        "header": {"text": "#777"},
        "dark": {"bubbles": {"outgoing": {"background": "#111"}}},
    });
    let id = site.a.create("chat-room", config).await;
    let batch = [
        ("animations/gift.json", lottie("a.png")),
        ("animations/images/a.png", whole_png([1])),
        ("background.png", [whole_png([2]), vec![0; 1 << 20]].concat()),
        ("spare.png", whole_png([3])),
    ];
    site.a.succeeds(site.a.upload(&id, "base=1", &files(batch))).await;

    let findings = site.b.get(format!("templates/{id}/checks")).await.ok()["findings"].clone();

    let found: Vec<Value> = findings
        .as_array()
        .unwrap()
        .iter()
        .map(|one| json!([one["kind"], one["path"], one["ratio"]]))
        .collect();
    let expected = json!([
        ["contrast", "/header/text", 4.47],
        ["contrast", "/dark/bubbles/outgoing/text", 1.11],
        ["heavy_file", "background.png", null],
        ["unused_file", "spare.png", null],
    ]);
    assert_eq!(json!(found), expected);
    let assets = site.b.every(format!("templates/{id}/assets")).await;
    assert_eq!(
        (&assets[0]["needs"], assets[1].get("needs")),
        (&json!(["animations/images/a.png"]), None)
    );
    publish(&site.a, &id, json!({"revision": 2})).await;
}

#[tokio::test]
async fn checks_say_what_they_left_out() {
    let site = Site::start(Backend::Sqlite).await;
    let faint = json!({"header": {"text": "#FFF", "background": "#FFF"}});
    let (room, other) =
        (site.a.create("chat-room", faint.clone()).await, site.a.create("any", faint).await);
    let notes = (0..1002).map(|number| (format!("notes/{number}.txt"), b"spare".to_vec()));
    site.a.succeeds(site.a.upload(&room, "base=1", &notes.collect())).await;

    for (id, expected) in [(room, json!([true, 1000, 3])), (other, json!([false, 0, 0]))] {
        let checks = site.b.get(format!("templates/{id}/checks")).await.ok();
        let listed = checks["findings"].as_array().unwrap().len();
        assert_eq!(json!([checks["contrast_checked"], listed, checks["omitted"]]), expected);
    }
}
