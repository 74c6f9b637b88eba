//! A cancel or a retry that is sent again with its key does nothing more.

use super::rig::Rig;
use crate::support::batch::{files, job_path, stickers};
use crate::support::site::Backend;

on_both!(a_repeated_retry_runs_the_job_once, a_repeated_cancel_gets_the_same_answer);

async fn a_repeated_retry_runs_the_job_once(backend: Backend) {
    let rig = Rig::with_folder(backend, &[]).await;
    let id = rig.chat_room().await;
    let upload = rig.a.upload(&id, "base=1", &files([("bad.png", vec![1])]));
    let job = rig.a.fails(upload, "invalid_batch").await;
    let retry = |query| {
        rig.b.post(format!("{}/retry{query}", job_path(&job))).header("Idempotency-Key", "k")
    };

    let retried = rig.b.fails(retry(""), "invalid_batch").await;

    assert_eq!(retried["attempt"], 2);
    assert_eq!(retry("").await.expect(202), retried);
    retry("?seen=1").await.problem(422, "idempotency_mismatch");
    assert_eq!(rig.a.job(&job).await, retried);
}

async fn a_repeated_cancel_gets_the_same_answer(backend: Backend) {
    let rig = Rig::with_s3(backend, &[]).await;
    let id = rig.chat_room().await;
    let running = rig.paused_job(&id, "", &stickers(1), 0).await;
    let queued = rig.a.upload(&id, "base=1", &stickers(1)).await.expect(202);
    let cancel = |job| rig.a.delete(job_path(job)).header("Idempotency-Key", "k");

    assert_eq!(cancel(&queued).await.ok(), cancel(&queued).await.ok());

    cancel(&running).await.problem(422, "idempotency_mismatch");
    rig.gate().open();
    rig.a.job_in(&running, "succeeded").await;
}
