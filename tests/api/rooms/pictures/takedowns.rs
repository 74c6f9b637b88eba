//! An admin takes a room's picture down.

use serde_json::json;
use themekeep::model::Sha256;

use super::acts::{noisy, plain, sized};
use crate::public::published::{Published, picture};
use crate::removal::acts::blob;
use crate::rooms::rig::accent;
use crate::support::batch::files;
use crate::support::site::Backend;
use crate::uploads::rig::Rig;

on_both!(
    it_goes_from_every_room_and_cannot_come_back,
    a_templates_file_takes_the_pictures_made_of_it_along,
    pictures_that_were_passed_on_go_too_and_are_all_reported,
    an_upload_that_stores_it_afterwards_is_refused_and_leaves_nothing,
);

async fn it_goes_from_every_room_and_cannot_come_back(backend: Backend) {
    let (rig, original) = (Rig::with_folder(backend, &[]).await, sized(300, 3, 1));
    rig.a.open_rooms(&["one"]).await;
    let (hung, nobody) = (rig.a.hang("one", &original).await, rig.anonymous());
    rig.a.new_picture("never%2Fedited", &original).await;
    let (narrow, look) = (format!("{}?w=256", hung.path), rig.a.look_path("one").await);
    let (stored, rendition) = (nobody.get(&hung.path).await.body, nobody.get(&narrow).await.body);
    assert!(nobody.get(&look).await.ok()["config"]["background"]["image"].is_string());
    let url = |path: &str| json!(format!("{}{path}", rig.a.url));

    let mut rooms = rig.a.get(blob(&stored)).await.ok()["rooms"].as_array().unwrap().clone();
    rooms.sort_by_key(|it| it["room"].to_string());
    let named =
        json!({"room": "one", "value": hung.value, "url": url(&hung.path), "is_current": true});
    assert_eq!(rooms[1..], [named]);
    assert_eq!(
        [&rooms[0]["room"], &rooms[0]["is_current"]],
        [&json!("never/edited"), &json!(false)]
    );
    let listed = rig.a.every("rooms").await;
    let hash = Sha256::of(&stored).to_string();
    assert_eq!((listed.len(), listed[0]["pictures"][0]["sha256"].as_str()), (1, Some(&*hash)));
    let for_an_editor = rig.b.get(blob(&stored)).await.ok();
    assert_eq!([&for_an_editor["rooms"], &for_an_editor["urls"]], [&json!([]); 2]);

    let urls = rig.a.take_down(&stored).await.ok()["urls"].as_array().unwrap().clone();

    assert!([&hung.path, &narrow, &look].iter().all(|path| urls.contains(&url(path))));
    assert_eq!((rig.files("blobs").len(), rig.files("derived").len()), (0, 0));
    for path in [&hung.path, &narrow] {
        nobody.get(path).await.problem(410, "taken_down");
    }
    let look = nobody.get(&look).await.ok();
    assert!(look["config"]["background"]["image"].is_null() && look["files"] == json!({}));
    let with_more_metadata = [&original[..], b"more"].concat();
    for file in [&original[..], &stored, &rendition, &with_more_metadata] {
        rig.a.send_picture("another", file).await.problem(410, "taken_down");
    }
    let (id, batch) = (rig.chat_room().await, files([("a.png", original)]));
    rig.a.fails(rig.a.upload(&id, "base=1", &batch), "invalid_batch").await;
    rig.nodes[0].stdout_of(&["verify"]).await;
    rig.a.edit_room("one", 2, accent("#000")).await.ok();
    nobody.get(rig.a.hang("one", &plain(2)).await.path).await.expect(200);
}

async fn a_templates_file_takes_the_pictures_made_of_it_along(backend: Backend) {
    let (rig, photo) = (Rig::with_folder(backend, &[]).await, picture("photo.jpg"));
    rig.a.open_rooms(&["one"]).await;
    rig.a.template_with(&files([("a.jpg", photo.clone()), ("b.png", plain(1))])).await;
    let hung = rig.a.hang("one", &photo).await;
    assert_eq!(rig.a.get(blob(&photo)).await.ok()["rooms"][0]["value"], hung.value);

    rig.a.take_down(&photo).await.ok();
    rig.a.take_down(&plain(1)).await.ok();

    rig.anonymous().get(&hung.path).await.problem(410, "taken_down");
    assert_eq!(rig.objects("blobs").await, [""; 0]);
    for file in [photo, plain(1)] {
        rig.a.send_picture("one", &file).await.problem(410, "taken_down");
    }
}

async fn pictures_that_were_passed_on_go_too_and_are_all_reported(backend: Backend) {
    let (rig, original) = (Rig::with_folder(backend, &[]).await, noisy(300, 300));
    let nobody = rig.anonymous();
    rig.a.open_rooms(&["first", "twin", "second", "small"]).await;
    let first = rig.a.hang("first", &original).await;
    let twin = rig.a.hang("twin", &[&original[..], b"other metadata"].concat()).await;
    let saved = nobody.get(&first.path).await.body;
    let second = rig.a.hang("second", &saved).await;
    assert_ne!(nobody.get(&second.path).await.body, saved);
    let rendition = nobody.get(format!("{}?w=256", first.path)).await.body;
    let small = rig.a.hang("small", &rendition).await;
    let batch = files([("a.webp", saved.to_vec())]);
    let theme = Published::new(&rig, &batch, json!({"a": "asset:a.webp"})).await;

    let report = rig.a.get(blob(&original)).await.ok();
    let urls = rig.a.take_down(&original).await.ok()["urls"].take();

    assert_eq!((&report["uses"][0]["template"], &report["urls"]), (&json!(theme.id), &urls));
    assert_eq!(report["rooms"].as_array().unwrap().len(), 4);
    for path in [
        first.path,
        twin.path,
        second.path,
        small.path,
        format!("/files/{}.webp", Sha256::of(&saved)),
    ] {
        assert!(
            urls.as_array().unwrap().contains(&json!(format!("{}{path}", rig.a.url))),
            "{path}"
        );
        nobody.get(&path).await.problem(410, "taken_down");
    }
    assert_eq!(rig.objects("blobs").await, [""; 0]);
}

async fn an_upload_that_stores_it_afterwards_is_refused_and_leaves_nothing(backend: Backend) {
    let rig = Rig::with_s3(backend, &[]).await;
    rig.a.new_picture("first", &plain(1)).await;
    rig.hold_blob_writes(0);

    let (late, ()) = tokio::join!(rig.a.send_picture("late", &plain(1)).into_future(), async {
        rig.gate().until_stopped(1).await;
        rig.a.take_down(&plain(1)).await.ok();
        rig.gate().open();
    });

    late.problem(410, "taken_down");
    rig.until_objects("blobs", 0).await;
}
