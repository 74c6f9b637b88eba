//! Large bodies on their way in, and large answers on their way out.

use futures_util::future::join_all;
use futures_util::stream::{FuturesUnordered, StreamExt};
use serde_json::{Value, json};
use tokio::io::AsyncWriteExt;

use super::slow::Slow;
use crate::support::site::{Backend, Site};

#[tokio::test]
async fn one_callers_slow_bodies_do_not_keep_anothers_out() {
    let site = Site::start(Backend::Sqlite).await;
    let id = site.a.create("any", json!({})).await;
    let path = format!("templates/{id}/config?base=1");
    for (bytes, count) in [(2_000_000, 70), (100, 300)] {
        let headers = format!("Content-Type: application/json\r\nContent-Length: {bytes}\r\n");
        let held = join_all((0..count).map(|_| Slow::send(&site.a, "PUT", &path, &headers))).await;
        let mut answers: FuturesUnordered<_> = held.iter().map(Slow::status).collect();
        assert_eq!(answers.next().await, Some(503));
        site.b.edit(&id, 1, json!({bytes.to_string(): "x".repeat(bytes / 4)})).await.ok();
    }
}

#[tokio::test]
async fn five_hundred_clients_of_one_token_may_send_their_heads_before_their_bodies() {
    // So that all of them may be slow, as they are on a busy machine.
    let site = Site::start_with(Backend::Sqlite, &[("max_connections", "4200")]).await;
    let path = format!("templates/{}/config", site.a.create("any", json!({})).await);
    for padding in [0, 20_000] {
        let body = r#"{"a": 1}"#.to_owned() + &" ".repeat(padding);
        let headers = format!(
            "If-Match: *\r\nContent-Type: application/json\r\nContent-Length: {}\r\n",
            body.len()
        );
        let mut clients = Vec::new();
        for _ in 0..500 {
            clients.push(Slow::send(&site.a, "PUT", &path, &headers).await);
        }
        site.a.get(&path).await.ok();
        for client in &mut clients {
            client.0.write_all(body.as_bytes()).await.unwrap();
        }
        assert_eq!(join_all(clients.iter().map(Slow::status)).await, [200; 500]);
    }
}

#[tokio::test]
async fn large_bodies_take_their_turn() {
    let site = Site::start(Backend::Sqlite).await;
    let template =
        json!({"name": "Long", "schema": "any", "config": {"text": "x".repeat(900_000)}});
    let send = |is_chunked: bool| {
        let text = template.to_string();
        let body = match is_chunked {
            true => {
                reqwest::Body::wrap_stream(futures_util::stream::iter([std::io::Result::Ok(text)]))
            }
            false => text.into(),
        };
        site.a.post("templates").body("application/json", body).into_future()
    };
    for reply in join_all((0..24).map(|number| send(number % 2 == 0))).await {
        reply.expect(201);
    }
}

#[tokio::test]
async fn unread_answers_leave_memory_and_still_arrive_whole() {
    let site = Site::start(Backend::Sqlite).await;
    let id = site.a.create("any", json!({})).await;
    for base in 1..=4 {
        site.a.edit(&id, base, json!({"text": base.to_string().repeat(1_000_000)})).await.ok();
    }
    let path = format!("templates/{id}/revisions");
    let (page, before) = (site.a.get(&path).await, site.nodes[0].peak_mib());
    assert!(page.body.len() > 4_000_000);

    let mut held = Vec::new();
    for _ in 0..30 {
        held.push(Slow::send(&site.a, "GET", &path, "Connection: close\r\n").await);
        assert_eq!(held[held.len() - 1].status().await, 200);
    }
    assert!(site.nodes[0].peak_mib() < before + 80, "{before} {}", site.nodes[0].peak_mib());
    site.b.edit(&id, 5, json!({"a": 1})).await.ok();
    let last = held.pop().unwrap().body().await;
    assert!(serde_json::from_slice::<Value>(&last).unwrap() == page.json());
}
