//! A job outlives its node, and makes exactly one revision.

use serde_json::json;

use super::rig::{Rig, assert_mentions};
use crate::support::batch::{hashes, job_path, stickers};
use crate::support::client::Client;
use crate::support::site::Backend;
use crate::support::{eventually, metrics};

on_both!(
    a_killed_nodes_job_is_finished_without_storing_anything_twice,
    a_stopped_node_puts_its_job_back_at_once,
    a_job_that_keeps_crashing_is_given_up,
);

/// Only the first node runs, so that the job is sure to be there.
async fn one_node(backend: Backend, settings: &[(&str, &str)]) -> Rig {
    let mut rig = Rig::with_s3(backend, settings).await;
    rig.nodes.iter_mut().skip(1).for_each(|node| node.process.kill());
    rig
}

/// The node that `rig.b` talks to: the other one, or on SQLite the same again.
async fn start_successor(rig: &mut Rig) {
    rig.nodes.last_mut().unwrap().restart().await;
}

async fn counted(node: &Client, name: &str, outcome: &str) -> f64 {
    metrics::sum(&node.get("/metrics").await.text(), name, &[&format!("outcome=\"{outcome}\"")])
}

async fn a_killed_nodes_job_is_finished_without_storing_anything_twice(backend: Backend) {
    let mut rig = one_node(backend, &[("watchdog_lease", "3s")]).await;
    let (id, batch) = (rig.chat_room().await, stickers(5));
    let job = rig.paused_job(&id, "&exclusive=true", &batch, 3).await;

    rig.nodes[0].process.kill();
    rig.gate().open();
    start_successor(&mut rig).await;

    let ended = rig.b.job_in(&job, "succeeded").await;
    assert!(ended["attempt"].as_i64() > job["attempt"].as_i64());
    assert_eq!((rig.b.read(&id).await.0, rig.b.assets(&id).await), (2, hashes(&batch)));
    assert_eq!(counted(&rig.b, "upload_blobs_total", "stored").await, 2.0);
    rig.nodes[0].stdout_of(&["verify"]).await;
}

#[tokio::test]
async fn a_frozen_node_is_overtaken_and_can_never_commit() {
    let mut rig = one_node(Backend::Postgres, &[("watchdog_lease", "3s")]).await;
    let id = rig.chat_room().await;
    // Without a base, a second commit would meet no conflict and bring the file back.
    rig.gate().hold("/blobs/", 0);
    let job = rig.a.upload(&id, "", &stickers(1)).header("If-Match", "*").await.expect(202);
    rig.gate().until_stopped(1).await;

    rig.nodes[0].process.freeze();
    rig.gate().open();
    start_successor(&mut rig).await;
    rig.b.job_in(&job, "succeeded").await;
    rig.b.delete(format!("templates/{id}/assets/stickers/0.png?base=2")).await.ok();
    rig.nodes[0].process.thaw();

    let noticed = async || counted(&rig.a, "upload_attempts_total", "lost").await > 0.0;
    eventually("the old worker gives up", noticed).await;
    assert_eq!((rig.a.read(&id).await.0, rig.a.assets(&id).await.len()), (3, 0));
    assert_eq!(rig.a.job(&job).await["revision"], 2);
}

async fn a_stopped_node_puts_its_job_back_at_once(backend: Backend) {
    // Neither the lease nor a second attempt is there to help.
    let mut rig = one_node(backend, &[("watchdog_lease", "1h"), ("upload_attempts", "1")]).await;
    let id = rig.chat_room().await;
    let job = rig.paused_job(&id, "&exclusive=true", &stickers(2), 1).await;

    assert!(rig.nodes[0].process.stop(libc::SIGTERM).await.success());
    rig.gate().open();
    start_successor(&mut rig).await;

    let ended = rig.b.job_in(&job, "succeeded").await;
    assert_eq!([&ended["attempt"], &ended["revision"]], [2, 2]);
}

async fn a_job_that_keeps_crashing_is_given_up(backend: Backend) {
    let mut rig = one_node(backend, &[("watchdog_lease", "3s"), ("upload_attempts", "1")]).await;
    let id = rig.chat_room().await;
    let job = rig.paused_job(&id, "&exclusive=true", &stickers(1), 0).await;

    rig.nodes[0].process.kill();
    rig.gate().open();
    start_successor(&mut rig).await;

    assert_mentions(rig.b.job_in(&job, "failed").await, &["upload_attempts", "node stopped"]);
    rig.b.edit(&id, 1, json!({"extensions": {"free": true}})).await.ok();
    assert_eq!(
        rig.b.succeeds(rig.b.post(format!("{}/retry", job_path(&job)))).await["revision"],
        3
    );
}
