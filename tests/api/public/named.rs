//! Only what a config names is public.

use serde_json::json;
use themekeep::model::Sha256;

use super::published::{Published, lottie, unzip};
use crate::support::batch::{files, whole_png};
use crate::support::eventually;
use crate::support::site::{Backend, Site};

on_both!(unnamed_files_stay_private, an_image_has_one_url_while_any_release_names_it);

async fn unnamed_files_stay_private(backend: Backend) {
    let site = Site::start(backend).await;
    let public = files([
        ("gift.json", lottie("bow.png")),
        ("images/bow.png", whole_png([1])),
        ("send.png", whole_png([2])),
        ("send@2x.png", whole_png([3, 3])),
    ]);
    let private = files([
        ("images/spare.png", whole_png([4])),
        ("quote.txt", b"4,000 euros".to_vec()),
        ("send.psd", [&b"8BPS\0\x01"[..], &[0; 400]].concat()),
    ]);
    let config = json!({"gift": "asset:gift.json", "send": "asset:send.png"});
    let live = Published::new(&site, &[&public[..], &private].concat(), config).await;

    let mut zipped = unzip(&live.zip().await.body);
    assert!(zipped.remove("theme.json").is_some());
    assert_eq!(Vec::from_iter(zipped), public);
    for (path, bytes) in &public {
        assert_eq!(live.fetch_by_path(path, bytes).await.body, bytes);
    }
    for (path, bytes) in &private {
        for beside in [bytes, &public[0].1] {
            live.fetch_by_path(path, beside).await.problem(404, "not_found");
        }
        live.fetch_by_path("send.png", bytes).await.expect(404);
        live.app.get(format!("/files/{}.png", Sha256::of(bytes))).await.problem(404, "not_found");
        assert_eq!(site.b.download(&live.id, path).await.body, bytes);
    }

    let described = live.theme["files"].as_object().unwrap();
    let double = format!("{}/files/{}.png", live.app.url, Sha256::of(&public[3].1));
    let send = json!({
        "size": public[2].1.len(), "content_type": "image/png", "width": 3, "height": 2,
        "densities": {"1x": live.url("send"), "2x": double}, "paths": ["send.png"],
    });
    assert_eq!((described.len(), &described[live.url("send")]), (4, &send));
    for (url, file) in described {
        assert_eq!(live.fetch(url).await.body.len(), file["size"]);
    }

    let checks = site.b.get(format!("templates/{}/checks", live.id)).await.ok();
    for (list, mut files) in [("download", public), ("private", private)] {
        files.sort_by_key(|(_, bytes)| std::cmp::Reverse(bytes.len()));
        let bytes: usize = files.iter().map(|(_, bytes)| bytes.len()).sum();
        let largest = files.iter().map(|(path, bytes)| json!({"path": path, "size": bytes.len()}));
        let largest = Vec::from_iter(largest);
        assert_eq!(checks[list], json!({"files": files.len(), "bytes": bytes, "largest": largest}));
    }
}

async fn an_image_has_one_url_while_any_release_names_it(backend: Backend) {
    let (site, image) = (Site::start(backend).await, whole_png([1]));
    let publish = async |name: &str| {
        let config = json!({"image": format!("asset:{name}")});
        Published::new(&site, &files([(name, image.clone())]), config).await
    };
    let (first, second) = (publish("a.png").await, publish("misnamed.jpg").await);
    let url = first.url("image");
    assert_eq!(
        [url, second.url("image")],
        [&format!("{}/files/{}.png", first.app.url, Sha256::of(&image)); 2]
    );
    assert_eq!(first.fetch(url).await.header("access-control-allow-origin"), "*");
    for wrong in [url.replace(".png", ".html"), url.replace(".png", ""), format!("{url}/a")] {
        first.fetch(&wrong).await.problem(404, "not_found");
    }

    let without = Published::after_edit(&site, &second.id, json!({"image": null})).await;
    assert_eq!((&without.theme["files"], unzip(&without.zip().await.body).len()), (&json!({}), 1));
    site.a.post(format!("{}/withdraw", first.release)).await.expect(204);
    let by_path = async || first.fetch_by_path("a.png", &image).await.status;
    eventually("the first template's is private", async || by_path().await == 404).await;
    assert_eq!(site.a.get(url.strip_prefix(&first.app.url).unwrap()).await.body, image);

    site.a.post(format!("{}/withdraw", second.release)).await.expect(204);
    eventually("it is private", async || first.fetch(url).await.status == 404).await;
}

#[tokio::test]
async fn pictures_that_are_alike_at_one_density_are_not_given_each_others() {
    let site = Site::start(Backend::Sqlite).await;
    let named = [("a.png", 1), ("a@2x.png", 2), ("b.png", 1), ("b@2x.png", 3)];
    let batch = files(named.map(|(path, pixel)| (path, whole_png([pixel]))));
    let live = Published::new(&site, &batch, json!({"a": "asset:a.png", "b": "asset:b.png"})).await;
    let theme = live.app.get(format!("/themes/{}", live.id)).await.ok();
    assert_eq!(theme["files"][live.url("b")]["densities"], json!({}));
}

#[tokio::test]
async fn a_lottie_may_name_its_images_as_urls() {
    let site = Site::start(Backend::Sqlite).await;
    let assets =
        json!([{"u": "images/", "p": "my%20img.png"}, {"u": "//cdn.example/", "p": "a.png"}]);
    let animation = json!({"fr": 30, "w": 9, "h": 9, "layers": [], "assets": assets}).to_string();
    let batch = files([("gift.json", animation.into()), ("images/my img.png", whole_png([1]))]);
    let live = Published::new(&site, &batch, json!({"gift": "asset:gift.json"})).await;

    let beside = live.fetch(&live.url("gift").replace("gift.json", "images/my%20img.png")).await;

    assert_eq!(live.fetch(beside.header("location")).await.body, whole_png([1]));
    assert_eq!(unzip(&live.zip().await.body)["images/my img.png"], whole_png([1]));
}
