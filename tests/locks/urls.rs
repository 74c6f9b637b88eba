//! Mistakes in `redis_url` stop the node with a message that helps, and holds no password.

use themekeep::cluster::redis::Redis;

use crate::node::{FOREVER, Node, new_key, settings};
use crate::support::redis;

fn read(url: &str) -> anyhow::Result<Option<Redis>> {
    Redis::from_settings(&settings(&[("redis_url", url)]))
}

#[tokio::test]
async fn mistakes_are_explained_without_the_password() {
    for (url, advice) in [
        ("redis://:hunter2@a,redis://:hunter2@b", "three or more"),
        ("redis://:hunter2@a,redis://b,redis://a:6379/1", "same server twice"),
        ("redis://a,redis://b,redis+cluster://:hunter2@c", "each member of a quorum"),
        ("redis://:hunter2,x@a", "percent-encode"),
        ("redis://:hunter2#x@a", "percent-encode"),
        ("redis://:hunter2/x@a", "percent-encode"),
        ("redis+cluster://:hunter2@a:7000,b:7000", "Commas separate"),
        ("hunter2@localhost", "expected a URL"),
        ("http://:hunter2@a", "must start with"),
        ("redis://:hunter2@a/zero", "database number"),
        ("redis://a?password=hunter2", "does not apply"),
        ("redis://:hunter2@a?node=b", "does not apply"),
        ("redis://:hunter2@a?ca=ca.pem", "does not apply"),
        ("redis+sentinel://:hunter2@a", "master=NAME"),
        ("redis+cluster://:hunter2@a/1", "only database 0"),
        ("redis+cluster://:hunter2@a?node=b:port", "HOST:PORT"),
        ("rediss://:hunter2@a?ca=missing.pem", "cannot read missing.pem"),
        ("rediss://:hunter2@a?ca=c++/ca.pem", "cannot read c++/ca.pem"),
        ("redis+sentinel://a?master=m&sentinel_password=x&hunter2", "%26"),
        ("rediss://:hunter2@a?cert=Cargo.toml", "both `cert` and `key`"),
    ] {
        let message = format!("{:#}", read(url).err().expect(url));
        assert!(message.contains("redis_url") && message.contains(advice), "{url}: {message}");
        assert!(!message.contains("hunter2"), "{url}: {message}");
    }
}

#[tokio::test]
async fn only_commas_make_a_quorum() {
    for (url, servers) in [
        ("redis://localhost", 1),
        ("rediss://user:p%2Cw@[::1]:6380/3", 1),
        ("redis+sentinel://a/2?master=m&node=b&node=[::1]:26380&sentinel_password=p", 1),
        ("rediss+cluster://a:7000?node=b:7000", 1),
        ("redis://a, redis://b, rediss://c", 3),
    ] {
        assert_eq!(read(url).unwrap().unwrap().servers().len(), servers, "{url}");
    }
    assert!(read("").unwrap().is_none());
}

#[tokio::test]
async fn a_plus_in_an_option_is_a_plus() {
    let primary = redis::Redis::start_with("requirepass a+b").await;
    let sentinel = redis::Redis::start_sentinel(&format!(
        "user watch+er on >c+d&e +@all\nsentinel monitor the+mes 127.0.0.1 {} 1",
        primary.port
    ))
    .await;
    let options = "master=the+mes&sentinel_username=watch+er&sentinel_password=c+d%26e";
    let node = Node::new(&format!("redis+sentinel://:a+b@{}?{options}", sentinel.port.address()));
    let _guard = node.lock(new_key(), FOREVER).await;
    assert_eq!((node.requests("acquired"), primary.keys().await.len()), (1.0, 1));
}
