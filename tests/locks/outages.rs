//! Redis is down, hung, full, forgetful or slow. Work goes on, and locking resumes unaided.

use std::time::Duration;

use themekeep::cluster::lock::Health;

use crate::node::{FOREVER, LEASE, Node, new_key, owner, redis_key};
use crate::support::eventually;
use crate::support::port::Port;
use crate::support::redis::Redis;

async fn goes_on_unlocked(node: &Node) {
    let (key, broken) = (new_key(), node.requests("broken"));
    let guards = [node.lock(key, FOREVER).await, node.lock(key, FOREVER).await];
    assert_eq!((node.requests("broken"), node.requests("busy")), (broken + 2.0, 0.0));
    assert_eq!((node.health(), node.metric("lock_breaker_open", &[])), (Health::Down, 1.0));
    for guard in guards {
        guard.release().await;
    }
}

async fn locks_again(node: &Node, redis: &Redis) {
    eventually("locking resumes", async || {
        let key = new_key();
        let guard = node.lock(key, FOREVER).await;
        let is_locked = owner(redis, key).await.is_some();
        guard.release().await;
        is_locked
    })
    .await;
    eventually("nothing is stranded", async || redis.keys().await.is_empty()).await;
}

#[tokio::test]
async fn a_node_starts_while_redis_is_down() {
    let mut redis = Redis::start().await;
    redis.kill();
    let node = Node::new(&redis.url());
    goes_on_unlocked(&node).await;
    redis.restart().await;
    locks_again(&node, &redis).await;
}

#[tokio::test]
async fn an_idle_node_knows_whether_redis_is_up() {
    let mut redis = Redis::start().await;
    let node = Node::new(&redis.url());
    locks_again(&node, &redis).await;
    redis.kill();
    node.becomes(Health::Down).await;
    redis.restart().await;
    node.becomes(Health::Up).await;
}

#[tokio::test]
async fn a_hung_redis_opens_the_breaker_and_its_late_grants_are_released() {
    let mut redis = Redis::start().await;
    let node = Node::with(&redis.url(), &[("redis_timeout", "300ms")]);
    locks_again(&node, &redis).await;
    redis.freeze();
    goes_on_unlocked(&node).await;
    redis.thaw();
    locks_again(&node, &redis).await;
}

#[tokio::test]
async fn a_redis_that_refuses_writes_counts_as_broken() {
    let (redis, absent_primary) = (Redis::start().await, Port::reserve());
    let (node, port) = (Node::new(&redis.url()), absent_primary.to_string());
    let faults: [[&[&str]; 2]; 3] = [
        [&["CONFIG", "SET", "maxmemory", "1"], &["CONFIG", "SET", "maxmemory", "0"]],
        [&["REPLICAOF", "127.0.0.1", &port], &["REPLICAOF", "NO", "ONE"]],
        [&["ACL", "SETUSER", "default", "-@write"], &["ACL", "SETUSER", "default", "+@all"]],
    ];
    for [fault, cure] in faults {
        redis.run(fault).await;
        goes_on_unlocked(&node).await;
        // Several probes, each of which PING would pass.
        let errors = || node.metric("lock_redis_errors_total", &[]);
        let before = errors();
        eventually("three probes fail", async || {
            assert_eq!(node.health(), Health::Down, "{fault:?}");
            errors() >= before + 3.0
        })
        .await;
        redis.run(cure).await;
        locks_again(&node, &redis).await;
    }
}

#[tokio::test]
async fn a_missing_or_wrong_password_counts_as_broken() {
    let redis = Redis::start_with("requirepass right").await;
    goes_on_unlocked(&Node::new(&redis.url())).await;
    goes_on_unlocked(&Node::new(&redis.url().replace("//", "//:wrong@"))).await;
}

#[tokio::test]
async fn a_script_flush_shows_no_error() {
    let redis = Redis::start().await;
    let (node, key) = (Node::new(&redis.url()), new_key());
    for _ in 0..3 {
        let guard = node.lock(key, FOREVER).await;
        redis.run(&["SCRIPT", "FLUSH"]).await;
        guard.release().await;
        assert_eq!(owner(&redis, key).await, None);
    }
    assert_eq!(node.metric("lock_redis_errors_total", &[]), 0.0);
}

#[tokio::test]
async fn an_acquire_whose_answer_was_lost_counts_its_own_token_as_success() {
    let redis = Redis::start().await;
    let ((node, proxy), key) = (Node::behind_proxy(&redis, "30s").await, new_key());
    locks_again(&node, &redis).await;
    proxy.drop_replies();
    let (guard, granted_to) = tokio::join!(node.lock(key, FOREVER), async {
        eventually("the SET has run", async || owner(&redis, key).await.is_some()).await;
        let granted_to = owner(&redis, key).await;
        proxy.restore();
        granted_to
    });
    assert_eq!((node.requests("broken"), guard.waited()), (0.0, false));
    assert_eq!(owner(&redis, key).await, granted_to);
    guard.release().await;
    assert_eq!(owner(&redis, key).await, None);
}

#[tokio::test]
async fn a_grant_that_arrives_expired_is_not_believed() {
    let redis = Redis::start().await;
    let ((slow, proxy), key) = (Node::behind_proxy(&redis, "30s").await, new_key());
    locks_again(&slow, &redis).await;
    proxy.hold_replies();
    let keys = [key];
    let (answer, ()) = tokio::join!(slow.acquire(&keys, LEASE / 3, Duration::ZERO), async {
        eventually("the grant expires", async || redis.reports("expired_keys:1").await).await;
        redis.run(&["SET", &redis_key(key), "newer holder"]).await;
        proxy.restore();
    });
    assert!(answer.is_err());
    assert_eq!(owner(&redis, key).await.unwrap(), "newer holder");
}

#[tokio::test]
async fn a_release_that_fails_is_repeated_when_redis_is_back() {
    let redis = Redis::start().await;
    let ((node, proxy), key) = (Node::behind_proxy(&redis, "10s").await, new_key());
    let guard = node.lock(key, FOREVER).await;
    proxy.cut();
    guard.release().await;
    assert!(owner(&redis, key).await.is_some());
    proxy.restore();
    locks_again(&node, &redis).await;
}
