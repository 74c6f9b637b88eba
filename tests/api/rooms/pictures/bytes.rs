//! A picture's bytes stay for as long as anything uses them, and no longer.

use super::acts::{plain, sized};
use crate::support::batch::files;
use crate::support::node::Setup;
use crate::support::postgres::fresh_database;
use crate::support::site::Backend;
use crate::uploads::rig::{Rig, assert_mentions};

on_both!(
    they_go_with_the_last_room_or_template_that_has_them,
    an_upload_outlasts_collection_but_not_its_rooms_deletion,
    a_backup_has_them_unless_they_were_erased_meanwhile,
);

async fn they_go_with_the_last_room_or_template_that_has_them(backend: Backend) {
    let (rig, wide) = (Rig::with_folder(backend, &[]).await, sized(300, 3, 1));
    rig.a.open_rooms(&["one", "other"]).await;
    let (one, other) = (rig.a.hang("one", &wide).await, rig.a.hang("other", &wide).await);
    rig.a.new_picture("one", &plain(2)).await;
    let stored = rig.a.get(&one.path).await.body.to_vec();
    let batch = files([("a.webp", stored.clone()), ("b.png", plain(3))]);
    let template = rig.a.template_with(&batch).await;
    rig.a.get(format!("{}?w=256", one.path)).await.expect(200);
    assert_eq!((rig.files("blobs").len(), rig.files("derived").len()), (3, 1));

    rig.a.trash(&template).await;
    rig.a.purge(&template).await.expect(204);
    rig.a.delete("rooms/one").await.expect(204);

    rig.anonymous().get(&one.path).await.problem(404, "not_found");
    rig.until_objects("blobs", 1).await;
    assert_eq!(rig.anonymous().get(&other.path).await.body, stored);
    let template = rig.a.template_with(&files([("a.webp", stored)])).await;
    let second = rig.a.hang("other", &sized(300, 3, 4)).await;
    rig.a.get(format!("{}?w=256", second.path)).await.expect(200);
    assert_eq!(rig.files("derived").len(), 2);

    rig.a.delete("rooms/other").await.expect(204);

    rig.until_objects("blobs", 1).await;
    rig.until_objects("derived", 1).await;
    rig.a.download(&template, "a.webp").await;
}

async fn an_upload_outlasts_collection_but_not_its_rooms_deletion(backend: Backend) {
    let rig = Rig::with_s3(backend, &[]).await;
    rig.a.open_rooms(&["kept"]).await;
    rig.a.new_picture("deleted", &plain(1)).await;
    rig.hold_blob_writes(0);
    let [kept, late] = [("kept", 2), ("deleted", 3)]
        .map(|(room, shade)| rig.a.send_picture(room, &plain(shade)).into_future());

    let (kept, late, ()) = tokio::join!(kept, late, async {
        rig.gate().until_stopped(2).await;
        rig.a.delete("rooms/deleted").await.expect(204);
        rig.until_objects("blobs", 0).await;
        rig.gate().open();
    });

    late.problem(409, "wrong_state");
    let value = &kept.expect(201)["value"];
    rig.a.set_wallpaper("kept", value).await.ok();
    rig.until_objects("blobs", 1).await;
    rig.a.get(rig.a.picture_path("kept", value).await).await.expect(200);
    assert_mentions(rig.nodes[0].stdout_of(&["verify"]).await, &["1 stored files"]);
}

async fn a_backup_has_them_unless_they_were_erased_meanwhile(backend: Backend) {
    let rig = Rig::with_s3(backend, &[]).await;
    rig.a.open_rooms(&["kept", "deleted", "banned"]).await;
    let (kept, deleted) =
        (rig.a.hang("kept", &plain(1)).await, rig.a.hang("deleted", &plain(2)).await);
    let banned = rig.a.hang("banned", &plain(3)).await;
    let stored = rig.a.get(&kept.path).await.body;
    rig.a.template_with(&files([("same.webp", stored.to_vec())])).await;
    let backup = rig.nodes[0].folder.join("backup");
    let command = ["backup", backup.to_str().unwrap()];

    rig.hold_blob_reads();
    let (printed, ()) = tokio::join!(rig.nodes[0].stdout_of(&command), async {
        rig.gate().until_stopped(3).await;
        rig.a.delete("rooms/deleted").await.expect(204);
        rig.a.take_down(&plain(3)).await.ok();
        rig.until_objects("blobs", 1).await;
        rig.gate().open();
    });

    assert_mentions(printed, &["1 stored files"]);
    let target = match backend {
        Backend::Sqlite => Setup::new(&[("database_url", &fresh_database().await)]),
        Backend::Postgres => Setup::new(&[]),
    };
    target.stdout_of(&["restore", command[1]]).await;
    let node = target.start().await;
    let restored = rig.a.at(node.url());
    assert_eq!(restored.get(&kept.path).await.body, stored);
    restored.get(&deleted.path).await.problem(404, "not_found");
    restored.get(&banned.path).await.problem(410, "taken_down");
    restored.send_picture("kept", &plain(3)).await.problem(410, "taken_down");
    let look = restored.get(restored.look_path("deleted").await).await.ok();
    assert!(look["config"]["background"]["image"].is_null());
    restored.hang("deleted", &plain(2)).await;
}

#[tokio::test]
async fn verify_names_a_lost_picture_and_another_upload_mends_it() {
    let rig = Rig::with_folder(Backend::Sqlite, &[]).await;
    rig.a.open_rooms(&["lounge"]).await;
    let hung = rig.a.hang("lounge", &plain(1)).await;
    std::fs::write(&rig.files("blobs")[0], "rot").unwrap();

    let printed = rig.nodes[0].failure_of(&["verify"]).await;

    assert_mentions(printed, &["room \"lounge\"", hung.value.as_str().unwrap(), "damaged"]);
    rig.a.new_picture("lounge", &plain(1)).await;
    assert_mentions(rig.nodes[0].stdout_of(&["verify"]).await, &["1 stored files"]);
    rig.a.get(&hung.path).await.expect(200);
}
