//! Renewal of long work, and how the work learns that it must stop.

use std::future::pending;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use futures_util::FutureExt;
use themekeep::cluster::lock::{Guard, Health, LockKey, Lost, Renewal};
use tokio::time::{Instant, sleep};

use crate::node::{FOREVER, LEASE, Node, holder, new_key, owner, redis_key};
use crate::support::redis::Redis;
use crate::support::{eventually, in_time};

/// It is renewed as often as any, but Redis keeps it however late the first renewal comes.
async fn lock_that_never_expires(node: &Node, redis: &Redis) -> (LockKey, Guard) {
    in_time("a lock is caught within its lease", async {
        loop {
            let key = new_key();
            let guard = node.lock(key, LEASE).await;
            if redis.ask(&["PERSIST", &redis_key(key)]).await {
                return (key, guard);
            }
            guard.release().await;
        }
    })
    .await
}

#[tokio::test]
async fn the_lock_is_kept_while_redis_is_cut_off_at_a_renewal() {
    let redis = Redis::start().await;
    let (node, proxy) = Node::behind_proxy(&redis, "10s").await;
    let (key, guard) = lock_that_never_expires(&node, &redis).await;
    let holder = holder(&redis, key).await;
    let lost_before = node.metric("lock_leases_lost_total", &[]);
    proxy.cut();
    let watchdog = guard.watch(|| async { Renewal::Renewed });
    eventually("a renewal fails", async || node.renewals("broken") > 0.0).await;
    assert_eq!(owner(&redis, key).await, Some(holder));
    proxy.restore();
    eventually("a renewal works", async || node.renewals("acquired") > 0.0).await;
    assert_eq!(node.metric("lock_leases_lost_total", &[]), lost_before);
    assert_eq!(watchdog.lost().now_or_never(), None);
}

#[tokio::test]
async fn work_begun_in_an_outage_outlasts_it_and_then_takes_its_lock() {
    let mut redis = Redis::start().await;
    redis.kill();
    let (node, key) = (Node::new(&redis.url()), new_key());
    node.becomes(Health::Down).await;
    let watchdog = node.lock_and_watch(key).await;
    // They come a tenth of the lease apart, or more.
    eventually("renewals fail for a whole lease", async || node.renewals("broken") > 10.0).await;
    redis.restart().await;
    eventually("the lock is taken", async || owner(&redis, key).await.is_some()).await;
    assert_eq!(watchdog.lost().now_or_never(), None);
    watchdog.release().await;
    assert_eq!(owner(&redis, key).await, None);
}

#[tokio::test]
async fn an_evicted_lock_is_counted_as_lost_and_taken_again() {
    let redis = Redis::start_with("maxmemory-policy volatile-ttl").await;
    let (node, key) = (Node::new(&redis.url()), new_key());
    let watchdog = node.lock_and_watch(key).await;
    let first_holder = holder(&redis, key).await;
    // In one step, so that neither a renewal nor the lease's end comes between.
    let mut evict = redis::pipe();
    evict.pset_ex(redis_key(key), &first_holder, FOREVER.as_millis() as u64);
    evict.cmd("CONFIG").arg(&["SET", "maxmemory", "1"]).cmd("PING");
    evict.cmd("CONFIG").arg(&["SET", "maxmemory", "0"]);
    evict.exec(&mut redis::Client::open(redis.url()).unwrap()).unwrap();
    assert!(redis.reports("evicted_keys:1").await);
    eventually("it is counted", async || node.metric("lock_leases_lost_total", &[]) > 0.0).await;
    assert_eq!(holder(&redis, key).await, first_holder);
    assert_eq!(watchdog.lost().now_or_never(), None);
}

#[tokio::test]
async fn a_takeover_is_noticed_at_the_next_renewal() {
    let redis = Redis::start().await;
    let (node, key) = (Node::new(&redis.url()), new_key());
    let guard = node.lock(key, LEASE).await;
    redis.run(&["SET", &redis_key(key), "usurper"]).await;
    let watchdog = guard.watch(|| async { Renewal::Renewed });
    assert_eq!(in_time("the holder learns", watchdog.lost()).await, Lost::Lock);
    watchdog.release().await;
    assert_eq!((node.renewals("busy"), node.metric("lock_leases_lost_total", &[])), (1.0, 1.0));
    assert_eq!(owner(&redis, key).await.unwrap(), "usurper");
}

#[tokio::test]
async fn work_is_renewed_only_while_it_makes_progress() {
    let (node, key) = (Node::with("", &[("stall_timeout", "1s")]), new_key());
    let limit = Duration::from_secs(1);
    let watchdog = node.lock_and_watch(key).await;
    let began = Instant::now();
    let mut last_tick = began;
    while began.elapsed() < limit * 2 && watchdog.lost().now_or_never().is_none() {
        last_tick = Instant::now();
        watchdog.progress().tick();
        sleep(limit / 20).await;
    }
    assert_eq!(in_time("the stall is noticed", watchdog.lost()).await, Lost::Stalled);
    assert!(last_tick.elapsed() >= limit, "work that made progress was given up");
    // The hung work still has its watchdog, and the lease runs out all the same.
    node.gets(key).await;
}

#[tokio::test]
async fn the_other_lease_is_lost_at_once_when_it_has_ended() {
    // After a wait, the first renewal comes at once.
    let guard = Node::new("").lock_after_waiting(new_key(), FOREVER).await;
    let watchdog = guard.watch(|| async { Renewal::Ended });
    assert_eq!(in_time("the lease ends", watchdog.lost()).await, Lost::Lease);
}

#[tokio::test]
async fn the_other_lease_is_lost_when_it_runs_out_unrenewed() {
    let (node, began) = (Node::new(""), Instant::now());
    let failing = node.lock(new_key(), LEASE / 3).await.watch(|| async { Renewal::Failed });
    let hanging = node.lock(new_key(), LEASE / 3).await.watch(pending);
    for watchdog in [failing, hanging] {
        assert_eq!(in_time("the lease runs out", watchdog.lost()).await, Lost::Lease);
        assert!(began.elapsed() >= LEASE / 3);
    }
}

#[tokio::test]
async fn a_hung_redis_does_not_delay_the_other_lease() {
    let mut redis = Redis::start().await;
    let node = Node::with(&redis.url(), &[("redis_timeout", "1h")]);
    let calls = Arc::new(AtomicUsize::new(0));
    let counter = calls.clone();
    let watchdog = node.lock(new_key(), LEASE / 3).await.watch(move || {
        counter.fetch_add(1, Relaxed);
        async { Renewal::Renewed }
    });
    redis.freeze();
    eventually("the other lease is renewed", async || calls.load(Relaxed) >= 5).await;
    assert_eq!(watchdog.lost().now_or_never(), None);
}

#[tokio::test]
async fn renewal_ends_with_the_watchdog() {
    let redis = Redis::start().await;
    let (node, key, work) = (Node::new(&redis.url()), new_key(), Arc::new(()));
    let captured = work.clone();
    let watchdog = node.lock(key, FOREVER).await.watch(move || {
        let _ = &captured;
        async { Renewal::Renewed }
    });
    drop(watchdog);
    node.settle().await;
    assert_eq!((owner(&redis, key).await, Arc::strong_count(&work)), (None, 1));
}
