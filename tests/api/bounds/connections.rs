//! Descriptors, and the connections that take them.

use futures_util::future::select_all;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::slow::{Slow, theme_with_a_large_file};
use crate::support::node::{Node, Setup};
use crate::support::{eventually, in_time};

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
        held.push(Slow(TcpStream::connect(node.port.address()).await.unwrap()));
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

#[tokio::test]
async fn heads_that_never_end_take_little_memory_and_hold_up_no_large_body() {
    let node = Node::start(&[]).await;
    let client = node.client("ops-a", "editor").await;
    let id = client.create("any", json!({})).await;
    let (before, mut held) = (node.peak_mib(), Vec::new());
    let unfinished = format!("GET /healthz HTTP/1.1\r\nX-Padding: {}", "a".repeat(120_000));
    for _ in 0..500 {
        // As a connection's second request, which is counted like its first.
        let Slow(mut stream) = Slow::get(&client, "/healthz").await;
        let mut answer = Vec::new();
        while !answer.ends_with(b"ok\n") {
            assert_ne!(stream.read_buf(&mut answer).await.unwrap(), 0);
        }
        stream.write_all(unfinished.as_bytes()).await.ok();
        held.push(stream);
    }

    client.edit(&id, 1, json!({"text": "x".repeat(500_000)})).await.ok();
    let ends = held.iter_mut().map(|stream| Box::pin(stream.read_u8()));
    let (first_end, ..) = in_time("a connection is closed", select_all(ends)).await;
    assert!(first_end.is_err());
    assert!(node.peak_mib() < before + 40, "{before} {}", node.peak_mib());
}
