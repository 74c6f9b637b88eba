//! A public image has no metadata. `web/e2e/public.test.ts` shows that it looks the same.

use std::io::Read;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde_json::{Map, json};

use super::published::{Published, has, lottie, picture, unzip};
use crate::support::batch::{Files, files, whole_png};
use crate::support::eventually;
use crate::support::site::{Backend, Site};

const SECRET: &[u8] = b"SECRET";
/// With the width and height at which each is shown.
const PICTURES: [(&str, Option<(u32, u32)>); 8] = [
    ("photo.jpg", Some((8, 16))),
    ("photo.png", Some((8, 16))),
    ("photo.avif", Some((8, 16))),
    ("photo.webp", Some((16, 8))),
    ("moving.gif", Some((16, 8))),
    ("drawing.svg", Some((16, 8))),
    ("photo.tif", None),
    ("icon.ico", Some((16, 8))),
];

on_both!(only_those_who_sign_in_get_the_metadata);

async fn only_those_who_sign_in_get_the_metadata(backend: Backend) {
    let site = Site::start(backend).await;
    let batch: Files = PICTURES.map(|(name, _)| (name.to_owned(), picture(name))).into();
    let named = PICTURES.map(|(name, _)| (name.to_owned(), json!(format!("asset:{name}"))));
    let mut live = Published::new(&site, &batch, Map::from_iter(named).into()).await;
    let zipped = unzip(&live.zip().await.body);
    let exported = unzip(&site.b.get(format!("templates/{}/export", live.id)).await.body);
    let listed = site.b.every(format!("templates/{}/assets", live.id)).await;
    eventually("no size is an estimate", async || {
        live.theme = live.app.get(format!("/themes/{}", live.id)).await.ok();
        let size = |name| &live.theme["files"][live.url(name)]["size"];
        PICTURES.iter().all(|(name, _)| *size(name) == zipped[*name].len())
    })
    .await;

    for (name, sides) in PICTURES {
        let (original, public) = (picture(name), live.fetch(live.url(name)).await.body);
        assert!(has(&original, SECRET) && !has(&public, SECRET), "{name}");
        assert!(public.len() > 100, "{name}");
        for profile in [&b"gXYZ"[..], b"iCCP"] {
            assert_eq!(has(&public, profile), has(&original, profile), "{name}");
        }
        assert_eq!(zipped[name], public, "{name}");
        assert_eq!(live.fetch_by_path(name, &original).await.body, public, "{name}");
        let part = live.fetch(live.url(name)).header("Range", "bytes=20-").await;
        assert_eq!((part.status, part.body), (206, public.slice(20..)), "{name}");

        assert_eq!(site.b.download(&live.id, name).await.body, original, "{name}");
        assert_eq!(exported[name], original, "{name}");

        let described = &live.theme["files"][live.url(name)];
        for file in [described, listed.iter().find(|file| file["path"] == name).unwrap()] {
            assert_eq!(json!([file["width"], file["height"]]), json!(sides.unzip()), "{name}");
        }
    }
    let drawing = String::from_utf8(zipped["drawing.svg"].clone()).unwrap();
    assert!(drawing.contains(&BASE64_STANDARD.encode(&zipped["photo.jpg"])), "{drawing}");
}

#[tokio::test]
async fn animations_and_drawings_are_compressed_on_request() {
    let site = Site::start(Backend::Sqlite).await;
    let batch = files([
        ("gift.json", lottie("a.png")),
        ("images/a.png", whole_png([1])),
        ("drawing.svg", picture("drawing.svg")),
    ]);
    let config =
        json!({"a": "asset:gift.json", "b": "asset:drawing.svg", "c": "asset:images/a.png"});
    let live = Published::new(&site, &batch, config).await;
    let packed = |key| live.fetch(live.url(key)).header("Accept-Encoding", "br, gzip");

    for key in ["a", "b"] {
        let (plain, gzipped) = (live.fetch(live.url(key)).await, packed(key).await);
        let mut unpacked = Vec::new();
        flate2::read::GzDecoder::new(&gzipped.body[..]).read_to_end(&mut unpacked).unwrap();
        assert_eq!(unpacked, plain.body);
        assert_eq!([&plain, &gzipped].map(|it| it.header("content-encoding")), ["", "gzip"]);
        assert_eq!([&plain, &gzipped].map(|it| it.header("vary")), ["Accept-Encoding"; 2]);
        assert_ne!(plain.header("etag"), gzipped.header("etag"));
        packed(key).header("If-None-Match", gzipped.header("etag")).await.expect(304);
        assert_eq!(packed(key).header("Range", "bytes=5-").await.body, plain.body[5..]);
    }
    assert_eq!(packed("c").await.body, whole_png([1]));
}
