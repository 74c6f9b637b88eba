//! What callers and operators see while Redis is down, hung, full or deaf.

use futures_util::future::join_all;
use serde_json::json;

use crate::cluster::{Cluster, lock_key, set};
use crate::support::eventually;
use crate::support::redis::Redis;

async fn readiness_becomes(cluster: &Cluster, status: &str) {
    for admin in &cluster.admins {
        let is_so = async || admin.get("/readyz").await.ok()["status"] == status;
        eventually(&format!("the node is {status}"), is_so).await;
    }
}

/// Both nodes edit one template at once, and every edit lands.
async fn both_edit(cluster: &Cluster) {
    let template = cluster.admins[0].create("any", json!({})).await;
    let edit = async |(number, admin)| set(admin, &template, &format!("f{number}"), 1).await.ok();
    join_all(cluster.admins.iter().cycle().take(20).enumerate().map(edit)).await;
    let (revision, config) = cluster.admins[1].read(&template).await;
    assert_eq!((revision, config.as_object().unwrap().len()), (21, 20));
}

async fn goes_on_unlocked(cluster: &Cluster) {
    let before = cluster.lock_requests("broken").await;
    both_edit(cluster).await;
    assert!(cluster.lock_requests("broken").await > before);
    readiness_becomes(cluster, "degraded").await;
    assert_eq!(cluster.metric("lock_breaker_open", &[]).await, 2.0);
}

async fn locks_again(cluster: &Cluster) {
    readiness_becomes(cluster, "ready").await;
    let before = cluster.lock_requests("acquired").await;
    eventually("locks are taken again", async || {
        both_edit(cluster).await;
        cluster.lock_requests("acquired").await > before
    })
    .await;
}

#[tokio::test]
async fn editing_goes_on_while_redis_is_down_hung_or_full() {
    let mut redis = Redis::start().await;
    redis.kill();
    let cluster = Cluster::pair(&[("redis_url", &redis.url()), ("redis_timeout", "500ms")]).await;
    goes_on_unlocked(&cluster).await;
    redis.restart().await;
    locks_again(&cluster).await;

    redis.freeze();
    goes_on_unlocked(&cluster).await;
    redis.thaw();
    locks_again(&cluster).await;

    redis.run(&["CONFIG", "SET", "maxmemory", "1"]).await;
    goes_on_unlocked(&cluster).await;
    redis.run(&["CONFIG", "SET", "maxmemory", "0"]).await;
    locks_again(&cluster).await;
    assert_eq!(cluster.lock_requests("busy").await, 0.0);
}

#[tokio::test]
async fn a_wrong_password_is_reported_but_never_shown() {
    let redis = Redis::start_with("requirepass right").await;
    let url = redis.url().replace("//", "//:hunter2@");
    let cluster = Cluster::pair(&[("redis_url", &url), ("log", "debug")]).await;
    goes_on_unlocked(&cluster).await;
    let log = cluster.nodes[0].process.log();
    assert!(log.contains("Redis is down") && !log.contains("hunter2"));
}

#[tokio::test]
async fn a_busy_lock_is_refused_and_is_no_outage() {
    let redis = Redis::start().await;
    let cluster = Cluster::pair(&[("redis_url", &redis.url()), ("lock_wait", "300ms")]).await;
    let admin = &cluster.admins[0];
    let template = admin.create("any", json!({})).await;
    redis.run(&["SET", &lock_key("template", &template), "another node"]).await;

    let refusal = set(admin, &template, "a", 1).await;
    refusal.problem(503, "template_busy");
    assert_ne!(refusal.header("retry-after"), "");
    assert_eq!(
        (cluster.lock_requests("busy").await, cluster.lock_requests("broken").await),
        (1.0, 0.0)
    );
    assert_eq!(admin.get("locks").await.ok()["items"][0]["template"], *template);
    assert_eq!(admin.read(&template).await.0, 1);
}

#[tokio::test]
async fn a_lost_message_delays_a_revision_event_but_never_drops_it() {
    let redis = Redis::start().await;
    let cluster = Cluster::pair(&[("redis_url", &redis.url())]).await;
    let [writer, reader] = &cluster.admins[..] else { unreachable!() };
    let template = writer.create("any", json!({})).await;
    let mut events = reader.get(format!("templates/{template}/events")).events().await;
    let steps: [&[&str]; 3] = [
        &["PING"],
        &["ACL", "SETUSER", "default", "-publish"],
        &["ACL", "SETUSER", "default", "+publish"],
    ];
    let mut revisions = 2..;
    for step in steps {
        redis.run(step).await;
        let made: Vec<i64> = revisions.by_ref().take(3).collect();
        for revision in &made {
            set(writer, &template, "n", *revision as u64).await.ok();
        }
        for revision in made {
            assert_eq!(events.until("revision", |_| true).await.id, Some(revision));
        }
    }
    assert!(redis.reports("errorstat_NOPERM").await, "no message was lost");
}
