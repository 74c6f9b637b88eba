//! The catalogue lists what is live and has a `listing`, on every node, with no scheduler.

use chrono::{TimeDelta, Utc};
use reqwest::Method;
use serde_json::{Value, json};

use crate::public::published::Published;
use crate::removal::acts::Tables;
use crate::support::batch::{files, png};
use crate::support::client::Client;
use crate::support::eventually;
use crate::support::node::Setup;
use crate::support::site::{Backend, Site};

on_both!(
    an_entry_has_what_a_picker_needs_and_is_in_backups,
    themes_come_in_order_by_tag_and_by_page,
    it_follows_the_live_release_and_keeps_no_past_ones,
);

async fn publish(client: &Client, id: &str, release: Value) -> String {
    let releases = format!("templates/{id}/releases");
    let release = client.post(&releases).json(release).await.expect(201);
    format!("{releases}/{}", release["id"].as_str().unwrap())
}

async fn live_with(site: &Site, schema: &str, listing: Value) -> String {
    let id = site.a.create(schema, json!({"listing": listing})).await;
    publish(&site.a, &id, json!({"revision": 1})).await;
    id
}

async fn shows(app: &Client, member: &str, wanted: Value) {
    eventually(&format!("the catalogue's {member} are {wanted}"), async || {
        Value::from_iter(app.every("/themes").await.iter().map(|it| it[member].clone())) == wanted
    })
    .await;
}

async fn an_entry_has_what_a_picker_needs_and_is_in_backups(backend: Backend) {
    let site = Site::start_with(backend, &[("asset_url", "https://cdn.example")]).await;
    let made = json!({"name": "L", "slug": "lanterns", "schema": "chat-room", "config": {}});
    let id = site.a.post("templates").json(made).await.expect(201)["id"].clone();
    site.a.succeeds(site.a.upload("lanterns", "base=1", &files([("c.png", png("c"))]))).await;
    let name = json!({"en": "Lanterns", "zh-Hans": "灯笼"});
    let config = json!({
        "listing": {"name": name, "tags": ["festive"], "cover": "asset:c.png"},
        "colors": {"accent": "red", "surface": "#FFF"},
        "background": {"color": "#F00", "gradient": {"colors": ["#FFFFFF80", "#333"]}},
        "bubbles": {"outgoing": {"background": "{colors.accent}", "text": "auto"}},
        "dark": {"colors": {"accent": "navy"}},
    });
    let Published { app, theme, .. } = Published::after_edit(&site, "lanterns", config).await;
    shows(&app, "id", json!([id])).await;

    let colors = |accent, text| {
        json!({"background": "#FF8080", "accent": accent, "incoming": "#FFF", "incoming_text": null,
            "outgoing": accent, "outgoing_text": text})
    };
    let mut swatch = colors("#FF0000", "#000000");
    swatch["dark"] = colors("#000080", "#FFFFFF");
    let cover = theme["config"]["listing"]["cover"].as_str().unwrap();
    let entry = json!({"id": id, "slug": "lanterns", "revision": 3, "name": name, "tags": ["festive"],
        "cover": cover, "swatch": swatch, "ends_at": null, "edition": null});
    let page = app.get("/themes").await;
    assert_eq!(page.ok(), json!({"items": [entry], "next_cursor": null}));
    assert_eq!(page.header("Access-Control-Allow-Origin"), "*");
    let again = || site.a.get("/themes").header("If-None-Match", page.header("ETag"));
    assert_eq!(again().await.status, 304);
    let preflight = app.request(Method::OPTIONS, "/themes?tag=a").await;
    assert_eq!((preflight.status, preflight.header("Access-Control-Allow-Origin")), (204, "*"));

    let backup = site.nodes[0].folder.join("backup");
    site.nodes[0].stdout_of(&["backup", backup.to_str().unwrap()]).await;
    let target = Setup::new(&[("asset_url", "https://cdn.example")]);
    target.stdout_of(&["restore", backup.to_str().unwrap()]).await;
    let restored = target.start().await;
    assert_eq!(restored.anonymous().get("/themes?tag=festive").await.ok(), page.ok());

    site.a.take_down(&png("c")).await.ok();
    shows(&app, "cover", json!([null])).await;
    eventually("the ETag changes", async || again().await.status == 200).await;
}

async fn themes_come_in_order_by_tag_and_by_page(backend: Backend) {
    let site = Site::start(backend).await;
    site.a.put("schemas/voice").json(json!({"x-extends": "chat-room"})).await.expect(201);
    let unordered = live_with(&site, "chat-room", json!({})).await;
    let tenth = live_with(&site, "voice", json!({"order": 10, "tags": ["春节", "a%"]})).await;
    let mut second = Vec::new();
    for _ in 0..2 {
        second.push(live_with(&site, "chat-room", json!({"order": 2.0, "tags": ["ab"]})).await);
    }
    second.sort();
    live_with(&site, "any", json!({"order": 1})).await;
    site.a.create("chat-room", json!({"listing": {}})).await;
    let first = live_with(&site, "chat-room", json!({"order": -1, "tags": ["春节"]})).await;

    let (app, all) = (site.anonymous(), json!([first, second[0], second[1], tenth, unordered]));
    shows(&app, "id", all.clone()).await;
    for (path, wanted) in [
        ("/themes", all.clone()),
        ("/themes?tag=", all),
        ("/themes?tag=春节", json!([first, tenth])),
        ("/themes?tag=a%25", json!([tenth])),
        ("/themes?tag=AB", json!([])),
        ("/themes?tag=%00", json!([])),
    ] {
        let entries = app.in_pages_of(1, path).await;
        assert_eq!(Value::from_iter(entries.iter().map(|it| it["id"].clone())), wanted, "{path}");
    }
    for query in ["limit=0", "limit=1001", "cursor=2", "tag=a&tag=b"] {
        app.get(format!("/themes?{query}")).await.problem(400, "invalid_request");
    }
}

async fn it_follows_the_live_release_and_keeps_no_past_ones(backend: Backend) {
    let (site, tables) = Tables::with_site(backend, &[]).await;
    let (app, id) = (site.anonymous(), live_with(&site, "chat-room", json!({"tags": ["a"]})).await);
    site.a.edit(&id, 1, json!({"listing": {"order": 1}})).await.ok();
    site.a.edit(&id, 2, json!({"listing": null})).await.ok();
    let rows = async || (tables.count("listings").await, tables.count("listing_places").await);

    let later =
        publish(&site.a, &id, json!({"revision": 2, "publish_at": "2999-01-01T00:00:00Z"})).await;
    assert_eq!(rows().await, (2, 4));
    shows(&site.a, "revision", json!([1])).await;
    site.a.delete(later).await.expect(204);
    assert_eq!(rows().await, (1, 2));

    let soon = Utc::now() + TimeDelta::milliseconds(500);
    publish(&site.a, &id, json!({"revision": 2, "publish_at": soon})).await;
    shows(&app, "revision", json!([2])).await;

    publish(&site.a, &id, json!({"revision": 3})).await;
    assert_eq!(rows().await, (0, 0));
    shows(&app, "revision", json!([])).await;

    let back = publish(&site.a, &id, json!({"revision": 1, "replaces": 3})).await;
    shows(&app, "revision", json!([1])).await;
    site.a.post(format!("{back}/withdraw")).await.expect(204);
    shows(&site.a, "revision", json!([])).await;

    publish(&site.a, &id, json!({"revision": 2})).await;
    shows(&site.a, "revision", json!([2])).await;
    site.a.trash(&id).await;
    assert_eq!(rows().await, (0, 0));
    shows(&app, "revision", json!([])).await;
    site.a.purge(&id).await.expect(204);
}

#[tokio::test]
async fn large_entries_make_a_page_shorter() {
    let site = Site::start(Backend::Sqlite).await;
    let name = Value::from_iter((0..64).map(|n| (format!("zh-{n}"), "🏮".repeat(100))));
    for _ in 0..45 {
        live_with(&site, "chat-room", json!({"name": name})).await;
    }
    let page = site.a.get("/themes").await.ok();
    assert_eq!(page["items"].as_array().unwrap().len(), 40);
    assert_eq!(site.a.every("/themes").await.len(), 45);
}
