//! The event stream.

use serde_json::json;
use tokio::io::AsyncWriteExt;

use crate::support::site::{Backend, Site};
use crate::support::{eventually, in_time};

on_both!(
    a_stream_resumes_with_no_revision_missed,
    holds_releases_and_presence_reach_other_nodes,
    a_revoked_tokens_stream_ends
);

async fn a_stream_resumes_with_no_revision_missed(backend: Backend) {
    let site = Site::start(backend).await;
    let id = site.a.create("any", json!({})).await;
    let write = async |revisions: std::ops::RangeInclusive<i64>| {
        for revision in revisions {
            site.a
                .edit(&id, revision - 1, json!({"text": format!("\n\nid: 999\n{revision}")}))
                .await
                .ok();
        }
    };
    write(2..=20).await;

    let read = async {
        let mut events = site
            .b
            .get(format!("templates/{id}/events?after=1"))
            .header("Last-Event-ID", "5")
            .events()
            .await;
        for revision in 6..=60 {
            let event = events.until("revision", |_| true).await;
            assert_eq!((event.id, &event.data["author"]), (Some(revision), &json!("ops-a")));
            assert_eq!(event.data["changes"][0]["after"], format!("\n\nid: 999\n{revision}"));
        }
    };
    tokio::join!(write(21..=60), read);
}

async fn holds_releases_and_presence_reach_other_nodes(backend: Backend) {
    let site = Site::start(backend).await;
    let id = site.a.create("any", json!({})).await;
    let mut events = site.b.get(format!("templates/{id}/events")).events().await;
    events.until("hold", |data| data["hold"].is_null()).await;

    site.a.hold(&id).await;
    assert!(
        events.until("hold", |data| data["hold"]["holder"] == "ops-a").await.data["hold"]["token"]
            .is_null()
    );
    site.a.post(format!("templates/{id}/releases")).json(json!({"revision": 1})).await.expect(201);
    events.until("release", |data| data["live_revision"] == 1).await;

    let colleague = site.a.get(format!("templates/{id}/events")).events().await;
    site.a
        .put(format!("templates/{id}/presence"))
        .json(json!({"path": "/colors/link"}))
        .await
        .expect(204);
    let people = |data: &serde_json::Value| data["people"].as_array().unwrap().clone();
    events
        .until("presence", |data| {
            people(data).iter().any(|one| one["name"] == "ops-a" && one["path"] == "/colors/link")
        })
        .await;
    drop(colleague);
    events.until("presence", |data| people(data).len() == 1).await;
}

async fn a_revoked_tokens_stream_ends(backend: Backend) {
    let site = Site::start(backend).await;
    let id = site.a.create("any", json!({})).await;
    let mut events = site.b.get(format!("templates/{id}/events")).events().await;

    let token = site.b.get("session").await.ok()["id"].clone();
    site.a.delete(format!("tokens/{}", token.as_str().unwrap())).await.expect(204);

    in_time("the stream ends", async { while events.next().await.is_some() {} }).await;
    site.b.get(format!("templates/{id}/events")).await.problem(401, "unauthenticated");
}

#[tokio::test]
async fn a_reader_that_stops_reading_is_cut_off() {
    let site =
        Site::start_with(Backend::Sqlite, &[("stall_timeout", "6s"), ("max_event_streams", "1")])
            .await;
    let id = site.a.create("any", json!({})).await;
    let path = format!("/api/v1/templates/{id}/events");
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.set_recv_buffer_size(4096).unwrap();
    let mut socket = socket.connect(site.nodes[0].port.address()).await.unwrap();
    let request = format!(
        "GET {path} HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {}\r\n\r\n",
        site.b.token.as_ref().unwrap()
    );
    socket.write_all(request.as_bytes()).await.unwrap();
    socket.readable().await.unwrap();
    site.a.get(&path).await.problem(503, "overloaded");

    let mut base = 0;
    eventually("its place is free", async || {
        base += 1;
        site.a.edit(&id, base, json!({"text": (base % 10).to_string().repeat(200_000)})).await.ok();
        site.a.get(&path).0.send().await.unwrap().status() == 200
    })
    .await;
}
