//! What every back end must do. `url` is its `redis_url`.

use std::cell::{Cell, RefCell};
use std::task::Poll;
use std::time::Duration;

use futures_util::future::join_all;
use themekeep::cluster::lock::{Busy, LockKey, Renewal};
use themekeep::model::TemplateId;
use tokio::task::yield_now;
use tokio::time::{Instant, sleep};

use crate::node::{FOREVER, LEASE, Node, new_key};
use crate::support::{DEADLINE, eventually};

pub async fn run(url: &str) {
    one_holder_at_a_time(url).await;
    many_keys_do_not_hinder_each_other(url).await;
    busy_comes_only_after_the_wait(url).await;
    waiters_are_served_oldest_first(url).await;
    a_busy_node_hands_over(url).await;
    a_late_release_leaves_the_newer_lock(url).await;
    several_keys_never_deadlock(url).await;
    several_keys_are_all_or_none(url).await;
    cancellations_leave_no_lock(url, 200).await;
    held_locks_are_listed(url).await;
    a_watchdog_outlasts_its_lease(url).await;
    early_keys_outlast_a_long_wait(url).await;
}

pub async fn one_holder_at_a_time(url: &str) {
    let (nodes, key, counter) = (Node::pair(url), new_key(), Cell::new(0));
    let add_ten = async |node: &Node| {
        for _ in 0..10 {
            let guard = node.lock(key, FOREVER).await;
            let read = counter.get();
            sleep(Duration::from_millis(1)).await;
            counter.set(read + 1);
            guard.release().await;
        }
    };
    join_all(nodes.iter().cycle().take(8).map(add_ten)).await;
    assert_eq!(counter.get(), 80);
    for node in &nodes {
        assert_eq!(node.requests("broken"), 0.0, "contention opened the breaker");
        node.settle().await;
    }
}

async fn many_keys_do_not_hinder_each_other(url: &str) {
    let node = Node::new(url);
    let templates = (0..200).map(|_| TemplateId::generate());
    let keys = templates.flat_map(|id| [LockKey::Template(id), LockKey::Upload(id)]);
    let guards = join_all(keys.map(|key| node.lock(key, FOREVER))).await;
    assert!(guards.iter().all(|guard| !guard.waited()));
    assert_eq!(node.requests("acquired"), 400.0);
    join_all(guards.into_iter().map(|guard| guard.release())).await;
    assert_eq!(node.metric("lock_hold_seconds_count", &[]), 400.0);
    assert_eq!(node.metric("lock_leases_lost_total", &[]), 0.0);
}

async fn busy_comes_only_after_the_wait(url: &str) {
    let ([a, b], key, wait) = (Node::pair(url), new_key(), Duration::from_millis(150));
    let guard = a.lock(key, FOREVER).await;
    let asked = Instant::now();
    assert_eq!(b.acquire(&[key], FOREVER, wait).await.unwrap_err(), Busy);
    assert!(asked.elapsed() >= wait);
    assert_eq!((b.requests("busy"), b.requests("broken")), (1.0, 0.0));
    guard.release().await;
    a.gets(key).await;
}

async fn waiters_are_served_oldest_first(url: &str) {
    let (nodes, key, served) = (Node::pair(url), new_key(), RefCell::new(Vec::new()));
    let first = nodes[0].lock(key, FOREVER).await;
    let ahead = async |count: usize| {
        // Without Redis, the two are one node.
        let nodes = &nodes[usize::from(url.is_empty())..];
        let in_line = || nodes.iter().map(|node| node.metric("lock_waiters", &[])).sum::<f64>();
        eventually("the older ones are in line", async || in_line() >= count as f64).await;
    };
    let wait = async |place: usize| {
        ahead(place).await;
        let guard = nodes[place % 2].lock(key, FOREVER).await;
        served.borrow_mut().push(place);
        guard.release().await;
    };
    let release = async {
        ahead(8).await;
        first.release().await;
    };
    tokio::join!(join_all((0..8).map(wait)), release);
    assert_eq!(served.into_inner(), [0, 1, 2, 3, 4, 5, 6, 7]);
}

/// Each asks again the moment that it lets go, and must not get the lock straight back.
async fn a_busy_node_hands_over(url: &str) {
    const TURNS: usize = 10;
    let (nodes, key, turns) = (Node::pair(url), new_key(), RefCell::new(Vec::new()));
    let hog = async |name: usize| {
        for _ in 0..TURNS / 2 {
            let guard = nodes[name].lock(key, FOREVER).await;
            turns.borrow_mut().push(name);
            if turns.borrow().len() < TURNS {
                nodes[1 - name].has_waiters(1).await;
            }
            guard.release().await;
        }
    };
    tokio::join!(hog(0), hog(1));
    assert!(turns.borrow().windows(2).all(|pair| pair[0] != pair[1]), "{turns:?}");
}

async fn a_late_release_leaves_the_newer_lock(url: &str) {
    let ([a, b], key) = (Node::pair(url), new_key());
    let late = a.lock(key, Duration::from_millis(300)).await;
    let newer = a.lock(key, FOREVER).await;
    late.release().await;
    assert!(b.is_kept_out_of(key).await);
    newer.release().await;
}

async fn several_keys_never_deadlock(url: &str) {
    let ([a, b], [x, y, z]) = (Node::pair(url), [(); 3].map(|()| new_key()));
    let cycle = async |node: &Node, keys: &[LockKey]| {
        for _ in 0..15 {
            node.acquire(keys, FOREVER, DEADLINE).await.unwrap().release().await;
        }
    };
    let orders = [[x, y, z], [z, y, x], [y, x, y]];
    tokio::join!(cycle(&a, &orders[0]), cycle(&b, &orders[1]), cycle(&b, &orders[2]));
}

async fn several_keys_are_all_or_none(url: &str) {
    let ([a, b], [first, second]) = (Node::pair(url), [(); 2].map(|()| new_key()));
    let guard = a.lock(second, FOREVER).await;
    assert!(b.acquire(&[first, second], FOREVER, Duration::ZERO).await.is_err());
    a.gets(first).await;
    guard.release().await;
}

/// Drops a whole acquire, watch and release after a growing number of polls.
pub async fn cancellations_leave_no_lock(url: &str, cancellations: usize) {
    let ([a, b], keys) = (Node::pair(url), [(); 2].map(|()| new_key()));
    for round in 0..cancellations {
        let mut work = Box::pin(async {
            let guard = a.acquire(&keys, FOREVER, DEADLINE).await.unwrap();
            yield_now().await;
            match round % 2 {
                0 => guard.release().await,
                _ => guard.watch(|| async { Renewal::Renewed }).release().await,
            }
        });
        let mut polls_left = round / 2 % 12;
        std::future::poll_fn(|context| {
            if work.as_mut().poll(context).is_ready() || polls_left == 0 {
                return Poll::Ready(());
            }
            polls_left -= 1;
            Poll::Pending
        })
        .await;
    }
    b.acquire(&keys, FOREVER, DEADLINE).await.expect("a lock was stranded").release().await;
    a.settle().await;
}

async fn held_locks_are_listed(url: &str) {
    let ([a, b], keys) = (Node::pair(url), [(); 20].map(|()| new_key()));
    let guard = a.acquire(&keys, FOREVER, DEADLINE).await.unwrap();
    let held_since = Instant::now();
    b.lists(&keys).await;
    let (at_least, held) = (held_since.elapsed(), b.lists(&keys).await);
    assert!(held[0].holder.ends_with(&format!(":{}", std::process::id())));
    assert!((at_least..FOREVER).contains(&held[0].held_for));
    guard.release().await;
    b.lists(&[]).await;
}

/// A renewal comes every third of the lease, so after four the first lease is over.
async fn outlasts_its_lease(node: &Node, keys: usize) {
    let renewed = async || node.renewals("acquired") >= 4.0 * keys as f64;
    eventually("each lock has been renewed four times", renewed).await;
}

async fn a_watchdog_outlasts_its_lease(url: &str) {
    let ([a, b], keys) = (Node::pair(url), [(); 6].map(|()| new_key()));
    let guard = a.acquire(&keys, LEASE, DEADLINE).await.unwrap();
    let watchdog = guard.watch(|| async { Renewal::Renewed });
    outlasts_its_lease(&a, keys.len()).await;
    b.lists(&keys).await;
    watchdog.release().await;
    b.gets(keys[0]).await;
}

async fn early_keys_outlast_a_long_wait(url: &str) {
    let ([a, b], keys) = (Node::pair(url), [(); 2].map(|()| new_key()));
    let second = b.lock(keys[1], FOREVER).await;
    let (both, ()) = tokio::join!(a.acquire(&keys, LEASE, DEADLINE), async {
        outlasts_its_lease(&a, 1).await;
        b.lists(&keys).await;
        second.release().await;
    });
    let both = both.unwrap();
    assert!(both.waited());
    both.release().await;
}
