//! A takedown closes every way to some bytes, and leaves their templates usable.

use serde_json::{Value, json};
use themekeep::model::Sha256;

use super::acts::{Tables, blob, objects_of};
use crate::public::published::{Published, picture, unzip};
use crate::support::batch::{files, png, zip};
use crate::support::eventually;
use crate::support::site::{Backend, Site};
use crate::uploads::rig::{Rig, assert_mentions, paths};

on_both!(
    every_way_to_the_bytes_is_closed_on_every_node,
    uses_say_where_the_bytes_are_and_were,
    takedowns_at_one_instant_and_for_one_reason_are_reported_apart,
    a_template_stays_usable_and_the_bytes_stay_out,
);

fn strings(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|item| item.as_str().unwrap()).collect()
}

async fn every_way_to_the_bytes_is_closed_on_every_node(backend: Backend) {
    let (rig, photo) = (Rig::with_folder(backend, &[]).await, picture("photo.jpg"));
    let batch = files([("a b.jpg", photo.clone()), ("b.png", png("b"))]);
    let live =
        Published::new(&rig, &batch, json!({"a": "asset:a b.jpg", "b": "asset:b.png"})).await;
    let (id, hash, origin) = (&live.id, Sha256::of(&photo), &rig.a.url);
    rig.a.patch(format!("templates/{id}?base=3")).json(json!({"slug": "spring"})).await.ok();
    let mut expected = Vec::new();
    for file in [
        format!("/files/{hash}.jpg"),
        format!("/themes/{id}/files/{hash}/a%20b.jpg"),
        format!("/themes/spring/files/{hash}/a%20b.jpg"),
    ] {
        expected.extend(["", "?w=256", "?w=640", "?w=1280", "?w=2560"].map(|w| file.clone() + w));
    }
    let signed_in = ["", "?revision=2", "?w=256"]
        .map(|query| format!("templates/{id}/assets/a%20b.jpg{query}"));
    let ways = [&expected[..], &signed_in].concat();
    let (export, before) = (format!("templates/{id}/export"), live.zip().await);
    for way in ways.iter().chain([&export]) {
        rig.b.get(way).await.expect(200);
    }
    let old_zip = Sha256::of(&before.body).to_string();
    let has_old_zip = async || rig.objects("derived").await.iter().any(|it| it.ends_with(&old_zip));
    assert!(objects_of(&rig, "derived", &photo).await > 0 && has_old_zip().await);

    let answer = rig.a.take_down(&photo).await.ok();

    // With no wait: a CDN that is purged now must not be able to fetch them again.
    for client in [&rig.a, &rig.b] {
        for way in &ways {
            let refusal = client.get(way).await.problem(410, "taken_down");
            assert!(!refusal.to_string().contains("Not ours"));
        }
    }
    for kind in ["blobs", "derived"] {
        assert_eq!(objects_of(&rig, kind, &photo).await, 0);
    }
    assert!(!has_old_zip().await);
    let after = live.zip().await;
    assert_ne!(after.header("etag"), before.header("etag"));
    assert_eq!(Vec::from_iter(unzip(&after.body).into_keys()), ["b.png", "theme.json"]);
    let exported = unzip(&rig.b.get(&export).await.body);
    assert!(exported.contains_key("b.png") && !exported.contains_key("a b.jpg"));
    for name in [id, "spring"] {
        expected.extend(["", ".css", ".zip"].map(|end| format!("/themes/{name}{end}")));
    }
    expected.sort();
    let expected = Vec::from_iter(expected.iter().map(|path| format!("{origin}{path}")));
    assert_eq!(answer, json!({"urls": expected, "has_more_urls": false}));
    assert_mentions(rig.nodes[0].stdout_of(&["verify"]).await, &["1 stored files"]);

    rig.a.trash(id).await;
    rig.a.purge(id).await.expect(204);
    rig.a.get(format!("/files/{hash}.jpg")).await.problem(410, "taken_down");
    assert_eq!(rig.b.get(blob(&photo)).await.ok()["takedown"]["reason"], "Not ours");
}

async fn uses_say_where_the_bytes_are_and_were(backend: Backend) {
    let (site, image) = (Site::start(backend).await, png("shared"));
    let batch = files([("named.png", image.clone()), ("spare.png", image.clone())]);
    let live = Published::new(&site, &batch, json!({"a": "asset:named.png"})).await;
    site.a.succeeds(site.a.upload(&live.id, "base=3", &files([("named.png", png("new"))]))).await;
    let trashed = site.a.template_with(&files([("old.png", image.clone())])).await;
    let name = site.a.get(format!("templates/{trashed}")).await.ok()["name"].clone();
    site.a.trash(&trashed).await;

    let report = site.b.get(blob(&image)).await.ok();

    let row = |it: &Value| {
        json!([it["template"], it["path"], it["is_current"], it["is_live"], it["is_trashed"]])
    };
    assert_eq!(
        Vec::from_iter(report["uses"].as_array().unwrap().iter().map(row)),
        [
            json!([trashed, "old.png", true, false, true]),
            json!([live.id, "named.png", false, true, false]),
            json!([live.id, "spare.png", true, false, false]),
        ]
    );
    assert_eq!(report["uses"][0]["name"], name);
    assert_eq!((&report["has_more"], &report["takedown"]), (&json!(false), &Value::Null));
    assert!(strings(&report["urls"]).contains(&live.url("a")));
    assert_eq!(site.b.get(blob(&png("new"))).await.ok()["urls"], json!([]));
    site.b.get(blob(b"never seen")).await.problem(404, "not_found");
}

async fn takedowns_at_one_instant_and_for_one_reason_are_reported_apart(backend: Backend) {
    let (rig, tables) = Tables::with_site(backend, &[]).await;
    rig.a.template_with(&files([("a.png", png("a")), ("b.png", png("b"))])).await;
    rig.a.take_down(&png("a")).await.ok();
    rig.a.take_down(&png("b")).await.ok();
    tables.run("UPDATE takedowns SET at = 1").await;

    assert_eq!(paths(&rig.a.get(blob(&png("a"))).await.ok(), "uses"), ["a.png"]);
}

#[tokio::test]
async fn long_lists_are_cut_and_say_so_and_urls_are_given_at_the_cdn_too() {
    let site = Site::start_with(Backend::Sqlite, &[("asset_url", "https://cdn.example/")]).await;
    let batch = (0..501).map(|n| (format!("notes/{n:03}.txt"), b"same".to_vec())).collect();
    let live = Published::new(&site, &batch, json!({"notes": "asset:notes/"})).await;

    let report = site.a.get(blob(b"same")).await.ok();

    assert_eq!(paths(&report, "uses").len(), 500);
    assert_eq!((&report["has_more"], &report["has_more_urls"]), (&json!(true), &json!(true)));
    let urls = strings(&report["urls"]);
    assert_eq!(urls.len(), 2 * (500 + 3));
    assert!(urls.contains(&&*format!("https://cdn.example/themes/{}.zip", live.id)));
}

#[tokio::test]
async fn a_takedown_is_audited_once_however_often_it_is_sent() {
    let (site, image) = (Site::start(Backend::Sqlite).await, png("a"));
    let id = site.a.template_with(&files([("a.png", image.clone())])).await;
    let with = |body| site.a.delete(blob(&image)).json(body);
    with(json!({})).await.problem(400, "malformed_body");
    with(json!({"reason": " "})).await.problem(400, "invalid_request");
    with(json!({"reason": "x".repeat(1001)})).await.problem(413, "too_large");
    site.a.take_down(b"never seen").await.problem(404, "not_found");
    site.a.download(&id, "a.png").await;

    let keyed = || site.a.take_down(&image).header("Idempotency-Key", "k").into_future();
    let (first, repeat) = tokio::join!(keyed(), keyed());
    assert_eq!(first.ok(), repeat.ok());
    let other = || with(json!({"reason": "Another"}));
    other().header("Idempotency-Key", "k").await.problem(422, "idempotency_mismatch");
    other().await.ok();

    let [entry] = &site.a.audited("blob.taken_down").await[..] else { panic!("not one entry") };
    assert_eq!(
        json!([entry["actor"], entry["subject"], entry["detail"]]),
        json!(["ops-a", Sha256::of(&image), "Not ours"])
    );
    let takedown = &site.b.get(blob(&image)).await.ok()["takedown"];
    assert_eq!(json!([takedown["by"], takedown["reason"]]), json!(["ops-a", "Not ours"]));
}

async fn a_template_stays_usable_and_the_bytes_stay_out(backend: Backend) {
    let rig = Rig::with_folder(backend, &[("collect_interval", "50ms")]).await;
    let photo = picture("photo.jpg");
    let batch = files([("a.jpg", photo.clone()), ("spare.jpg", photo.clone())]);
    let live = Published::new(&rig, &batch, json!({"a": "asset:a.jpg"})).await;
    let (id, public_copy) = (&live.id, live.fetch(live.url("a")).await.body.to_vec());
    let old_export = rig.a.get(format!("templates/{id}/export")).await.body.to_vec();
    rig.a.take_down(&photo).await.ok();

    let again = Published::after_edit(&rig, id, json!({"n": 1})).await;
    assert_eq!(again.theme["config"], json!({"n": 1}));
    let checks = rig.b.get(format!("templates/{id}/checks")).await.ok();
    assert_eq!(paths(&checks, "findings"), ["a.jpg"]);
    assert_eq!(checks["findings"][0]["kind"], "taken_down_file");
    assert_eq!(checks["download"]["files"], 0);
    let copy = rig.b.copy(id).await.expect(201)["id"].as_str().unwrap().to_owned();
    rig.b.get(format!("templates/{copy}/assets/a.jpg")).await.problem(410, "taken_down");
    let export = rig.b.get(format!("templates/{id}/export")).await.body.to_vec();
    assert_eq!(rig.b.succeeds(rig.b.upload_zip(id, "base=4", export)).await["revision"], 4);

    let public_copy = zip(&files([("saved.jpg", public_copy), ("fine.png", png("fine"))]));
    for (archive, named) in
        [(old_export, &["a.jpg", "spare.jpg"][..]), (public_copy, &["saved.jpg"])]
    {
        let error =
            &rig.b.fails(rig.b.upload_zip(id, "base=4", archive), "invalid_batch").await["error"];
        assert_eq!(paths(error, "files"), named);
        assert_eq!(error["files"][0]["rule"], "taken_down");
        assert_mentions(&error["files"][0]["message"], &["leave the file out"]);
    }
    // A refused batch has the bytes too.
    rig.until_objects("staging", 0).await;

    rig.b.delete(format!("templates/{id}/assets/spare.jpg?base=4")).await.ok();
    rig.b.succeeds(rig.b.upload(id, "base=5", &files([("a.jpg", png("ours"))]))).await;
    let mended = Published::after_edit(&rig, id, json!({"n": 2})).await;
    mended.fetch(mended.url("a")).await.expect(200);
    rig.b.post(format!("templates/{id}/revisions/3/restore?base=7")).await.ok();
    let listed = rig.b.every(format!("templates/{id}/assets")).await;
    assert_eq!(Vec::from_iter(listed.iter().map(|it| &it["is_taken_down"])), [true, true]);
    assert_eq!(objects_of(&rig, "blobs", &photo).await, 0);
    rig.nodes[0].stdout_of(&["verify"]).await;
    let bytes = png("ours").len();
    eventually("it is counted", async || rig.b.stored_bytes("blob").await == Some(bytes)).await;
}
