//! Every job ends, and says what it did not do.

use serde_json::json;

use super::rig::{Rig, assert_mentions, paths};
use crate::support::batch::{files, job_path, png};
use crate::support::site::Backend;

on_both!(
    a_job_whose_files_cannot_stand_after_the_merge_ends_and_says_why,
    removing_a_file_that_came_after_the_base_is_listed_as_skipped,
);

async fn a_job_whose_files_cannot_stand_after_the_merge_ends_and_says_why(backend: Backend) {
    let rig = Rig::with_folder(backend, &[]).await;
    let id = rig.a.create("any", json!({})).await;
    rig.b.succeeds(rig.b.upload(&id, "base=1", &files([("a.txt", b"b".into())]))).await;
    let renamed = rig.a.upload(&id, "base=1&remove=a.txt", &files([("A.txt", b"a".into())]));
    let clash = rig.a.fails(renamed, "invalid_batch").await;

    let image = files([("frame.png", png(""))]);
    rig.a.succeeds(rig.a.upload(&id, "base=2", &image)).await;
    rig.b.delete(format!("templates/{id}/assets/frame.png?base=3")).await.ok();
    let lottie = br#"{"fr": 30, "layers": [], "assets": [{"p": "frame.png"}]}"#;
    let batch = [image, files([("gift.json", lottie.into())])].concat();
    let lacking = rig.a.fails(rig.a.upload(&id, "base=3", &batch), "invalid_batch").await;

    for (job, expected) in [
        (clash, ["A.txt", "path_clash", "a.txt"]),
        (lacking, ["gift.json", "missing_image", "frame.png"]),
    ] {
        let fault = &job["error"]["files"][0];
        assert_eq!([&fault["path"], &fault["rule"], &fault["other"]], expected);
        assert_mentions(&job["error"]["detail"], &["after your base"]);
        assert_eq!(job["attempt"], 1);
    }
    assert_eq!(rig.a.read(&id).await.0, 4);
}

async fn removing_a_file_that_came_after_the_base_is_listed_as_skipped(backend: Backend) {
    let rig = Rig::with_folder(backend, &[]).await;
    let id = rig.chat_room().await;
    rig.b.succeeds(rig.b.upload(&id, "base=1", &files([("new.png", png(""))]))).await;

    let junk = files([(".DS_Store", vec![])]);
    let job =
        rig.a.succeeds(rig.a.upload(&id, "base=1&remove=new.png&remove=none.png", &junk)).await;

    assert_eq!(paths(&job, "skipped"), [".DS_Store", "new.png", "none.png"]);
    assert_eq!(
        [0, 1, 2].map(|n| &job["skipped"][n]["rule"]),
        ["system_file", "outdated", "not_there"]
    );
    assert_mentions(&job["skipped"][1]["reason"], &["after your base"]);
    assert_eq!((&job["files_skipped"], rig.a.assets(&id).await.len()), (&json!(3), 1));
}

#[tokio::test]
async fn a_job_that_finds_its_template_locked_each_time_is_given_up() {
    let settings = [("upload_attempts", "2"), ("watchdog_lease", "3s"), ("lock_wait", "100ms")];
    let rig = Rig::with_folder(Backend::Postgres, &settings).await;
    let id = rig.chat_room().await;
    let redis = redis::Client::open(rig.redis.as_ref().unwrap().url()).unwrap();
    let mut redis = redis.get_multiplexed_async_connection().await.unwrap();
    let lock = format!("themekeep:lock:template:{{{id}}}");
    redis::cmd("SET").arg(&lock).arg("another writer").exec_async(&mut redis).await.unwrap();

    let job =
        rig.a.fails(rig.a.upload(&id, "base=1", &files([("a.png", png(""))])), "unavailable").await;

    assert_mentions(&job["error"]["detail"], &["2 tries", "kept this template locked"]);
    assert_eq!(job["attempt"], 2);
    redis::cmd("DEL").arg(&lock).exec_async(&mut redis).await.unwrap();
    rig.a.succeeds(rig.a.post(format!("{}/retry", job_path(&job)))).await;
}

#[tokio::test]
async fn a_job_whose_batch_has_gone_from_the_store_asks_for_it_again() {
    let rig = Rig::with_folder(Backend::Sqlite, &[]).await;
    let upload = rig.a.upload(&rig.chat_room().await, "base=1", &files([("bad.png", vec![1])]));
    let job = rig.a.fails(upload, "invalid_batch").await;
    std::fs::remove_file(&rig.files("staging")[0]).unwrap();

    let ended = rig.a.fails(rig.a.post(format!("{}/retry", job_path(&job))), "wrong_state").await;

    assert_mentions(&ended["error"]["detail"], &["Upload it again"]);
}

#[tokio::test]
async fn exact_paths_keeps_a_sole_folder() {
    let rig = Rig::with_folder(Backend::Sqlite, &[]).await;
    let (id, batch) = (rig.chat_room().await, files([("old/background.png", png(""))]));
    rig.a.succeeds(rig.a.upload(&id, "base=1&exact_paths=true", &batch)).await;
    assert_eq!(Vec::from_iter(rig.a.assets(&id).await.into_keys()), ["old/background.png"]);
    assert_eq!(rig.a.read(&id).await, (2, json!({})));
}
