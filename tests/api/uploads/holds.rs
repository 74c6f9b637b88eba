//! Jobs and holds: only the holder writes, and no job waits for a hold while it owns anything.

use serde_json::json;

use super::rig::Rig;
use crate::support::batch::{files, job_path, png, stickers};
use crate::support::site::Backend;

on_both!(
    an_exclusive_job_holds_the_template_until_it_ends,
    a_broken_or_cancelled_exclusive_job_frees_the_template,
    the_holders_job_passes_one_that_was_there_first,
    a_job_whose_hold_has_ended_is_fenced,
);

async fn an_exclusive_job_holds_the_template_until_it_ends(backend: Backend) {
    let rig = Rig::with_s3(backend, &[("watchdog_lease", "6s")]).await;
    let id = rig.chat_room().await;
    let job = rig.paused_job(&id, "&exclusive=true", &stickers(2), 1).await;
    let hold = async || rig.b.get(format!("templates/{id}")).await.ok()["hold"].clone();
    let edit = || rig.b.edit(&id, 1, json!({"extensions": {"b": 1}}));

    let first = hold().await;
    assert_eq!([&first["job"], &first["holder"]], [&job["id"], &json!("ops-a")]);
    crate::support::eventually("the hold is renewed", async || hold().await != first).await;
    edit().await.problem(423, "template_held");
    rig.b.upload(&id, "base=1", &stickers(1)).await.problem(423, "template_held");

    rig.gate().open();
    assert_eq!(rig.a.job_in(&job, "succeeded").await["revision"], 2);
    assert_eq!(edit().await.ok()["revision"], 3);
}

async fn a_broken_or_cancelled_exclusive_job_frees_the_template(backend: Backend) {
    let rig = Rig::with_s3(backend, &[]).await;
    let id = rig.chat_room().await;
    let job = rig.paused_job(&id, "&exclusive=true", &stickers(1), 0).await;

    rig.a.delete(format!("templates/{id}/hold?force=true")).await.expect(204);
    assert_eq!(rig.a.job(&job).await["error"]["code"], "hold_lost");
    rig.b.edit(&id, 1, json!({"extensions": {"b": 1}})).await.ok();

    rig.a.post(format!("{}/retry", job_path(&job))).await.expect(202);
    rig.a.job_in(&job, "running").await;
    rig.b.edit(&id, 2, json!({"extensions": {"b": 2}})).await.problem(423, "template_held");
    rig.b.delete(job_path(&job)).await.problem(423, "template_held");
    rig.nodes[0].client("ops-c", "admin").await.delete(job_path(&job)).await.ok();
    let audited = &rig.a.every("audit").await[0];
    assert_eq!([&audited["action"], &audited["actor"]], ["hold.broken", "ops-c"]);
    assert_eq!(rig.b.edit(&id, 2, json!({"extensions": {"b": 2}})).await.ok()["revision"], 3);
}

async fn the_holders_job_passes_one_that_was_there_first(backend: Backend) {
    // One attempt, to show that waiting for a hold uses up none.
    let rig = Rig::with_s3(backend, &[("upload_workers", "1"), ("upload_attempts", "1")]).await;
    let id = rig.chat_room().await;
    let outsider = rig.paused_job(&id, "", &stickers(2), 1).await;

    let token = rig.b.hold(&id).await;
    rig.gate().open();
    let own = rig.b.upload(&id, "base=1&exclusive=true", &files([("b.png", png(""))]));
    assert_eq!(rig.b.succeeds(own.header("Hold-Token", &token)).await["revision"], 2);
    assert_eq!(rig.a.job(&outsider).await["state"], "queued");

    rig.b.delete(format!("templates/{id}/hold")).header("Hold-Token", &token).await.expect(204);
    assert_eq!(rig.a.job_in(&outsider, "succeeded").await["revision"], 3);
}

async fn a_job_whose_hold_has_ended_is_fenced(backend: Backend) {
    let rig = Rig::with_s3(backend, &[]).await;
    let id = rig.chat_room().await;
    let token = rig.b.hold(&id).await;
    let send = || rig.b.upload(&id, "base=1", &stickers(1)).header("Hold-Token", &token);
    rig.gate().hold("/blobs/", 0);
    let (running, queued) = (send().await.expect(202), send().await.expect(202));
    rig.gate().until_stopped(1).await;

    rig.a.delete(format!("templates/{id}/hold?force=true")).await.expect(204);
    let new_token = rig.a.hold(&id).await;
    rig.gate().open();

    for job in [&running, &queued] {
        assert_eq!(rig.b.job_in(job, "failed").await["error"]["code"], "hold_lost");
    }
    send().await.problem(409, "hold_lost");
    rig.assert_untouched(&id).await;
    let retry = || rig.a.post(format!("{}/retry", job_path(&running)));
    retry().await.problem(423, "template_held");
    assert_eq!(rig.a.succeeds(retry().header("Hold-Token", new_token)).await["author"], "ops-a");
}
