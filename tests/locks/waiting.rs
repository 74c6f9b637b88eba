//! What locking costs Redis, and how the line of waiters behaves when things go wrong.

use std::time::{Duration, UNIX_EPOCH};

use futures_util::StreamExt;
use futures_util::future::join_all;
use tokio::runtime::Handle;

use crate::node::{FOREVER, Node, new_key, owner, redis_key, waiters_key};
use crate::suite;
use crate::support::redis::Redis;
use crate::support::{DEADLINE, eventually, in_time};

#[tokio::test]
async fn an_uncontended_lock_costs_one_set_and_one_script() {
    let redis = Redis::start().await;
    let (node, key) = (Node::new(&redis.url()), new_key());
    node.lock(new_key(), FOREVER).await.release().await;
    let monitor = redis::Client::open(redis.url()).unwrap().get_async_monitor().await.unwrap();

    node.lock(key, Duration::from_secs(60)).await.release().await;
    redis.run(&["ECHO", "the end"]).await;
    let lines = monitor.into_on_message::<String>();
    let lines = lines.take_while(|line| std::future::ready(!line.contains("the end")));
    let lines: Vec<_> = in_time("the monitor catches up", lines.collect()).await;
    let is_ours = |line: &&String| line.contains(&redis_key(key)) && !line.contains(" lua]");
    let sent: Vec<_> = lines.iter().filter(is_ours).collect();
    assert_eq!(sent.len(), 2, "{sent:#?}");
    assert!(sent[0].contains(r#""SET""#) && sent[0].ends_with(r#""NX" "PX" "60000""#));
    assert!(sent[1].contains(r#""EVALSHA""#));
    assert!(!lines.iter().any(|line| line.contains("PUBLISH")));
}

#[tokio::test]
async fn a_release_wakes_the_waiter_through_pub_sub() {
    let redis = Redis::start().await;
    let [a, b] = Node::pair(&redis.url());
    let mut wake_ups = redis::Client::open(redis.url()).unwrap().get_async_pubsub().await.unwrap();
    wake_ups.psubscribe("themekeep:wake:*").await.unwrap();
    let key = new_key();
    let first = a.lock(key, FOREVER).await;
    let (_second, ()) = tokio::join!(b.lock(key, FOREVER), async {
        b.has_waiters(1).await;
        first.release().await;
    });
    let wake_up = in_time("a wake-up is sent", wake_ups.on_message().next()).await.unwrap();
    assert_eq!(wake_up.get_payload().ok(), owner(&redis, key).await);
    let listeners = ["PUBSUB", "NUMSUB", wake_up.get_channel_name()];
    eventually("nodes listen there", async || redis.ask::<(String, u8)>(&listeners).await.1 > 0)
        .await;
}

#[tokio::test]
async fn locks_are_handed_over_with_pub_sub_cut() {
    let redis = Redis::start().await;
    redis.run(&["ACL", "SETUSER", "default", "resetchannels"]).await;
    suite::one_holder_at_a_time(&redis.url()).await;
}

/// Time is moved on by bringing the waiters' deadlines forward.
#[tokio::test]
async fn dead_waiters_together_cost_no_more_than_one() {
    let redis = Redis::start().await;
    let ((doomed, proxy), key) = (Node::behind_proxy(&redis, "10s").await, new_key());
    let (alive, line) = (Node::new(&redis.url()), waiters_key(key));
    let first = alive.lock(key, FOREVER).await;
    let (_unlocked, ()) =
        tokio::join!(join_all((0..20).map(|_| doomed.lock(key, FOREVER))), async {
            doomed.has_waiters(20).await;
            proxy.cut();
        });

    // Their patience runs from when each last asked, side by side, and not from their turns.
    let dead: Vec<(String, u128)> = redis.ask(&["ZRANGE", &line, "0", "-1", "WITHSCORES"]).await;
    let now = UNIX_EPOCH.elapsed().unwrap();
    assert_eq!(dead.len(), 20);
    assert!(dead.iter().all(|(_, ends)| *ends <= (now + FOREVER / 10).as_millis()));
    let give_them_until = async |time: Duration| {
        for (waiter, _) in &dead {
            redis.run(&["ZADD", &line, "XX", &time.as_millis().to_string(), waiter]).await;
        }
    };
    give_them_until(now + DEADLINE).await;

    let (guard, ()) = tokio::join!(alive.lock(key, FOREVER), async {
        alive.has_waiters(1).await;
        first.release().await;
        assert_eq!(owner(&redis, key).await.as_ref(), dead.iter().map(|(name, _)| name).min());
        let kept_for: u128 = redis.ask(&["PTTL", &redis_key(key)]).await;
        assert!(kept_for <= DEADLINE.as_millis(), "a dead waiter has the lock for {kept_for} ms");
        give_them_until(now).await;
        redis.run(&["DEL", &redis_key(key)]).await;
    });
    assert_eq!((alive.requests("broken"), redis.keys().await), (0.0, vec![redis_key(key)]));
    guard.release().await;
}

#[tokio::test]
async fn a_lease_that_ran_out_before_its_release_is_counted() {
    let redis = Redis::start().await;
    let (node, key) = (Node::new(&redis.url()), new_key());
    let guard = node.lock(key, FOREVER).await;
    redis.run(&["DEL", &redis_key(key)]).await;
    guard.release().await;
    assert_eq!(node.metric("lock_leases_lost_total", &[]), 1.0);
}

#[tokio::test]
async fn a_foreign_value_is_respected_and_listed() {
    let redis = Redis::start().await;
    let (node, key) = (Node::new(&redis.url()), new_key());
    redis.run(&["SET", &redis_key(key), "maintenance"]).await;
    assert!(node.acquire(&[key], FOREVER, Duration::from_millis(100)).await.is_err());
    assert_eq!(node.held().await[0].holder, "unknown");
    redis.run(&["PEXPIRE", &redis_key(key), "100"]).await;
    node.lock(key, FOREVER).await.release().await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn a_thousand_cancellations_leave_no_key_and_no_task() {
    let redis = Redis::start().await;
    suite::cancellations_leave_no_lock(&redis.url(), 1000).await;
    eventually("no key is left", async || redis.keys().await.is_empty()).await;
    let tasks = || Handle::current().metrics().num_alive_tasks();
    eventually("no task is left", async || tasks() == 0).await;
}

#[tokio::test]
async fn a_guard_may_come_from_a_runtime_that_has_since_ended() {
    let redis = Redis::start().await;
    let (node, key) = (Node::new(&redis.url()), new_key());
    let worker = node.clone();
    let elsewhere = move || {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        let guard = runtime.block_on(worker.lock(key, FOREVER));
        drop(runtime);
        drop(guard);
    };
    tokio::task::spawn_blocking(elsewhere).await.unwrap();
    node.settle().await;
    assert_eq!(owner(&redis, key).await, None);
    assert_eq!(node.metric("lock_redis_errors_total", &[]), 0.0);
}
