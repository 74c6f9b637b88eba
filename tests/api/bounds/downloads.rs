//! Files, ZIPs and large themes.

use futures_util::future::join_all;
use reqwest::Method;
use serde_json::{Map, json};

use super::slow::{Slow, noise, publish, theme_with_a_large_file};
use crate::support::batch::files;
use crate::support::eventually;
use crate::support::site::{Backend, Site};

#[tokio::test]
async fn a_huge_stylesheet_is_rendered_once() {
    let site = Site::start(Backend::Sqlite).await;
    let (node, app) = (&site.nodes[0], site.anonymous());
    let keys: Map<_, _> = (0..45_000).map(|key| (key.to_string(), json!(1))).collect();
    let id = site.a.create("any", json!({"!".repeat(150): keys})).await;
    publish(&site.a, &id, 1).await;
    let path = format!("/themes/{id}.css");
    let fetch = |host: String| {
        app.get(&path).header("Accept-Encoding", "gzip").header("Host", host).into_future()
    };

    let start = node.cpu_ticks();
    let first = fetch("first.example".to_owned()).await;
    let once = node.cpu_ticks() - start;
    for again in join_all((0..40).map(|host| fetch(format!("{}.example", host % 8)))).await {
        assert!(again.body == first.body);
    }
    assert!(node.cpu_ticks() - start < 4 * once);

    let plain = app.get(&path).await;
    assert!(plain.body.len() > 27_000_000 && plain.body.ends_with(b"-44999: 1;\n}\n"));
    assert_eq!(plain.header("etag"), first.header("etag"));
    let head = app.request(Method::HEAD, &path).await;
    assert_eq!(head.header("content-length"), plain.body.len().to_string());
    for reader in join_all((0..30).map(|_| Slow::get(&app, &path))).await {
        assert_eq!(reader.status().await, 200);
    }
    assert!(node.peak_mib() < 200, "{}", node.peak_mib());
}

#[tokio::test]
async fn head_reads_no_file() {
    let site = Site::start(Backend::Sqlite).await;
    let (id, file) = theme_with_a_large_file(&site.a).await;
    // The first request builds the ZIP, whose length is not known before.
    site.a.request(Method::HEAD, format!("/themes/{id}.zip")).await.expect(200);
    let before = site.nodes[0].counter("io", "rchar:");
    for path in [&file, &format!("templates/{id}/assets/film.bin")] {
        let head = site.a.request(Method::HEAD, path).await;
        assert_eq!((head.status, head.header("content-length")), (200, "12582912"));
        let head = site.a.request(Method::HEAD, path).header("Range", "bytes=-5").await;
        assert_eq!((head.status, head.header("content-length")), (206, "5"));
    }
    for path in [format!("/themes/{id}.zip"), format!("templates/{id}/export")] {
        site.a.request(Method::HEAD, path).await.expect(200);
    }
    site.a.read(&id).await;
    assert!(site.nodes[0].counter("io", "rchar:") - before < 1 << 20);

    let etag = site.a.request(Method::HEAD, &file).await.header("etag").to_owned();
    let compressed = format!("\"other\", W/{}-gzip\"", etag.trim_end_matches('"'));
    site.a.get(&file).header("If-None-Match", compressed).await.expect(304);
    for (if_range, status) in [(etag.clone(), 206), (format!("W/{etag}"), 200), ("x".into(), 200)] {
        let head = site.a.request(Method::HEAD, &file).header("Range", "bytes=0-0");
        head.header("If-Range", if_range).await.expect(status);
    }
}

#[tokio::test]
async fn what_apps_fetch_again_is_not_read_again() {
    let site = Site::start(Backend::Sqlite).await;
    let (id, film) = (site.a.create("any", json!({})).await, noise(2 << 20));
    site.a.succeeds(site.a.upload(&id, "base=1", &files([("film.bin", film.clone())]))).await;
    site.a.edit(&id, 2, json!({"film": "asset:film.bin"})).await.ok();
    publish(&site.a, &id, 3).await;
    let theme = site.a.get(format!("/themes/{id}")).await.ok();
    let file = theme["config"]["film"].as_str().unwrap().trim_start_matches(&site.a.url);
    let zip = async || site.a.get(format!("/themes/{id}.zip")).await.body;
    let first = (site.a.get(file).await.body, zip().await);

    let before = site.nodes[0].counter("io", "rchar:");
    assert!(first.0 == film && first == (site.a.get(file).await.body, zip().await));
    for part in [5..10, 1000..900_000] {
        let range = format!("bytes={}-{}", part.start, part.end - 1);
        assert!(site.a.get(file).header("Range", range).await.body == film[part]);
    }
    assert!(site.nodes[0].counter("io", "rchar:") - before < 1 << 20);
}

#[tokio::test]
async fn readers_that_stop_reading_are_cut_off() {
    let site = Site::start_with(Backend::Sqlite, &[("stall_timeout", "3s")]).await;
    let (id, file) = theme_with_a_large_file(&site.a).await;
    let paths = [file, format!("/themes/{id}.zip"), format!("templates/{id}/export")];
    for reader in join_all(paths.iter().map(|path| Slow::get(&site.a, path))).await {
        eventually("it is cut off", async || reader.was_cut_off()).await;
    }
}

#[tokio::test]
async fn slow_downloads_from_one_address_leave_room_for_another_and_take_turns() {
    let settings = [("download_memory", "2MiB"), ("trusted_proxies", "127.0.0.1")];
    let site = Site::start_with(Backend::Sqlite, &settings).await;
    let ((_, file), app) = (theme_with_a_large_file(&site.a).await, site.anonymous());
    let (from_one, mut held) = ("X-Forwarded-For: 192.0.2.1\r\n", Vec::new());
    for _ in 0..5 {
        held.push(Slow::send(&app, "GET", &file, from_one).await);
        assert_eq!(held[held.len() - 1].status().await, 200);
    }
    let waiting = Slow::send(&app, "GET", &file, from_one).await;

    let other = app.get(&file).header("X-Forwarded-For", "192.0.2.2").await;
    assert_eq!(other.body.len(), 12 << 20);
    assert!(waiting.0.try_read(&mut [0]).is_err(), "it did not wait");
    drop(held);
    assert_eq!(waiting.status().await, 200);
}

#[tokio::test]
async fn five_hundred_downloads_through_one_address_all_get_their_turn() {
    let site = Site::start_with(Backend::Sqlite, &[("download_memory", "2MiB")]).await;
    let ((_, file), app) = (theme_with_a_large_file(&site.a).await, site.anonymous());
    let mut held = Vec::new();
    for _ in 0..5 {
        held.push(Slow::get(&app, &file).await);
        assert_eq!(held[held.len() - 1].status().await, 200);
    }
    let mut waiting = Vec::new();
    for _ in 0..495 {
        waiting.push(Slow::send(&app, "GET", &file, "Range: bytes=0-9\r\n").await);
    }
    site.a.get("templates").await.ok();
    drop(held);
    assert_eq!(join_all(waiting.iter().map(Slow::status)).await, [206; 495]);
}
