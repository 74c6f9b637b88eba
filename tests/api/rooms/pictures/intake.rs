//! What is taken as a room's picture, what becomes of it, and who gets it.

use std::convert::Infallible;

use futures_util::future::{join_all, select_all};
use futures_util::{StreamExt, stream};
use image::{GenericImageView, ImageFormat};
use serde_json::{Value, json};
use themekeep::model::Sha256;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::acts::{plain, sized};
use crate::public::published::{has, picture};
use crate::removal::acts::Tables;
use crate::support::client::{Client, Reply, Request};
use crate::support::site::{Backend, Site};
use crate::support::{eventually, in_time};
use crate::uploads::rig::assert_mentions;

on_both!(a_photo_is_cleaned_and_shown_only_while_it_is_named, a_repeat_gets_the_first_picture);

fn size_of(reply: &Reply) -> (u32, u32) {
    assert_eq!((reply.status, reply.header("content-type")), (200, "image/webp"));
    image::load_from_memory_with_format(&reply.body, ImageFormat::WebP).unwrap().dimensions()
}

async fn a_photo_is_cleaned_and_shown_only_while_it_is_named(backend: Backend) {
    let site = Site::start(backend).await;
    site.a.open_rooms(&["one", "other"]).await;
    let (host, nobody) = (site.a.pass_at(&site.a, "one", "u1").await, site.anonymous());
    let value = host.new_picture("one", &picture("photo.jpg")).await;
    let path = host.picture_path("one", &value).await;
    nobody.get(&path).await.problem(404, "not_found");

    host.set_wallpaper("one", &value).await.ok();

    let look = host.get(host.look_path("one").await).await.ok();
    assert_eq!(look["config"]["background"]["image"], format!("{}{path}", host.url));
    let shown = nobody.get(&path).await;
    assert!(size_of(&shown) == (8, 16) && !has(&shown.body, b"SECRET"));
    let headers = ["cache-control", "access-control-allow-origin"].map(|it| shown.header(it));
    assert_eq!(headers, ["private, max-age=300", "*"]);
    nobody.get(&path).header("If-None-Match", shown.header("etag")).await.expect(304);
    assert_eq!(nobody.get(&path).header("Range", "bytes=9-").await.body, shown.body[9..]);

    nobody.get(format!("/files/{}.webp", Sha256::of(&shown.body))).await.expect(404);
    nobody.get(site.a.picture_path("other", &value).await).await.expect(404);
    let mut unsealed = path.clone();
    unsealed.replace_range("/looks/".len() + 32.."/looks/".len() + 64, &"0".repeat(32));
    nobody.get(unsealed).await.expect(404);
    site.a.set_wallpaper("other", &value).await.problem(422, "invalid_config");
    host.send_picture("other", &plain(1)).await.problem(403, "forbidden");

    host.set_wallpaper("one", &Value::Null).await.ok();
    for query in ["", "?w=256"] {
        nobody.get(format!("{path}{query}")).await.problem(404, "not_found");
    }
}

#[tokio::test]
async fn every_kind_becomes_a_still_webp_within_the_longest_side() {
    let site = Site::start(Backend::Sqlite).await;
    site.a.open_rooms(&["one"]).await;
    let photos = ["photo.png", "photo.tif"].map(|name| (picture(name), (8, 16)));
    // Browsers do not turn a WebP by its Exif.
    let others = ["photo.webp", "moving.gif", "printed.jpg"].map(|name| (picture(name), (16, 8)));
    let long = [(sized(4, 5120, 0), (2, 2560)), (sized(5120, 20, 0), (2560, 10))];
    let mut path = String::new();
    for (file, size) in photos.into_iter().chain(others).chain(long) {
        let answer = site.a.send_picture("one", &file).await.expect(201);
        site.a.set_wallpaper("one", &answer["value"]).await.ok();
        path = site.a.picture_path("one", &answer["value"]).await;
        let shown = site.a.get(&path).await;
        assert_eq!(
            (size_of(&shown), json!([answer["width"], answer["height"]])),
            (size, json!(size))
        );
        assert!(!has(&shown.body, b"SECRET") && !has(&shown.body, b"ANIM"));
    }
    let at = |width| site.a.get(format!("{path}?w={width}"));
    assert_eq!(size_of(&at(256).await), (256, 1));
    assert_eq!(at(2560).await.body, site.a.get(&path).await.body);
    at(300).await.problem(400, "invalid_request");
}

#[tokio::test]
async fn what_is_no_picture_or_too_large_is_refused_and_writes_nothing() {
    let (rig, tables) = Tables::with_site(Backend::Sqlite, &[]).await;
    let mut vast = picture("moving.gif");
    vast[6..10].fill(0x7f);
    let whole = sized(300, 300, 0);
    for (file, status, code, hint) in [
        (Vec::new(), 422, "invalid_picture", "not a form"),
        (b"<html>".to_vec(), 422, "invalid_picture", "not a form"),
        (picture("drawing.svg"), 422, "invalid_picture", "SVG"),
        (picture("photo.avif"), 422, "invalid_picture", "AVIF"),
        (whole[..whole.len() / 2].to_vec(), 422, "invalid_picture", "cut short"),
        (vast, 413, "too_large", "40 megapixels"),
    ] {
        assert_mentions(rig.a.send_picture("one", &file).await.problem(status, code), &[hint]);
    }
    let over = (20 << 20) + 1;
    assert_mentions(
        answer_to(&rig, &format!("Content-Length: {over}"), b"").await,
        &["413", "20 MiB"],
    );
    let chunk = [format!("{over:x}\r\n").into_bytes(), vec![0; over]].concat();
    assert_mentions(answer_to(&rig, "Transfer-Encoding: chunked", &chunk).await, &["413"]);

    for table in ["rooms", "room_pictures", "blobs", "arrivals"] {
        assert_eq!(tables.count(table).await, 0, "{table}");
    }
    assert_eq!(rig.objects("blobs").await, [""; 0]);
}

/// For an upload whose body is never finished.
async fn answer_to(site: &Site, header: &str, start: &[u8]) -> String {
    let mut socket = TcpStream::connect(site.nodes[0].port.address()).await.unwrap();
    let token = site.a.token.as_ref().unwrap();
    let head = format!(
        "POST /api/v1/rooms/one/images HTTP/1.1\r\nHost: a\r\nAuthorization: Bearer {token}\r\n{header}\r\n\r\n"
    );
    socket.write_all(&[head.as_bytes(), start].concat()).await.unwrap();
    let mut answer = Vec::new();
    while !answer.ends_with(b"}") {
        assert!(in_time("it answers", socket.read_buf(&mut answer)).await.unwrap() > 0);
    }
    String::from_utf8(answer).unwrap()
}

#[tokio::test]
async fn a_sender_who_stops_is_cut_off() {
    let site = Site::start_with(Backend::Sqlite, &[("stall_timeout", "2s")]).await;
    let answer = answer_to(&site, "Content-Length: 9000", b"\x89PNG").await;
    assert_mentions(answer, &["408", "stall_timeout"]);
}

fn endless_upload(sender: &Client) -> Request {
    let body = stream::iter([Ok::<_, Infallible>("GIF89a")]).chain(stream::pending());
    sender.post("rooms/one/images").body("image/gif", reqwest::Body::wrap_stream(body))
}

#[tokio::test]
async fn slow_senders_get_only_their_share_of_the_node() {
    let site = Site::start_with(Backend::Sqlite, &[("max_connections", "24")]).await;
    let host = site.a.pass_at(&site.a, "one", "u1").await;
    // Of four places, one caller gets three.
    let sending = (0..4).map(|_| endless_upload(&site.a).into_future());
    let (refused, _, _stalled) = select_all(sending).await;

    assert_mentions(refused.problem(503, "overloaded"), &["your share"]);
    host.new_picture("one", &plain(1)).await;
}

#[tokio::test]
async fn a_host_sends_two_at_once() {
    let site = Site::start(Backend::Sqlite).await;
    let host = site.a.pass_at(&site.a, "one", "u1").await;
    let sending = (0..3).map(|_| endless_upload(&host).into_future());
    let (refused, _, _stalled) = select_all(sending).await;

    refused.problem(429, "rate_limited");
    site.a.pass_at(&site.a, "one", "u2").await.new_picture("one", &plain(1)).await;
}

#[tokio::test]
async fn each_host_may_upload_only_so_often() {
    let site = Site::start_with(Backend::Sqlite, &[("pass_pictures_per_minute", "1")]).await;
    let host = site.a.pass_at(&site.a, "one", "u1").await;
    host.new_picture("one", &plain(1)).await;

    eventually("the host is held back", async || {
        let reply = host.send_picture("one", b"").await;
        reply.status == 429 && !reply.header("retry-after").is_empty()
    })
    .await;

    host.get("rooms/one").await.ok();
    site.a.pass_at(&site.a, "one", "u2").await.new_picture("one", &plain(2)).await;
}

async fn a_repeat_gets_the_first_picture(backend: Backend) {
    let (rig, tables) = Tables::with_site(backend, &[("max_room_pictures", "2")]).await;
    let nodes = [rig.a.clone(), rig.a.at(rig.b.url.clone())];
    let send = |node: usize, shade| {
        nodes[node % 2].send_picture("one", &plain(shade)).header("Idempotency-Key", "k")
    };

    let replies = join_all((0..4).map(|node| send(node, 1).into_future())).await;
    rig.a.new_picture("one", &plain(2)).await;

    let at_the_quota = send(1, 1).await.expect(201);
    assert!(replies.iter().all(|reply| reply.expect(201) == at_the_quota));
    send(0, 3).await.problem(422, "idempotency_mismatch");
    assert_eq!(tables.count("room_pictures").await, 2);

    rig.a.delete("rooms/one").await.expect(204);
    send(1, 1).await.problem(409, "wrong_state");
    assert_eq!(tables.count("room_pictures").await, 0);
}
