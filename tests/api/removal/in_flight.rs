//! A takedown beside work on the same bytes, and a store that fails. S3 is stopped at each step.

use serde_json::json;
use themekeep::model::Sha256;

use super::acts::{Tables, objects_of};
use crate::public::published::{Published, picture, unzip};
use crate::support::batch::{files, png};
use crate::support::eventually;
use crate::support::site::Backend;
use crate::uploads::rig::{Rig, assert_mentions, paths};

on_both!(
    an_upload_that_stores_them_afterwards_is_refused_and_leaves_nothing,
    a_copy_or_a_zip_that_was_being_made_is_not_kept,
    a_rendition_that_was_being_made_does_not_outlast_a_purge,
    a_batch_that_was_refused_earlier_goes_too,
    a_public_copy_that_a_template_has_already_can_be_uploaded_again,
);

async fn an_upload_that_stores_them_afterwards_is_refused_and_leaves_nothing(backend: Backend) {
    let (rig, image) = (Rig::with_s3(backend, &[]).await, png("late"));
    let id = rig.chat_room().await;
    let job = rig.paused_job(&id, "", &files([("a.png", image.clone())]), 0).await;

    rig.a.take_down(&image).await.ok();
    rig.gate().open();

    assert_eq!(paths(&rig.a.job_in(&job, "failed").await["error"], "files"), ["a.png"]);
    assert_eq!(objects_of(&rig, "blobs", &image).await, 0);
    rig.assert_untouched(&id).await;
}

#[tokio::test]
async fn the_commit_refuses_an_upload_that_has_passed_every_check() {
    let ((rig, tables), image) = (Tables::with_site(Backend::Postgres, &[]).await, png("late"));
    let id = rig.chat_room().await;
    let take_down = format!(
        "CREATE FUNCTION take_down() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
            INSERT INTO takedowns VALUES ('\\x{0}', 0, 'ops-a', NULL, 'Not ours', '\\x{0}')
            ON CONFLICT DO NOTHING;
            RETURN NEW; END $$",
        Sha256::of(&image)
    );
    tables.run(&take_down).await;
    // A worker marks its blobs as stored after its last check, and before it submits its edit.
    tables
        .run("CREATE TRIGGER late AFTER UPDATE OF stored ON blobs EXECUTE FUNCTION take_down()")
        .await;

    let job =
        rig.a.fails(rig.a.upload(&id, "base=1", &files([("a.png", image)])), "invalid_batch").await;

    assert_eq!(job["error"]["files"][0]["rule"], "taken_down");
    rig.assert_untouched(&id).await;
}

async fn a_copy_or_a_zip_that_was_being_made_is_not_kept(backend: Backend) {
    let (rig, animation) = (Rig::with_s3(backend, &[]).await, br#"{"secret": 1}"#.to_vec());
    let batch = files([("a.json", animation.clone())]);
    let live = Published::new(&rig, &batch, json!({"a": "asset:a.json"})).await;
    rig.gate().hold("/derived/", 0);
    let gzipped = live.fetch(live.url("a")).header("Accept-Encoding", "gzip");

    let (copy, zip, ()) = tokio::join!(gzipped.into_future(), live.zip().into_future(), async {
        rig.gate().until_stopped(2).await;
        rig.a.take_down(&animation).await.ok();
        rig.gate().open();
    });

    copy.problem(503, "unavailable");
    zip.problem(503, "unavailable");
    assert_eq!(rig.objects("derived").await, [""; 0]);
    assert_eq!(Vec::from_iter(unzip(&live.zip().await.body).into_keys()), ["theme.json"]);
}

async fn a_rendition_that_was_being_made_does_not_outlast_a_purge(backend: Backend) {
    let rig = Rig::with_s3(backend, &[]).await;
    let id = rig.a.template_with(&files([("a.png", png("a"))])).await;
    rig.gate().hold("/derived/", 0);
    let rendition = rig.a.get(format!("templates/{id}/assets/a.png?w=256"));

    let (rendition, ()) = tokio::join!(rendition.into_future(), async {
        rig.gate().until_stopped(1).await;
        rig.a.trash(&id).await;
        rig.a.purge(&id).await.expect(204);
        eventually("its file goes", async || rig.objects("blobs").await.is_empty()).await;
        rig.gate().open();
    });

    rendition.problem(503, "unavailable");
    assert_eq!(rig.objects("derived").await, [""; 0]);
}

async fn a_batch_that_was_refused_earlier_goes_too(backend: Backend) {
    let rig = Rig::with_folder(backend, &[("collect_interval", "50ms")]).await;
    let (id, mut batch) = (rig.chat_room().await, files([("a.png", png("a")), ("b.png", vec![])]));
    let refused = rig.a.fails(rig.a.upload(&id, "base=1", &batch), "invalid_batch").await;
    batch.pop();
    rig.a.succeeds(rig.a.upload(&id, "base=1", &batch)).await;

    rig.a.take_down(&png("a")).await.ok();

    eventually("no batch is kept", async || rig.files("staging").is_empty()).await;
    let retry = format!("uploads/{}/retry", refused["id"].as_str().unwrap());
    rig.a.post(retry).await.problem(409, "wrong_state");
}

async fn a_public_copy_that_a_template_has_already_can_be_uploaded_again(backend: Backend) {
    let (rig, photo) = (Rig::with_folder(backend, &[]).await, picture("photo.jpg"));
    let batch = files([("a.jpg", photo.clone())]);
    let live = Published::new(&rig, &batch, json!({"a": "asset:a.jpg"})).await;
    let clean = files([("clean.jpg", live.fetch(live.url("a")).await.body.into())]);
    let id = rig.a.template_with(&clean).await;

    rig.a.take_down(&photo).await.ok();

    rig.a.succeeds(rig.a.upload(&id, "base=2", &clean)).await;
}

#[tokio::test]
async fn a_repeat_or_the_collector_finishes_what_the_store_refused() {
    for interval in ["1h", "50ms"] {
        let rig = Rig::with_folder(Backend::Sqlite, &[("collect_interval", interval)]).await;
        let photo = picture("photo.jpg");
        let batch = files([("a.jpg", photo.clone())]);
        let live = Published::new(&rig, &batch, json!({"a": "asset:a.jpg"})).await;
        live.zip().await.expect(200);
        // As when the folder's mount is lost.
        let (marker, aside) = (rig.folder().join("themekeep-store"), rig.folder().join("aside"));
        std::fs::rename(&marker, &aside).unwrap();

        let refusal = rig.a.take_down(&photo).await.problem(503, "unavailable");

        assert_mentions(refusal, &["is taken down", "Send this again"]);
        live.fetch(live.url("a")).await.problem(410, "taken_down");
        assert_eq!(objects_of(&rig, "blobs", &photo).await, 1);
        std::fs::rename(&aside, &marker).unwrap();
        if interval == "1h" {
            rig.a.take_down(&photo).await.ok();
        }
        let is_empty = async || rig.files("blobs").is_empty() && rig.files("derived").is_empty();
        eventually("all is erased", is_empty).await;
    }
}
