//! Messages between nodes.

use bytes::Bytes;
use futures_util::FutureExt;
use themekeep::cluster::bus::Subscription;

use crate::node::{FOREVER, Node, new_key};
use crate::support::redis::Redis;
use crate::support::{eventually, in_time};

/// Waits until what `from` publishes reaches `to`.
pub async fn link(from: &Node, to: &Node) {
    let mut hello = to.bus.subscribe("hello");
    eventually("the nodes hear each other", async || {
        from.bus.publish("hello", Bytes::new());
        std::iter::from_fn(|| hello.recv().now_or_never()).any(|message| message.is_some())
    })
    .await;
}

async fn next_message(subscription: &mut Subscription) -> Bytes {
    loop {
        if let Some(message) = in_time("a message comes", subscription.recv()).await {
            return message;
        }
    }
}

pub async fn every_node_hears_each_message_once(url: &str) {
    let [a, b] = Node::pair(url);
    link(&a, &b).await;
    let mut subscriptions = [a.bus.subscribe("numbers"), b.bus.subscribe("numbers")];
    for round in 0..10 {
        let message = |number: u8| Bytes::from(vec![round, number, 0xFF]);
        for number in 0..10 {
            a.bus.publish("numbers", message(number));
            a.bus.publish("letters", "not for us".into());
        }
        for subscription in &mut subscriptions {
            for number in 0..10 {
                assert_eq!(next_message(subscription).await, message(number));
            }
        }
    }
}

#[tokio::test]
async fn a_reconnection_is_reported_as_a_gap() {
    let redis = Redis::start().await;
    let [a, b] = Node::pair(&redis.url());
    link(&a, &b).await;
    let mut subscription = b.bus.subscribe("topic");
    redis.run(&["CLIENT", "KILL", "TYPE", "pubsub"]).await;
    assert_eq!(in_time("the gap is reported", subscription.recv()).await, None);
    a.bus.publish("topic", "after".into());
    assert_eq!(next_message(&mut subscription).await, "after");
}

#[tokio::test]
async fn a_silent_connection_is_replaced() {
    let redis = Redis::start().await;
    let (a, (b, proxy)) = (Node::new(&redis.url()), Node::behind_proxy(&redis, "250ms").await);
    link(&a, &b).await;
    proxy.drop_replies();
    let listeners =
        async || redis.ask::<(String, u32)>(&["PUBSUB", "NUMSUB", "themekeep:events"]).await.1;
    eventually("the node hangs up", async || listeners().await == 1).await;
    proxy.restore();
    link(&a, &b).await;
}

#[tokio::test]
async fn what_does_not_fit_the_outbox_is_reported_as_a_gap() {
    let redis = Redis::start().await;
    let [a, b] = Node::pair(&redis.url());
    link(&a, &b).await;
    let (mut here, mut there) = (a.bus.subscribe("topic"), b.bus.subscribe("topic"));
    let huge = Bytes::from(vec![0; 2 << 20]);
    a.bus.publish("topic", huge.clone());
    assert!(next_message(&mut here).await == huge);
    assert_eq!(in_time("the gap is reported", there.recv()).await, None);
}

#[tokio::test]
async fn a_prefix_keeps_deployments_apart() {
    let redis = Redis::start().await;
    let ([a, b], key) = (Node::pair(&redis.url()), new_key());
    let stranger = Node::with(&redis.url(), &[("redis_prefix", "other[*]")]);
    let _ours = a.lock(key, FOREVER).await;
    let _theirs = stranger.lock(key, FOREVER).await;
    assert_eq!(stranger.held().await.len(), 1);
    let mut overheard = stranger.bus.subscribe("hello");
    link(&a, &b).await;
    assert!(std::iter::from_fn(|| overheard.recv().now_or_never()).all(|heard| heard.is_none()));
}
