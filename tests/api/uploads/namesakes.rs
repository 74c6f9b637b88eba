//! Two tokens can have one name. Their ids say whose a job is.

use super::rig::Rig;
use crate::support::batch::{job_path, stickers};
use crate::support::site::Backend;

on_both!(a_namesake_cannot_cancel_a_held_upload);

async fn a_namesake_cannot_cancel_a_held_upload(backend: Backend) {
    let rig = Rig::with_s3(backend, &[]).await;
    let (one, other) =
        (rig.nodes[0].client("ci", "editor").await, rig.nodes[0].client("ci", "editor").await);
    let (id, me) = (rig.chat_room().await, one.get("session").await.ok()["id"].clone());
    assert!(me.is_string());
    let start = async || {
        let job = one.upload(&id, "base=1&exclusive=true", &stickers(1)).await.expect(202);
        one.job_in(&job, "running").await
    };
    rig.hold_blob_writes(0);

    let job = start().await;
    let refusal = other.delete(job_path(&job)).await.problem(423, "template_held");
    assert_eq!([&job["author_id"], &refusal["holder_id"]], [&me; 2]);
    assert_eq!(one.delete(job_path(&job)).await.ok()["state"], "cancelled");
    assert!(rig.a.every("audit").await.iter().all(|entry| entry["action"] != "hold.broken"));

    let job = start().await;
    rig.gate().open();
    one.job_in(&job, "succeeded").await;
    let made = &one.every(format!("templates/{id}/revisions")).await[0];
    assert_eq!((made["revision"].as_i64(), &made["author_id"]), (Some(2), &me));
}
