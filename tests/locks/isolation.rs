//! A fault in one shard or one key unlocks only the templates that it touches.

use themekeep::cluster::lock::{Health, LockKey};

use crate::node::{FOREVER, Node, holder, new_key, owner, redis_key, waiters_key};
use crate::support::redis::Redis;
use crate::support::topology::Topology;
use crate::support::{DEADLINE, eventually};

/// A new key that this member of a cluster has.
async fn key_on(member: &Redis) -> LockKey {
    loop {
        let key = new_key();
        if member.try_ask::<bool>(&["EXISTS", &redis_key(key)]).await.is_ok() {
            return key;
        }
    }
}

async fn only_its_templates_go_unlocked(redis_timeout: &str, fault: fn(&mut Redis)) {
    let mut redis = Topology::cluster().await;
    for server in &redis.servers {
        server.run(&["CONFIG", "SET", "cluster-require-full-coverage", "no"]).await;
    }
    let (affected, spared) = (key_on(&redis.servers[0]).await, key_on(&redis.servers[1]).await);
    // The URL names only the member that fails, so the node must have learnt of the others.
    let url = redis.url.split('?').next().unwrap();
    let node = Node::with(url, &[("redis_timeout", redis_timeout)]);
    node.gets(affected).await;

    fault(&mut redis.servers[0]);
    let _unlocked = node.lock(affected, FOREVER).await;
    assert_eq!((node.requests("broken"), node.health()), (1.0, Health::Down));
    let guard = node.lock(spared, FOREVER).await;
    assert!(node.is_kept_out_of(spared).await);
    assert_eq!(node.requests("broken"), 1.0);
    node.lists(&[spared]).await;
    guard.release().await;

    // Work on both templates still locks the one that it can.
    let _both = node.acquire(&[affected, spared], FOREVER, DEADLINE).await.unwrap();
    assert!(owner(&redis.servers[1], spared).await.is_some());
}

#[tokio::test]
async fn a_dead_shard_unlocks_only_its_own_templates() {
    only_its_templates_go_unlocked("10s", Redis::kill).await;
}

#[tokio::test]
async fn a_hung_shard_unlocks_only_its_own_templates() {
    only_its_templates_go_unlocked("2s", Redis::freeze).await;
}

#[tokio::test]
async fn a_key_of_the_wrong_type_unlocks_only_its_own_template() {
    let redis = Redis::start().await;
    let (node, [affected, spared]) = (Node::new(&redis.url()), [new_key(), new_key()]);
    let _guard = node.lock(spared, FOREVER).await;
    for (round, name) in [(1.0, redis_key(affected)), (2.0, waiters_key(affected))] {
        redis.run(&["SET", &redis_key(affected), "another node"]).await;
        redis.run(&["DEL", &name]).await;
        redis.run(&["HSET", &name, "another", "program"]).await;
        node.gets(affected).await;
        assert_eq!((node.requests("broken"), node.health()), (round, Health::Up));
        assert!(node.is_kept_out_of(spared).await);
        assert!(node.held().await.iter().any(|lock| lock.key == spared));
    }
    redis.run(&["DEL", &redis_key(affected), &waiters_key(affected)]).await;
    let guard = node.lock(affected, FOREVER).await;
    holder(&redis, affected).await;
    guard.release().await;
    eventually("only the other lock is left", async || redis.keys().await.len() == 1).await;
}
