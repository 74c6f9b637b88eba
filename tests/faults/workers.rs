//! An upload's worker is interrupted, and the job still makes exactly one revision.

use serde_json::{Value, json};

use crate::cluster::{Cluster, lock_key, set};
use crate::leases::is_locked;
use crate::support::client::Client;
use crate::support::proxy::Proxy;
use crate::support::redis::Redis;
use crate::support::{eventually, metrics};

/// At one a second, these outlast any wait.
const FILES: usize = 100;

/// The first node is too slow to finish a job. The second is not running yet.
async fn slow_node_and_successor(first_redis: &str, redis: &Redis) -> (Cluster, String) {
    let slow = [("upload_files_per_second", "1"), ("redis_url", first_redis)];
    let common = [("watchdog_lease", "3s"), ("redis_url", &redis.url())];
    let mut cluster = Cluster::start(&common, &[&slow, &[]]).await;
    cluster.nodes[1].process.kill();
    let template = cluster.admins[0].create("any", json!({})).await;
    (cluster, template)
}

async fn upload(admin: &Client, template: &str) -> Value {
    let files = (0..FILES).map(|n| (format!("{n}.txt"), format!("file {n}").into())).collect();
    admin.upload(template, "base=1", &files).await.expect(202)
}

async fn ends_in_one_revision(admin: &Client, template: &str, job: &Value) -> Value {
    let job = admin.job_in(job, "succeeded").await;
    assert_eq!(job["revision"], 2);
    assert_eq!((admin.read(template).await.0, admin.assets(template).await.len()), (2, FILES));
    job
}

async fn counted(admin: &Client, name: &str, labels: &[&str]) -> f64 {
    metrics::sum(&admin.get("/metrics").await.text(), name, labels)
}

#[tokio::test]
async fn a_job_that_loses_its_lock_notices_and_still_makes_one_revision() {
    let redis = Redis::start().await;
    let (mut cluster, template) = slow_node_and_successor(&redis.url(), &redis).await;
    let (slow, key) = (&cluster.admins[0], lock_key("upload", &template));
    let job = upload(slow, &template).await;
    slow.job_in(&job, "running").await;

    redis.run(&["SET", &key, "another node"]).await;
    slow.job_in(&job, "queued").await;
    assert!(counted(slow, "lock_leases_lost_total", &["upload"]).await > 0.0);
    cluster.nodes[0].process.kill();
    cluster.nodes[1].restart().await;
    redis.run(&["DEL", &key]).await;
    ends_in_one_revision(&cluster.admins[1], &template, &job).await;
}

#[tokio::test]
async fn a_frozen_worker_that_was_overtaken_adds_nothing() {
    let redis = Redis::start().await;
    let (mut cluster, template) = slow_node_and_successor(&redis.url(), &redis).await;
    let [frozen, successor] = &cluster.admins[..] else { unreachable!() };
    let job = upload(frozen, &template).await;
    // The lock is taken before the job is claimed, so it does not show that an attempt has begun.
    let job = frozen.job_when(&job, |job| job["files_done"] != 0).await;
    let attempts = job["attempt"].as_f64().unwrap();

    cluster.nodes[0].process.freeze();
    cluster.nodes[1].restart().await;
    let ended = ends_in_one_revision(successor, &template, &job).await;
    cluster.nodes[0].process.thaw();
    let has_ended = async || counted(frozen, "upload_attempts_total", &[]).await >= attempts;
    eventually("the frozen attempt ends", has_ended).await;
    assert_eq!(ends_in_one_revision(frozen, &template, &job).await, ended);
}

#[tokio::test]
async fn a_node_frozen_between_its_lock_and_its_claim_never_starts_the_job() {
    let redis = Redis::start().await;
    let proxy = Proxy::start(redis.port.address()).await;
    let (mut cluster, template) =
        slow_node_and_successor(&format!("redis://{}", proxy.address()), &redis).await;
    let [frozen, successor] = &cluster.admins[..] else { unreachable!() };
    // Opens the connection, which could not be done without replies.
    set(frozen, &frozen.create("any", json!({})).await, "warm", 1).await.ok();

    proxy.hold_replies();
    let job = upload(frozen, &template).await;
    is_locked(&redis, "upload", &template).await;
    cluster.nodes[0].process.freeze();
    proxy.restore();
    cluster.nodes[1].restart().await;
    let ended = ends_in_one_revision(successor, &template, &job).await;
    cluster.nodes[0].process.thaw();
    let is_answered = async || counted(frozen, "lock_requests_total", &["upload"]).await > 0.0;
    eventually("the node learns what became of its request", is_answered).await;
    assert_eq!(counted(frozen, "upload_attempts_total", &[]).await, 0.0);
    assert_eq!(ends_in_one_revision(frozen, &template, &job).await, ended);
}
