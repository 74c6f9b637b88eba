//! A purge erases all of one template, and nothing of any other.

use futures_util::future::join_all;
use serde_json::json;

use super::acts::{Tables, blob, objects_of};
use crate::public::published::{Published, picture};
use crate::support::batch::{files, hashes, png, stickers};
use crate::support::eventually;
use crate::support::site::{Backend, Site};
use crate::uploads::rig::Rig;

on_both!(
    every_row_goes_and_the_bytes_that_nothing_else_uses,
    what_another_template_shares_stays,
    a_purge_that_was_cut_short_cannot_be_undone_and_is_finished,
    of_a_purge_and_a_restore_only_one_succeeds_and_a_copy_is_whole,
    bytes_that_a_running_upload_has_pinned_stay,
);

const OFTEN: (&str, &str) = ("collect_interval", "50ms");
const TABLES: [&str; 12] = [
    "templates",
    "revisions",
    "revision_texts",
    "assets",
    "releases",
    "public_files",
    "derived",
    "jobs",
    "blobs",
    "blob_pins",
    "discarded_blobs",
    "idempotency_keys WHERE outcome LIKE '%secret%'",
];

async fn rows(tables: &Tables) -> Vec<(&'static str, i64)> {
    let counts = join_all(TABLES.map(|table| tables.count(table))).await;
    TABLES.into_iter().zip(counts).filter(|(_, count)| *count > 0).collect()
}

async fn every_row_goes_and_the_bytes_that_nothing_else_uses(backend: Backend) {
    let ((rig, tables), photo) = (Tables::with_site(backend, &[OFTEN]).await, picture("photo.jpg"));
    let batch = [files([("a.jpg", photo.clone())]), stickers(300)].concat();
    let live =
        Published::new(&rig, &batch, json!({"a": "asset:a.jpg", "long": "x".repeat(2000)})).await;
    let (id, template) = (&live.id, format!("templates/{}", live.id));
    let names = json!({"name": "A secret", "slug": "spring"});
    rig.b.patch(format!("{template}?base=3")).json(names).await.ok();
    rig.a.fails(rig.a.upload(id, "base=1&exact_paths=true", &stickers(1)), "edit_conflict").await;
    let release = rig.a.post(format!("{template}/releases")).header("Idempotency-Key", "1");
    release.json(json!({"revision": 4, "note": "A secret"})).await.expect(201);
    rig.a.get(format!("/themes/{id}.zip")).await.expect(200);
    let counted = async |kind, folder| {
        let sizes = rig.files(folder).into_iter().filter_map(|file| file.metadata().ok());
        rig.b.stored_bytes(kind).await == Some(sizes.map(|it| it.len() as usize).sum())
    };
    let both_counted =
        async || counted("blob", "blobs").await && counted("derived", "derived").await;
    eventually("the metrics match the store", both_counted).await;
    rig.a.purge(id).await.problem(409, "wrong_state");
    rig.a.trash(id).await;
    rig.a.post(format!("{template}/restore")).header("Idempotency-Key", "2").await.ok();
    rig.a.trash(id).await;

    for _repeat in 0..2 {
        rig.a.purge(id).header("Idempotency-Key", "3").await.expect(204);
    }

    rig.a.purge(id).await.problem(404, "not_found");
    rig.a.post(format!("{template}/restore")).await.problem(404, "not_found");
    rig.b.edit(id, 4, json!({"n": 1})).await.problem(404, "not_found");
    assert_eq!(rig.a.get("templates?trashed=true").await.ok()["items"], json!([]));
    eventually("no row is left", async || rows(&tables).await.is_empty()).await;
    for kind in ["blobs", "derived", "staging"] {
        rig.until_objects(kind, 0).await;
    }
    eventually("the metrics match the empty store", both_counted).await;
    rig.a.get(blob(&photo)).await.problem(404, "not_found");
    let [entry] = &rig.a.audited("template.purged").await[..] else { panic!("not one entry") };
    assert_eq!(json!([entry["subject"], entry["detail"]]), json!([id, "A secret: slug spring"]));
    rig.b.post("templates").json(json!({"name": "Next", "slug": "spring"})).await.expect(201);
}

async fn what_another_template_shares_stays(backend: Backend) {
    let (rig, photo) = (Rig::with_folder(backend, &[]).await, picture("photo.jpg"));
    let (batch, config) = (files([("a.jpg", photo.clone())]), json!({"a": "asset:a.jpg"}));
    let kept = Published::new(&rig, &batch, config.clone()).await;
    let gone = Published::new(&rig, &[batch, files([("b.png", png("b"))])].concat(), config).await;
    rig.a.trash(&gone.id).await;

    rig.a.purge(&gone.id).await.expect(204);

    rig.until_objects("blobs", 1).await;
    assert_eq!(rig.a.download(&kept.id, "a.jpg").await.body, photo);
    rig.a.get(kept.url("a").strip_prefix(&kept.app.url).unwrap()).await.expect(200);
    rig.nodes[0].stdout_of(&["verify"]).await;
}

async fn a_purge_that_was_cut_short_cannot_be_undone_and_is_finished(backend: Backend) {
    let (mut rig, tables) = Tables::with_site(backend, &[]).await;
    let id = rig.a.template_with(&stickers(1)).await;
    rig.a.trash(&id).await;
    // More than one step takes.
    let history = "WITH RECURSIVE numbers (n) AS (SELECT 3 UNION ALL SELECT n + 1 FROM numbers WHERE n < 2000)
        INSERT INTO revisions (template, revision, assets_revision, author, at, kind, changes)
        SELECT id, n, 2, 'ops-a', 0, 'edit', '[]' FROM templates, numbers";
    tables.run(history).await;
    tables.run("INSERT INTO purges (template, finished) SELECT id, FALSE FROM templates").await;

    rig.a.post(format!("templates/{id}/restore")).await.problem(409, "wrong_state");
    rig.nodes[0].restart().await;

    eventually("no row is left", async || rows(&tables).await.is_empty()).await;
    rig.until_objects("blobs", 0).await;
}

async fn of_a_purge_and_a_restore_only_one_succeeds_and_a_copy_is_whole(backend: Backend) {
    let site = Site::start(backend).await;
    let other = site.a.at(site.b.url.clone());
    for _ in 0..5 {
        let batch = stickers(3);
        let id = site.a.template_with(&batch).await;
        let remove = async {
            site.a.trash(&id).await;
            let restore = other.post(format!("templates/{id}/restore"));
            tokio::join!(site.a.purge(&id).into_future(), restore.into_future())
        };
        let (copy, (purge, restore)) = tokio::join!(site.b.copy(&id).into_future(), remove);

        let outcome = (purge.status, restore.status, copy.status);
        assert!(
            matches!(outcome, (204, 404 | 409, 201 | 404) | (409, 200, 201 | 404)),
            "{outcome:?}"
        );
        for survivor in [restore, copy].iter().filter(|reply| reply.status < 300) {
            assert_eq!(
                site.a.assets(survivor.json()["id"].as_str().unwrap()).await,
                hashes(&batch)
            );
        }
    }
    site.nodes[0].stdout_of(&["verify"]).await;
}

async fn bytes_that_a_running_upload_has_pinned_stay(backend: Backend) {
    let (rig, shared) = (Rig::with_s3(backend, &[]).await, png("shared"));
    let old = files([("a.png", shared.clone()), ("b.png", png("unshared"))]);
    let (gone, id) = (rig.a.template_with(&old).await, rig.chat_room().await);
    rig.hold_blob_writes(0);
    let batch = files([("a.png", shared.clone()), ("new.png", png("new"))]);
    let job = rig.a.upload(&id, "base=1", &batch).await.expect(202);
    rig.gate().until_stopped(1).await;
    rig.a.trash(&gone).await;

    rig.a.purge(&gone).await.expect(204);

    eventually("the rest is freed", async || objects_of(&rig, "blobs", &old[1].1).await == 0).await;
    rig.gate().open();
    rig.a.job_in(&job, "succeeded").await;
    assert_eq!(rig.a.download(&id, "a.png").await.body, shared);
}

#[tokio::test]
async fn no_node_takes_a_purge_for_a_database_that_went_back() {
    let (rig, tables) = Tables::with_site(Backend::Postgres, &[]).await;
    let (gone, kept) = (rig.chat_room().await, rig.a.create("any", json!({})).await);
    rig.b.edit(&gone, 1, json!({"colors": {"accent": "#123"}})).await.ok();
    rig.a.trash(&gone).await;

    rig.a.purge(&gone).await.expect(204);

    // A node vouches for a server only after it has looked for all that it had seen. This makes
    // the server seem new, so both do.
    eventually("the history is gone", async || tables.count("revisions").await == 1).await;
    tables.run("CREATE TABLE before AS SELECT server FROM witnesses").await;
    let renew = "CREATE TABLE renewed (LIKE deployment INCLUDING ALL);
        INSERT INTO renewed SELECT * FROM deployment;
        DROP TABLE deployment; ALTER TABLE renewed RENAME TO deployment";
    tables.run(renew).await;
    let vouched = "witnesses WHERE server NOT IN (SELECT server FROM before)";
    eventually("both nodes have looked", async || tables.count(vouched).await == 2).await;
    for node in &rig.nodes {
        assert!(!node.process.log().contains("has lost revisions that"));
    }
    assert_eq!(rig.b.read(&kept).await.0, 1);
}
