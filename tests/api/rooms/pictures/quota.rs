//! How many pictures a room keeps, and for how long.

use futures_util::future::join_all;
use serde_json::{Value, json};

use super::acts::plain;
use crate::removal::acts::Tables;
use crate::support::eventually;
use crate::support::site::Backend;
use crate::uploads::rig::assert_mentions;

const HOUR: i64 = 3_600_000;

on_both!(
    a_reset_erases_a_picture_that_a_host_has_put_aside,
    the_oldest_unused_picture_makes_way_and_no_race_passes_the_quota,
    a_picture_goes_a_day_after_it_was_last_named,
);

async fn let_pass(tables: &Tables, hours: i64) {
    let earlier =
        ["created_at", "unused_since"].map(|it| format!("{it} = {it} - {}", hours * HOUR));
    tables.run(&format!("UPDATE room_pictures SET {}", earlier.join(", "))).await;
}

async fn the_oldest_unused_picture_makes_way_and_no_race_passes_the_quota(backend: Backend) {
    let (rig, tables) = Tables::with_site(backend, &[("max_room_pictures", "3")]).await;
    rig.a.open_rooms(&["one"]).await;
    let nodes = [rig.a.clone(), rig.a.at(rig.b.url.clone())];
    let named = rig.a.hang("one", &plain(100)).await;
    let_pass(&tables, 1).await;
    let oldest = rig.a.new_picture("one", &plain(101)).await;
    let_pass(&tables, 1).await;
    rig.a.new_picture("one", &plain(102)).await;
    let_pass(&tables, 1).await;

    rig.a.new_picture("one", &plain(103)).await;

    rig.a.set_wallpaper("one", &oldest).await.problem(422, "invalid_config");
    let_pass(&tables, 1).await;
    let send = |shade| nodes[shade as usize % 2].send_picture("one", &plain(shade)).into_future();
    let (taken, refused): (Vec<_>, Vec<_>) =
        join_all((0..8).map(send)).await.into_iter().partition(|reply| reply.status == 201);
    assert_eq!((taken.len(), tables.count("room_pictures").await), (2, 3));
    for reply in refused {
        reply.problem(409, "too_many_pictures");
        assert!(reply.header("retry-after").parse::<u8>().unwrap() <= 60);
    }
    rig.a.get(&named.path).await.expect(200);
    rig.until_objects("blobs", 3).await;

    // A host who tries one wallpaper after another never waits.
    rig.a.set_wallpaper("one", &taken[0].json()["value"]).await.ok();
    for shade in 10..14 {
        rig.a.hang("one", &plain(shade)).await;
    }
    assert_eq!(tables.count("room_pictures").await, 3);
}

#[tokio::test]
async fn a_room_that_names_all_of_its_pictures_is_told_to_drop_one() {
    let (rig, _) = Tables::with_site(Backend::Sqlite, &[("max_room_pictures", "1")]).await;
    rig.a.open_rooms(&["one"]).await;
    rig.a.hang("one", &plain(1)).await;

    let refusal = rig.a.send_picture("one", &plain(2)).await;

    assert_mentions(refusal.problem(409, "too_many_pictures"), &["Take one out"]);
    assert_eq!(refusal.header("retry-after"), "");
    rig.a.new_picture("another", &plain(2)).await;
}

#[tokio::test]
async fn a_reset_erases_pictures_so_that_no_host_can_put_one_back() {
    let (rig, _tables) = Tables::with_site(Backend::Sqlite, &[]).await;
    rig.a.open_rooms(&["one"]).await;
    let (earlier, shown) = (rig.a.hang("one", &plain(1)).await, rig.a.hang("one", &plain(2)).await);

    rig.a.post("rooms/one/reset?base=3").await.ok();

    for picture in [earlier, shown] {
        rig.a.set_wallpaper("one", &picture.value).await.problem(422, "invalid_config");
    }
    rig.until_objects("blobs", 0).await;
}

async fn a_reset_erases_a_picture_that_a_host_has_put_aside(backend: Backend) {
    let (rig, _tables) = Tables::with_site(backend, &[]).await;
    rig.a.open_rooms(&["one"]).await;
    let hidden = rig.a.hang("one", &plain(1)).await;
    rig.a.edit_room("one", 2, json!({"overrides": null})).await.ok();

    assert_eq!(rig.a.post("rooms/one/reset?base=3").await.ok()["revision"], 3);
    rig.a.post("rooms/never-made/reset?base=0").await.ok();

    rig.a.set_wallpaper("one", &hidden.value).await.problem(422, "invalid_config");
    rig.until_objects("blobs", 0).await;
    let audit = rig.a.get("audit?action=room.reset").await.ok();
    let subjects = audit["items"].as_array().unwrap().iter().map(|entry| &entry["subject"]);
    assert_eq!(Vec::from_iter(subjects), ["one"]);
}

async fn a_picture_goes_a_day_after_it_was_last_named(backend: Backend) {
    let (rig, tables) = Tables::with_site(backend, &[("collect_interval", "50ms")]).await;
    rig.a.open_rooms(&["kept", "edited", "dropped"]).await;
    let kept = rig.a.hang("kept", &plain(1)).await;
    let dropped = rig.a.hang("edited", &plain(2)).await;
    rig.a.hang("dropped", &plain(3)).await;
    rig.a.new_picture("never-edited", &plain(4)).await;

    let_pass(&tables, 25).await;

    rig.until_objects("blobs", 3).await;
    let watched = "room_pictures WHERE unused_since IS NOT NULL";
    eventually("those in use are left alone", async || tables.count(watched).await == 0).await;
    rig.a.set_wallpaper("edited", &Value::Null).await.ok();
    rig.a.set_wallpaper("dropped", &Value::Null).await.ok();
    rig.a.edit_room("kept", 2, json!({"overrides": {"colors": {"accent": "#000"}}})).await.ok();
    assert_eq!(tables.count(watched).await, 2);
    let_pass(&tables, 23).await;
    rig.a.set_wallpaper("edited", &dropped.value).await.ok();

    let_pass(&tables, 2).await;

    rig.until_objects("blobs", 2).await;
    for path in [kept.path, dropped.path] {
        rig.a.get(path).await.expect(200);
    }
}
