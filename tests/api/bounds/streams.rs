//! Many event streams, and ones that fall behind.

use futures_util::future::join_all;
use serde_json::json;

use super::slow::Slow;
use crate::support::in_time;
use crate::support::site::{Backend, Site};

on_both!(many_streams_each_get_every_revision_until_the_trash);

async fn many_streams_each_get_every_revision_until_the_trash(backend: Backend) {
    let site = Site::start(backend).await;
    let id = site.a.create("any", json!({})).await;
    let follow = async || {
        let mut events = site.b.get(format!("templates/{id}/events?after=1")).events().await;
        for revision in 2..=21 {
            assert_eq!(events.until("revision", |_| true).await.id, Some(revision));
        }
        events
    };
    let write = async {
        for base in 1..=20 {
            site.a.edit(&id, base, json!({"text": base.to_string().repeat(500)})).await.ok();
        }
    };
    let (streams, ()) = tokio::join!(join_all((0..50).map(|_| follow())), write);

    site.a.delete(format!("templates/{id}")).header("If-Match", "*").await.expect(204);
    for mut events in streams {
        in_time("the stream ends", async { while events.next().await.is_some() {} }).await;
    }
}

#[tokio::test]
async fn stalled_streams_take_little_memory_and_delay_nobody_else() {
    // They are never cut off, so the other stream cannot be served by waiting for that.
    let site = Site::start_with(Backend::Sqlite, &[("stall_timeout", "1h")]).await;
    let id = site.a.create("any", json!({})).await;
    for base in 1..=10 {
        site.a.edit(&id, base, json!({"text": (base % 10).to_string().repeat(900_000)})).await.ok();
    }
    let (path, before) = (format!("templates/{id}/events"), site.nodes[0].peak_mib());
    let mut held = Vec::new();
    for stream in 0..40 {
        held.push(Slow::get(&site.a, &format!("{path}?after={}", stream % 4)).await);
        assert_eq!(held[stream].status().await, 200);
    }

    let mut events = site.b.get(format!("{path}?after=9")).events().await;
    events.until("revision", |entry| entry["revision"] == 11).await;
    assert!(site.nodes[0].peak_mib() < before + 100, "{before} {}", site.nodes[0].peak_mib());
}
