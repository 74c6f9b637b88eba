//! A preview serves a revision as a release would, to whoever has its address and only for a time.

use futures_util::future::join_all;
use reqwest::Method;
use serde_json::{Value, json};
use themekeep::model::{Sha256, Timestamp};

use super::acts::{members, random_id, with_numbers};
use crate::public::published::{lottie, picture};
use crate::removal::acts::Tables;
use crate::support::batch::{files, png};
use crate::support::client::{Client, Request};
use crate::support::eventually;
use crate::support::node::Setup;
use crate::support::site::Backend;

on_both!(a_preview_is_what_its_release_will_be, a_preview_stops_and_leaves_no_trace_of_its_key);

impl Client {
    fn preview(&self, id: &str, request: Value) -> Request {
        self.post(format!("templates/{id}/previews")).json(request)
    }
}

fn path_of(preview: &Value) -> String {
    let url = preview["url"].as_str().unwrap();
    url[url.find("/previews/").unwrap()..].to_owned()
}

async fn a_preview_is_what_its_release_will_be(backend: Backend) {
    let (site, _) = Tables::with_site(backend, &[("asset_url", "https://cdn.example")]).await;
    let (ops, app, id) = (&site.a, site.anonymous(), site.chat_room().await);
    let (photo, gift) = (picture("photo.jpg"), lottie("bow.png"));
    let batch = files([
        ("photo.jpg", photo.clone()),
        ("gift.json", gift.clone()),
        ("images/bow.png", png("bow")),
        ("secret.png", png("secret")),
    ]);
    ops.succeeds(ops.upload(&id, "base=1&exact_paths=true", &batch)).await;
    let config = json!({
        "colors": {"accent": "red", "link": "{colors.accent}"},
        "extensions": {"photo": "asset:photo.jpg", "gift": "asset:gift.json"},
    });
    ops.edit(&id, 2, config).await.ok();
    let preview = ops.preview(&id, json!({"revision": 3})).await.expect(201);
    ops.edit(&id, 3, json!({"colors": {"accent": "blue"}})).await.ok();
    let (root, theme) = (path_of(&preview), format!("/themes/{id}"));

    let image = format!("/files/{}.jpg", Sha256::of(&photo));
    let beside_gift = |path: &str| format!("{theme}/files/{}/{path}", Sha256::of(&gift));
    let secret = [format!("/files/{}.png", Sha256::of(&png("secret"))), beside_gift("secret.png")];
    let of_files = [
        image.clone(),
        format!("{image}?w=256"),
        beside_gift("gift.json"),
        beside_gift("images/bow.png"),
    ];
    let of_theme =
        ["", ".css", ".tokens.json", ".zip"].map(|it| (it.to_owned(), format!("{theme}{it}")));
    let pairs = Vec::from_iter(of_theme.into_iter().chain(of_files.map(|it| (it.clone(), it))));
    let mut previewed = Vec::new();
    for (path, public) in &pairs {
        let reply = app.get(format!("{root}{path}")).await;
        let headers = ["Cache-Control", "Access-Control-Allow-Origin"].map(|it| reply.header(it));
        assert_eq!(headers, ["private, no-cache", "*"], "{path}");
        ops.get(public).await.problem(404, "not_found");
        previewed.push(reply);
    }
    for path in &secret {
        app.get(format!("{root}{path}")).await.problem(404, "not_found");
    }
    assert_eq!(
        app.get(&root).header("If-None-Match", previewed[0].header("ETag")).await.status,
        304
    );
    assert_eq!(app.request(Method::OPTIONS, &root).await.status, 204);

    let release = ops.publish_one(&id, json!({"revision": 3})).await.expect(201);
    for ((path, public), before) in pairs.iter().zip(&previewed) {
        let now = ops.get(public).await;
        let moved = |text: &str| text.replace(&format!("{}{root}", app.url), "https://cdn.example");
        assert!(now.status < 400 && moved(&before.text()) == now.text(), "{path}");
        assert_eq!(
            (before.status, &*moved(before.header("Location"))),
            (now.status, now.header("Location"))
        );
    }
    ops.on_release(&release, "withdraw").await.expect(204);

    ops.take_down(&photo).await.ok();
    eventually("the photo is gone", async || app.get(format!("{root}{image}")).await.status == 410)
        .await;
    let extensions = app.get(&root).await.ok()["config"]["extensions"].clone();
    assert_eq!(Vec::from_iter(extensions.as_object().unwrap().keys()), ["gift"]);

    let (backup, restored) = (site.nodes[0].folder.join("backup"), Setup::new(&[]));
    site.nodes[0].setup.stdout_of(&["backup", backup.to_str().unwrap()]).await;
    restored.stdout_of(&["restore", backup.to_str().unwrap()]).await;
    let restored = restored.start().await;
    assert_eq!(restored.anonymous().get(&root).await.ok()["revision"], 3);
}

async fn a_preview_stops_and_leaves_no_trace_of_its_key(backend: Backend) {
    let settings = [("collect_interval", "100ms"), ("log", "themekeep=debug")];
    let (site, tables) = Tables::with_site(backend, &settings).await;
    let (ops, app, id) = (&site.a, site.anonymous(), &site.a.drafts(1).await[0]);
    let list = format!("templates/{id}/previews");
    for seconds in [0, 30 * 86_400 + 1] {
        ops.preview(id, json!({"revision": 1, "ttl_seconds": seconds}))
            .await
            .problem(400, "invalid_request");
    }
    ops.preview(id, json!({"revision": 2})).await.problem(422, "unknown_base");
    ops.edit(id, 1, json!({"listing": null})).await.ok();

    let keyed = || ops.preview(id, json!({"revision": 1})).header("Idempotency-Key", "k");
    let (kept, revoked) =
        (keyed().await.expect(201), ops.preview(id, json!({"revision": 2})).await.expect(201));
    assert_eq!(keyed().await.expect(201), kept);
    assert_eq!(ops.in_pages_of(1, &list).await, [revoked.clone(), kept.clone()]);
    let time = |member| serde_json::from_value::<Timestamp>(Value::clone(&kept[member])).unwrap();
    assert_eq!(time("expires_at").since(time("created_at")).as_secs(), 86_400);
    let brief = ops.preview(id, json!({"revision": 1, "ttl_seconds": 1})).await.expect(201);
    for preview in [&kept, &revoked] {
        app.get(path_of(preview) + ".zip").await.ok();
    }
    ops.get(path_of(&revoked)).await.ok();
    ops.delete(format!("{list}/{}", revoked["id"].as_str().unwrap())).await.expect(204);
    ops.get(path_of(&revoked)).await.problem(404, "not_found");
    let stops = async |preview| {
        eventually("it stops", async || app.get(path_of(preview)).await.status == 404).await
    };
    tokio::join!(stops(&revoked), stops(&brief));
    eventually("the expired one is removed", async || tables.count("previews").await == 1).await;
    eventually("its ZIP goes too", async || tables.count("derived WHERE revision = 2").await == 0)
        .await;
    assert_eq!(tables.count("derived WHERE revision = 1").await, 1);
    assert_eq!(members(&ops.every(&list).await, "/id"), json!([kept["id"]]));

    let (numbers, new) = (with_numbers(96), random_id(backend));
    let copies = format!(
        "{numbers} INSERT INTO previews (id, secret, template, revision, author, created_at, expires_at)
         SELECT {new}, {new}, template, revision, author, created_at, expires_at FROM previews, numbers"
    );
    tables.run(&copies).await;
    let more =
        join_all((0..6).map(|_| ops.preview(id, json!({"revision": 1})).into_future())).await;
    let count = |status| more.iter().filter(|reply| reply.status == status).count();
    assert_eq!((count(201), count(413)), (3, 3));

    ops.get(path_of(&kept)).await.ok();
    ops.trash(id).await;
    ops.post(format!("templates/{id}/restore")).await.ok();
    ops.get(path_of(&kept)).await.problem(404, "not_found");
    assert_eq!(
        (ops.audited("preview.revoked").await.len(), tables.count("previews").await),
        (1, 0)
    );

    let log = || site.nodes[0].process.log();
    eventually("the requests are logged", async || log().contains("/previews/…")).await;
    let written = log() + &json!(ops.every("audit").await).to_string();
    assert!(
        [kept, revoked, brief]
            .iter()
            .all(|it| !written.contains(&path_of(it)["/previews/".len()..]))
    );
}
