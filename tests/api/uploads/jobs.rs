//! Order, progress, cancelling, and an object store that fails or stalls.

use serde_json::{Value, json};

use super::rig::{Rig, assert_mentions};
use crate::support::batch::{files, hashes, job_path, png, stickers};
use crate::support::site::Backend;

on_both!(
    jobs_run_in_order_while_edits_and_other_templates_go_on,
    a_cancelled_job_changes_nothing,
    passing_store_errors_are_retried,
    a_stalled_store_ends_the_attempt,
);

fn ids(jobs: &[Value]) -> Vec<&Value> {
    jobs.iter().map(|job| &job["id"]).collect()
}

async fn jobs_run_in_order_while_edits_and_other_templates_go_on(backend: Backend) {
    let rig = Rig::with_s3(backend, &[("upload_queue_length", "3")]).await;
    let (id, other, known) = (rig.chat_room().await, rig.chat_room().await, stickers(1));
    let early = rig.a.succeeds(rig.a.upload(&rig.chat_room().await, "base=1", &known)).await;
    let mut events = rig.b.get(format!("templates/{id}/events")).events().await;
    let first = rig.paused_job(&id, "", &stickers(4), 2).await;
    let send = |seed| rig.b.upload(&id, "", &files([("a.png", png(seed))])).header("If-Match", "*");
    let (second, third) = (send("second").await.expect(202), send("third").await.expect(202));

    assert_mentions(send("fourth").await.problem(503, "overloaded"), &["upload_queue_length"]);
    rig.b.edit(&id, 1, json!({"extensions": {"during": true}})).await.ok();
    let beside = rig.b.succeeds(rig.b.upload(&other, "base=1", &known)).await;
    events.until("upload", |job| job["files_checked"] == 4 && job["files_done"] == 2).await;
    let active = rig.b.every("uploads?active=true").await;
    assert_eq!(
        active.iter().map(|job| &job["state"]).collect::<Vec<_>>(),
        ["queued", "queued", "running"]
    );

    rig.gate().open();
    events.until("upload", |job| job["id"] == third["id"] && job["state"] == "succeeded").await;
    let listed = rig.a.in_pages_of(2, format!("templates/{id}/uploads")).await;
    let summary = |job: &Value| json!([job["author"], job["revision"], job["attempt"]]);
    let expected = [json!(["ops-b", 5, 1]), json!(["ops-b", 4, 1]), json!(["ops-a", 3, 1])];
    assert_eq!(listed.iter().map(summary).collect::<Vec<_>>(), expected);
    assert_eq!(ids(&rig.a.every("uploads").await), ids(&[beside, third, second, first, early]));
    assert_eq!(rig.a.download(&id, "a.png").await.body, png("third"));
}

async fn a_cancelled_job_changes_nothing(backend: Backend) {
    let rig = Rig::with_s3(backend, &[]).await;
    let id = rig.chat_room().await;
    let running = rig.paused_job(&id, "", &stickers(3), 1).await;
    let queued = rig.a.upload(&id, "base=1", &stickers(3)).await.expect(202);

    for job in [&queued, &running, &running] {
        assert_eq!(rig.b.delete(job_path(job)).await.ok()["state"], "cancelled");
    }
    rig.gate().open();
    let batch = files([("after.png", png(""))]);
    let next = rig.a.succeeds(rig.a.upload(&id, "base=1", &batch)).await;

    assert_eq!((&next["revision"], rig.a.assets(&id).await), (&json!(2), hashes(&batch)));
    rig.a.delete(job_path(&next)).await.problem(409, "wrong_state");
    rig.a.post(format!("{}/retry", job_path(&running))).await.problem(409, "wrong_state");
    rig.until_objects("staging", 0).await;
}

async fn passing_store_errors_are_retried(backend: Backend) {
    let rig = Rig::with_s3(backend, &[("watchdog_lease", "3s"), ("upload_attempts", "50")]).await;
    let (id, batch) = (rig.chat_room().await, stickers(4));
    rig.gate().cut("/blobs/", 2);

    let job = rig.a.upload(&id, "base=1", &batch).await.expect(202);
    rig.a.job_when(&job, |job| job["attempt"].as_i64() > Some(1)).await;
    rig.gate().open();

    assert_eq!(rig.a.job_in(&job, "succeeded").await["revision"], 2);
    assert_eq!(rig.a.assets(&id).await, hashes(&batch));
    rig.nodes[0].stdout_of(&["verify"]).await;
}

async fn a_stalled_store_ends_the_attempt(backend: Backend) {
    let settings = [("stall_timeout", "4s"), ("watchdog_lease", "6s"), ("upload_attempts", "2")];
    let rig = Rig::with_s3(backend, &settings).await;
    let id = rig.chat_room().await;
    rig.gate().hold("/blobs/", 0);

    let upload = rig.a.upload(&id, "base=1&exclusive=true", &stickers(1));
    let job = rig.a.fails(upload, "unavailable").await;

    assert_mentions(&job["error"]["detail"], &["2 tries (`upload_attempts`)", "`stall_timeout`"]);
    rig.b.edit(&id, 1, json!({"extensions": {"free": true}})).await.ok();
    rig.gate().open();
    assert_eq!(
        rig.a.succeeds(rig.a.post(format!("{}/retry", job_path(&job)))).await["revision"],
        3
    );
}
