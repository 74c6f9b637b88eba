//! `?w=` on an image's URL. The unit tests of `assets::pixels` look at the pixels.

use std::io::Cursor;

use futures_util::future::join_all;
use image::{GenericImageView, ImageFormat, Rgb, RgbImage};
use serde_json::json;

use super::published::{Published, has, picture};
use crate::support::batch::files;
use crate::support::client::Reply;
use crate::support::site::{Backend, Site};

fn wallpaper() -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let image = RgbImage::from_fn(700, 70, |x, y| Rgb([x as u8, y as u8, (x * y) as u8]));
    image.write_to(&mut file, ImageFormat::Png).unwrap();
    file.into_inner()
}

fn size_of(reply: &Reply) -> (u32, u32) {
    assert_eq!((reply.status, reply.header("content-type")), (200, "image/webp"));
    image::load_from_memory_with_format(&reply.body, ImageFormat::WebP).unwrap().dimensions()
}

on_both!(an_image_comes_at_four_widths_to_those_who_may_have_it);

async fn an_image_comes_at_four_widths_to_those_who_may_have_it(backend: Backend) {
    let site = Site::start(backend).await;
    let batch = files([("wall.png", wallpaper()), ("private.jpg", picture("photo.jpg"))]);
    let live = Published::new(&site, &batch, json!({"wall": "asset:wall.png"})).await;
    let public = |width| live.fetch(&format!("{}?w={width}", live.url("wall")));
    let signed_in =
        |path, width| site.b.get(format!("templates/{}/assets/{path}?w={width}", live.id));

    for (width, size) in [("256", (256, 26)), ("640", (640, 64)), ("2560", (700, 70))] {
        let rush = join_all(
            [public(width), public(width), signed_in("wall.png", width)]
                .map(IntoFuture::into_future),
        )
        .await;
        assert_eq!(size_of(&rush[0]), size);
        assert!(rush.iter().all(|reply| reply.body == rush[0].body));
        assert!(rush[0].header("cache-control").contains("immutable"));
        assert!(rush[2].header("cache-control").contains("private"));
        public(width).header("If-None-Match", rush[0].header("etag")).await.expect(304);
        assert_eq!(public(width).header("Range", "bytes=9-").await.body, rush[0].body[9..]);
    }
    for width in ["257", "0", "", "-256", "wide"] {
        for reply in [public(width).await, signed_in("wall.png", width).await] {
            assert!(reply.expect(400)["detail"].as_str().unwrap().contains("256, 640"), "{width}");
        }
    }

    let photo = signed_in("private.jpg", "256").await;
    assert!(size_of(&photo) == (8, 16) && !has(&photo.body, b"SECRET"));
    let hash = themekeep::model::Sha256::of(&picture("photo.jpg"));
    live.app.get(format!("/files/{hash}.jpg?w=256")).await.expect(404);
    live.fetch_by_path("private.jpg?w=256", &picture("photo.jpg")).await.expect(404);
}

#[tokio::test]
async fn a_file_with_no_rendition_is_sent_as_it_would_be_without_a_width() {
    let site = Site::start(Backend::Sqlite).await;
    // A TIFF is not decoded at upload, and this one claims a compression that there is not.
    let mut scan = picture("photo.tif");
    let compression = scan.windows(4).position(|tag| tag == b"\x03\x01\x03\0").unwrap();
    scan[compression + 8] = 99;
    let batch = files([("a.svg", picture("drawing.svg")), ("b.tif", scan), ("c.txt", b"c".into())]);
    let config = json!({"a.svg": "asset:a.svg", "b.tif": "asset:b.tif", "c.txt": "asset:c.txt"});
    let live = Published::new(&site, &batch, config).await;
    for (name, original) in batch {
        let public = live.fetch(&format!("{}?w=256", live.url(&name))).await.body;
        assert_eq!(public, live.fetch(live.url(&name)).await.body);
        assert!(!has(&public, b"SECRET"));
        let signed_in = site.b.get(format!("templates/{}/assets/{name}?w=256", live.id));
        assert_eq!(signed_in.await.body, original);
    }
}

#[tokio::test]
async fn a_width_survives_the_redirect_from_a_folder() {
    let site = Site::start(Backend::Sqlite).await;
    let batch = files([("walls/a.png", wallpaper())]);
    let live = Published::new(&site, &batch, json!({"walls": "asset:walls/"})).await;
    let redirect = live.fetch(&format!("{}a.png?w=640", live.url("walls"))).await;
    assert_eq!(size_of(&live.fetch(redirect.header("location")).await), (640, 64));
}
