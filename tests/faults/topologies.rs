//! The checker's clients on two nodes: over each kind of Redis, and over a Redis that is no help.

use serde_json::json;

use crate::checker::Checker;
use crate::cluster::{Cluster, set};
use crate::support::eventually;
use crate::support::redis::Redis;
use crate::support::topology::Topology;

async fn nothing_is_lost(cluster: &Cluster, edits: usize) {
    let checker = Checker::prepare(cluster, cluster.urls(), 1, 0).await;
    checker.work_through(checker.has_answers(edits)).await;
    checker.judge(cluster).await;
}

async fn locks_and_loses_nothing(redis: Topology) {
    let cluster = Cluster::pair(&[("redis_url", &redis.url)]).await;
    nothing_is_lost(&cluster, 200).await;
    assert!(cluster.lock_requests("acquired").await > 0.0);
    assert_eq!(cluster.lock_requests("broken").await, 0.0);
    eventually("the idle Redis is empty", async || redis.keys().await.is_empty()).await;
}

#[tokio::test]
async fn single_with_password_and_tls() {
    locks_and_loses_nothing(Topology::tls().await).await;
}

#[tokio::test]
async fn sentinel() {
    locks_and_loses_nothing(Topology::sentinel().await).await;
}

#[tokio::test]
async fn cluster() {
    locks_and_loses_nothing(Topology::cluster().await).await;
}

#[tokio::test]
async fn quorum_with_two_of_five_down() {
    locks_and_loses_nothing(Topology::quorum_with_two_down().await).await;
}

/// With a prefix each, both nodes get every lock that they ask for.
#[tokio::test]
async fn the_sql_guard_alone_loses_nothing() {
    let redis = Redis::start().await;
    let apart = [&[("redis_prefix", "a")][..], &[("redis_prefix", "b")]];
    let cluster = Cluster::start(&[("redis_url", &redis.url())], &apart).await;
    nothing_is_lost(&cluster, 400).await;
    assert!(cluster.metric("edit_guard_misses_total", &[]).await > 0.0, "the nodes never met");
}

#[tokio::test]
async fn a_hold_outlasts_a_failover_and_locking_resumes() {
    let mut redis = Topology::sentinel().await;
    let cluster = Cluster::pair(&[("redis_url", &redis.url)]).await;
    let [a, b] = &cluster.admins[..] else { unreachable!() };
    let template = a.create("any", json!({})).await;
    let token = a.hold(&template).await;

    redis.fail_over().await;
    let before = cluster.lock_requests("acquired").await;
    eventually("the holder's edits are locked again", async || {
        set(b, &template, "intruder", 1).await.problem(423, "template_held");
        set(b, &template, "holder", 1).header("hold-token", &token).await.ok();
        cluster.lock_requests("acquired").await > before
    })
    .await;
    assert_eq!(a.read(&template).await, (2, json!({"holder": 1})));
}
