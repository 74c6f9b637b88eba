//! Descriptors, and the connections that take them.

use serde_json::json;

use super::slow::{Slow, theme_with_a_large_file};
use crate::support::eventually;
use crate::support::node::{Node, Setup};

#[tokio::test]
async fn the_soft_limit_on_descriptors_is_raised() {
    let node = Setup::new(&[]).start_under("-S -n 256").await;
    assert!(node.counter("limits", "Max open files") > 256);
}

#[tokio::test]
async fn streams_and_slow_readers_leave_descriptors_for_everybody_else() {
    // Behind a proxy, or these clients would be one address with one share of the connections.
    let node = Setup::new(&[("trusted_proxies", "127.0.0.1")]).start_under("-n 400").await;
    let (greedy, other) =
        tokio::join!(node.client("greedy", "admin"), node.client("other", "editor"));
    let (id, _) = theme_with_a_large_file(&greedy).await;
    let (events, mut held) = (format!("templates/{id}/events"), Vec::new());
    for _ in 0..400 {
        let stream = Slow::get(&greedy, &events).await;
        assert!([200, 503].contains(&stream.status().await));
        held.push(stream);
    }
    for _ in 0..50 {
        held.push(Slow::get(&node.anonymous(), &format!("/themes/{id}.zip")).await);
    }

    node.anonymous().get("/healthz").await.expect(200);
    let refusal = greedy.get(&events).await.problem(503, "overloaded");
    assert!(refusal["detail"].as_str().unwrap().contains("max_event_streams"), "{refusal}");
    let mut stream = other.get(&events).events().await;
    other.edit(&id, 3, json!({"a": 1})).await.ok();
    stream.until("revision", |entry| entry["revision"] == 4).await;
    assert!(!node.process.log().contains("Too many open files"));
}

#[tokio::test]
async fn a_connection_past_the_limit_is_told_so_and_idle_ones_do_not_reach_it() {
    let node = Node::start(&[("max_connections", "12"), ("max_event_streams", "4")]).await;
    let (nobody, mut held) = (node.anonymous(), Vec::new());
    for _ in 0..40 {
        let mut idle = Slow::get(&nobody, "/readyz").await;
        eventually("one is served", async || {
            let is_served = idle.status().await == 200;
            if !is_served {
                idle = Slow::get(&nobody, "/readyz").await;
            }
            is_served
        })
        .await;
        held.push(idle);
    }

    let mut refusal = None;
    eventually("a connection is refused", async || {
        held.push(Slow(tokio::net::TcpStream::connect(node.port.address()).await.unwrap()));
        refusal = Some(node.anonymous().get("/readyz").await).filter(|reply| reply.status != 200);
        refusal.is_some()
    })
    .await;
    let refusal = refusal.unwrap().problem(503, "overloaded");
    assert!(refusal["detail"].as_str().unwrap().contains("max_connections"), "{refusal}");
    node.anonymous().get("/healthz").await.expect(200);
}

#[tokio::test]
async fn large_requests_leave_no_large_buffers_behind() {
    let node = Node::start(&[]).await;
    let client = node.client("ops-a", "editor").await;
    let id = client.create("any", json!({})).await;
    let (events, mut held) = (format!("templates/{id}/events"), Vec::new());
    let padding = format!("X-Padding: {}\r\n", "a".repeat(100_000));
    let mut statuses = Vec::new();
    for _ in 0..60 {
        held.push(Slow::send(&client, "GET", &events, &padding).await);
        statuses.push(held[held.len() - 1].status().await);
    }
    assert_eq!((statuses[0], statuses[59]), (200, 503));

    for _ in 0..70 {
        held.push(Slow::get(&client, "/healthz").await);
        assert_eq!(held[held.len() - 1].status().await, 200);
    }
    let other = node.client("ops-b", "editor").await;
    for (length, connection) in [(10, ""), (100_000, "close")] {
        let reply = other.edit(&id, 1, json!({length.to_string(): "x".repeat(length)})).await;
        assert_eq!((reply.status, reply.header("connection")), (200, connection));
    }
}
