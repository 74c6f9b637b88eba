//! What nothing needs is deleted, what is needed never is, and `verify` can tell.

use std::fs;
use std::time::{Duration, SystemTime};

use serde_json::json;
use themekeep::model::Sha256;
use uuid::Uuid;

use super::rig::{Rig, assert_mentions};
use crate::support::batch::{files, hashes, job_path, png, stickers};
use crate::support::eventually;
use crate::support::node::Node;
use crate::support::site::Backend;

on_both!(
    a_collector_that_is_stopped_before_its_delete_spares_bytes_that_came_again,
    only_what_no_revision_or_job_names_is_collected,
    verify_names_damaged_and_missing_files_and_an_upload_mends_them,
);

const OFTEN: (&str, &str) = ("collect_interval", "20ms");

async fn a_collector_that_is_stopped_before_its_delete_spares_bytes_that_came_again(
    backend: Backend,
) {
    let rig = Rig::with_s3(backend, &[OFTEN]).await;
    let (id, batch) = (rig.a.create("any", json!({"a": 1})).await, stickers(1));
    rig.b.edit(&id, 1, json!({"a": 2})).await.ok();
    let clashing = [batch.clone(), files([("theme.json", br#"{"a": 3}"#.into())])].concat();
    let job = rig.a.fails(rig.a.upload(&id, "base=1", &clashing), "edit_conflict").await;
    let old = rig.objects("blobs").await.remove(0);
    // The job is cancelled while it waits for its batch, with its blob stored and pinned.
    rig.gate().hold("/staging/", 0);
    rig.a.post(format!("{}/retry", job_path(&job))).await.expect(202);
    rig.gate().until_stopped(1).await;

    rig.gate().hold(&old, 0);
    rig.a.delete(job_path(&job)).await.ok();
    rig.gate().until_stopped(1).await;
    rig.b.succeeds(rig.b.upload(&id, "base=2", &batch)).await;
    rig.gate().open();

    eventually("the delete lands", async || !rig.objects("blobs").await.contains(&old)).await;
    assert_eq!(rig.a.download(&id, "stickers/0.png").await.body, batch[0].1);
    rig.nodes[0].stdout_of(&["verify"]).await;
}

async fn only_what_no_revision_or_job_names_is_collected(backend: Backend) {
    let rig = Rig::with_s3(backend, &[OFTEN]).await;
    let (id, other) = (rig.chat_room().await, rig.chat_room().await);
    let (in_history, of_a_failed_job, of_nobody) = (png("history"), png("failed"), png("nobody"));
    rig.a.succeeds(rig.a.upload(&id, "base=1", &files([("a.png", in_history.clone())]))).await;
    rig.a.delete(format!("templates/{id}/assets/a.png?base=2")).await.ok();
    let dangling = files([
        ("theme.json", br#"{"icons": {"a": "asset:later.png"}}"#.into()),
        ("b.png", of_a_failed_job.clone()),
    ]);
    let failed = rig.a.fails(rig.a.upload(&id, "base=3", &dangling), "invalid_config").await;

    let batch = files([("1.png", in_history.clone()), ("2.png", of_a_failed_job.clone())]);
    let batch = [batch, files([("3.png", of_nobody), ("4.png", png("nobody's either"))])].concat();
    rig.hold_blob_writes(1);
    let cancelled = rig.a.upload(&other, "base=1", &batch).await.expect(202);
    rig.a.job_when(&cancelled, |job| job["files_done"] == 3).await;
    rig.gate().cut("PUT /", 0);
    rig.a.delete(job_path(&cancelled)).await.ok();

    rig.until_objects("blobs", 2).await;
    rig.until_objects("staging", 1).await;
    rig.gate().open();
    rig.a.succeeds(rig.a.upload(&id, "base=3", &files([("later.png", in_history.clone())]))).await;
    rig.a.succeeds(rig.a.post(format!("{}/retry", job_path(&failed)))).await;
    assert_eq!(rig.a.download(&id, "b.png").await.body, of_a_failed_job);
    assert_eq!(rig.a.download(&id, "a.png?revision=2").await.body, in_history);
}

#[tokio::test]
async fn expired_jobs_and_what_crashes_left_are_collected() {
    let rig = Rig::with_folder(Backend::Sqlite, &[]).await;
    let (id, kept) = (rig.chat_room().await, files([("a.png", png("kept"))]));
    rig.a.succeeds(rig.a.upload(&id, "base=1", &kept)).await;
    let clashing = rig.a.upload(&id, "base=1", &files([("a.png", png("expires"))]));
    let job = rig.a.fails(clashing, "edit_conflict").await;
    let stray = format!("blobs/00/{}.{}", Sha256([0; 32]), Uuid::new_v4().simple());
    let staged = format!("staging/{}", Uuid::now_v7());
    for name in
        [&format!("{stray}#1"), &stray, &format!("{staged}#1"), &staged, "staging/notes.txt"]
    {
        let path = rig.folder().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        let yesterday = SystemTime::now() - Duration::from_secs(24 * 3600);
        fs::File::create(path).unwrap().set_modified(yesterday).unwrap();
    }

    let data = rig.nodes[0].folder.join("data").display().to_string();
    let settings = [("data_dir", &*data), ("collect_interval", "1ms"), ("upload_retention", "1ms")];
    let _collector = Node::start(&settings).await;

    rig.until_objects("blobs", 1).await;
    rig.until_objects("staging", 1).await;
    assert_mentions(&rig.objects("staging").await[0], &["notes.txt"]);
    let refusal = rig.a.post(format!("{}/retry", job_path(&job))).await.problem(409, "wrong_state");
    assert_mentions(refusal, &["upload_retention"]);
    assert_eq!(rig.a.download(&id, "a.png").await.body, png("kept"));
}

async fn verify_names_damaged_and_missing_files_and_an_upload_mends_them(backend: Backend) {
    let rig = Rig::with_folder(backend, &[]).await;
    let (id, batch) = (rig.chat_room().await, stickers(3));
    rig.a.succeeds(rig.a.upload(&id, "base=1", &batch)).await;
    assert_mentions(rig.nodes[0].stdout_of(&["verify"]).await, &["3 stored files"]);
    let object = |n: usize| {
        rig.files("blobs").into_iter().find(|file| fs::read(file).unwrap() == batch[n].1).unwrap()
    };

    fs::write(object(0), png("bit rot")).unwrap();
    fs::remove_file(object(1)).unwrap();

    let report = rig.nodes[0].failure_of(&["verify"]).await;
    let line = |path| report.lines().find(|line| line.contains(path));
    assert_mentions(line("stickers/0.png").unwrap(), &[&id, "damaged"]);
    assert_mentions(line("stickers/1.png").unwrap(), &[&id, "missing"]);
    assert_eq!(line("stickers/2.png"), None);

    rig.a.succeeds(rig.a.upload(&id, "base=2", &batch)).await;
    rig.nodes[0].stdout_of(&["verify"]).await;
    assert_eq!((rig.a.read(&id).await.0, rig.a.assets(&id).await), (2, hashes(&batch)));
}
