//! The suite on each back end, and the failures that are particular to each.

use std::collections::HashMap;

use futures_util::future::join_all;
use themekeep::cluster::lock::Health;

use crate::node::{FOREVER, LEASE, Node, holder, new_key, redis_key};
use crate::support::eventually;
use crate::support::topology::{PASSWORD, Topology};
use crate::{bus, suite};

async fn passes_the_suite(redis: &Topology) {
    suite::run(&redis.url).await;
    bus::every_node_hears_each_message_once(&redis.url).await;
    eventually("the idle Redis is empty", async || redis.keys().await.is_empty()).await;
}

#[tokio::test]
async fn in_process() {
    assert_eq!(Node::new("").health(), Health::InProcess);
    passes_the_suite(&Topology::default()).await;
}

/// Signs the nodes in as a user with the rights in the manual, and no others.
async fn with_documented_rights(mut redis: Topology) -> Topology {
    let manual = include_str!("../../docs/redis.md");
    let rights = manual.lines().find(|line| line.starts_with("~themekeep:")).unwrap();
    let create_user = format!("ACL SETUSER themes on >secret {rights}");
    for server in &redis.servers {
        server.run(&create_user.split(' ').collect::<Vec<_>>()).await;
    }
    let (scheme, rest) = redis.url.split_once("//").unwrap();
    redis.url = format!("{scheme}//themes:secret@{}", rest.rsplit('@').next().unwrap());
    redis
}

#[tokio::test]
async fn single() {
    let redis = with_documented_rights(Topology::single().await).await;
    passes_the_suite(&redis).await;
    Node::new(&format!("{}/3", redis.url)).gets(new_key()).await;
    // Newer servers log the client's attempt to give its library's name, which it can do without.
    let refusals: Vec<HashMap<String, String>> = redis.servers[0].ask(&["ACL", "LOG"]).await;
    assert!(refusals.iter().all(|refusal| refusal["object"] == "client|setinfo"), "{refusals:?}");
}

#[tokio::test]
async fn the_documented_rights_cannot_harm_other_programs() {
    let redis = with_documented_rights(Topology::single().await).await;
    redis.servers[0].run(&["SET", "theirs", "kept"]).await;
    let mut user = redis::Client::open(redis.url.as_str()).unwrap();
    let harmful = "FLUSHALL, FLUSHDB, SWAPDB 0 1, DEL theirs, GET theirs, PUBLISH theirs x, \
        SCRIPT FLUSH, FUNCTION FLUSH, CLIENT PAUSE 1, CLIENT KILL TYPE pubsub, KEYS *";
    for command in harmful.split(", ") {
        let words: Vec<_> = command.split(' ').collect();
        let refusal = redis::cmd(words[0]).arg(&words[1..]).exec(&mut user).expect_err(command);
        assert_eq!(refusal.code(), Some("NOPERM"), "{command}");
    }
    redis::cmd("EVAL").arg("redis.call('FLUSHALL')").arg(0).exec(&mut user).unwrap_err();
    assert_eq!(redis.keys().await, ["theirs"]);
}

#[tokio::test]
async fn single_with_password_and_tls() {
    passes_the_suite(&Topology::tls().await).await;
}

#[tokio::test]
async fn sentinel() {
    let mut redis = with_documented_rights(Topology::sentinel().await).await;
    redis.others[0].freeze();
    passes_the_suite(&redis).await;
}

#[tokio::test]
async fn cluster() {
    passes_the_suite(&with_documented_rights(Topology::cluster().await).await).await;
}

#[tokio::test]
async fn quorum() {
    passes_the_suite(&Topology::quorum().await).await;
}

#[tokio::test]
async fn quorum_with_two_of_five_down() {
    passes_the_suite(&Topology::quorum_with_two_down().await).await;
}

#[tokio::test]
async fn an_untrusted_certificate_is_refused() {
    let (redis, other) = (Topology::tls().await, Topology::tls().await);
    let authority = |url: &str| url.split(['?', '&']).nth(1).unwrap().to_owned();
    let url = redis.url.replace(&authority(&redis.url), &authority(&other.url));
    Node::new(&url).becomes(Health::Down).await;
}

#[tokio::test]
async fn locks_and_messages_follow_a_sentinel_failover() {
    let mut redis = Topology::sentinel().await;
    let ([a, b], key) = (Node::pair(&redis.url), new_key());
    let watchdog = a.lock_and_watch(key).await;
    let first_holder = holder(&redis.servers[0], key).await;

    redis.fail_over().await;
    // As if the lock had never reached the replica.
    redis.servers[0].run(&["FLUSHALL"]).await;
    assert_eq!(holder(&redis.servers[0], key).await, first_holder);
    b.lists(&[key]).await;
    bus::link(&a, &b).await;
    watchdog.release().await;
    b.gets(key).await;
}

#[tokio::test]
async fn locks_follow_a_slot_to_another_member_of_a_cluster() {
    let redis = with_documented_rights(Topology::cluster().await).await;
    let ([a, b], key) = (Node::pair(&redis.url), new_key());
    let guard = a.lock(key, FOREVER).await;
    let name = redis_key(key);
    let has_key = join_all(redis.servers.iter().map(|server| server.keys())).await;
    let source = has_key.iter().position(|keys| keys.contains(&name)).unwrap();
    let (from, to) = (&redis.servers[source], &redis.servers[(source + 1) % 3]);
    let slot: String = from.ask(&["CLUSTER", "KEYSLOT", &name]).await;
    let (from_id, to_id): (String, String) =
        (from.ask(&["CLUSTER", "MYID"]).await, to.ask(&["CLUSTER", "MYID"]).await);

    to.run(&["CLUSTER", "SETSLOT", &slot, "IMPORTING", &from_id]).await;
    from.run(&["CLUSTER", "SETSLOT", &slot, "MIGRATING", &to_id]).await;
    let port = to.port.to_string();
    from.run(&["MIGRATE", "127.0.0.1", &port, &name, "0", "60000", "AUTH", PASSWORD]).await;
    assert!(b.is_kept_out_of(key).await, "the lock was not found while its slot moved");
    for server in [to, from] {
        server.run(&["CLUSTER", "SETSLOT", &slot, "NODE", &to_id]).await;
    }

    assert!(b.is_kept_out_of(key).await);
    guard.release().await;
    b.gets(key).await;
    assert_eq!((a.health(), a.requests("broken"), b.requests("broken")), (Health::Up, 0.0, 0.0));
}

#[tokio::test]
async fn a_cluster_is_used_again_once_a_replica_replaces_a_hung_member() {
    let mut redis = Topology::cluster().await;
    let replica = redis.add_cluster_replica().await;
    let node = Node::with(&redis.url, &[("redis_timeout", "200ms")]);
    redis.servers[0].freeze();
    eventually("a key on the hung member opens the breaker", async || {
        drop(node.lock(new_key(), LEASE).await);
        node.health() == Health::Down
    })
    .await;

    replica.run(&["CLUSTER", "FAILOVER", "TAKEOVER"]).await;
    eventually("the replica has a lock", async || {
        let key = new_key();
        let _guard = node.lock(key, FOREVER).await;
        replica.keys().await.contains(&redis_key(key))
    })
    .await;
}

#[tokio::test]
async fn a_quorum_lock_survives_the_loss_of_a_minority() {
    let mut redis = Topology::quorum().await;
    let ([a, b], key) = (Node::pair(&redis.url), new_key());
    // With every connection open, the next request reaches all five.
    eventually("all five have the lock", async || {
        let guard = a.lock(key, FOREVER).await;
        let everywhere = redis.keys().await.len() == 5;
        guard.release().await;
        everywhere
    })
    .await;
    let guard = a.lock(key, FOREVER).await;
    redis.servers[0].restart().await;
    redis.servers[1].restart().await;
    assert!(b.is_kept_out_of(key).await);
    guard.release().await;
    b.gets(key).await;
}

#[tokio::test]
async fn a_quorum_without_a_majority_is_down_until_it_has_one() {
    let mut redis = Topology::quorum().await;
    let node = Node::new(&redis.url);
    redis.servers[..3].iter_mut().for_each(|server| server.kill());
    node.lock(new_key(), FOREVER).await.release().await;
    assert_eq!((node.health(), node.requests("broken")), (Health::Down, 1.0));
    redis.servers[0].restart().await;
    node.becomes(Health::Up).await;
    suite::one_holder_at_a_time(&redis.url).await;
}

#[tokio::test]
async fn a_split_vote_on_a_renewal_is_not_an_outage() {
    let redis = Topology::quorum_with_two_down().await;
    let (node, key) = (Node::new(&redis.url), new_key());
    let watchdog = node.lock_and_watch(key).await;
    redis.servers[0].run(&["SET", &redis_key(key), "another node"]).await;
    eventually("it is noticed", async || node.metric("lock_leases_lost_total", &[]) > 0.0).await;
    assert_eq!(node.health(), Health::Up);
    watchdog.release().await;
}
