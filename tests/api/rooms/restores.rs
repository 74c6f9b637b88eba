//! Rooms are in backups, and a restore gives no number to a second state.

use serde_json::json;

use super::rig::{Rig, accent};
use crate::support::node::Setup;
use crate::support::postgres::fresh_database;
use crate::support::site::Backend;

on_both!(rooms_restore_into_the_other_kind_of_database);

async fn rooms_restore_into_the_other_kind_of_database(backend: Backend) {
    let rig = Rig::start(backend).await;
    rig.room("lounge").await;
    let host = rig.host("lounge", "u1").await;
    let room = host.edit_room("lounge", 1, accent("#00F")).await.ok();
    let backup = rig.site.nodes[0].folder.join("backup").to_str().unwrap().to_owned();
    rig.site.nodes[0].stdout_of(&["backup", &backup]).await;
    host.edit_room("lounge", 2, accent("red")).await.ok();
    rig.room("lost").await;

    let target = match backend {
        Backend::Sqlite => Setup::new(&[("database_url", &fresh_database().await)]),
        Backend::Postgres => Setup::new(&[]),
    };
    target.stdout_of(&["restore", &backup]).await;
    let node = target.start().await;
    let (app, operator) = (rig.app.at(node.url()), rig.site.a.at(node.url()));

    let path = room["url"].as_str().unwrap().strip_prefix(&host.url).unwrap();
    assert_eq!(node.anonymous().get(path).await.ok()["config"]["colors"]["accent"], "#00F");
    assert_eq!(operator.get(format!("templates/{}/usage", rig.theme)).await.ok()["rooms"], 1);
    host.at(node.url()).get("rooms/lounge").await.problem(401, "unauthenticated");
    let blur = || json!({"overrides": {"background": {"blur": 1}}});
    let merged = app.edit_room("lounge", 1, blur()).await.ok();
    assert_eq!(merged["overrides"]["colors"]["accent"], "#00F");
    app.edit_room("lost", 0, json!({"theme": rig.theme})).await.ok();
    for (room, lost_base) in [("lounge", 3), ("lost", 1)] {
        app.edit_room(room, lost_base, accent("green")).await.problem(422, "unknown_base");
    }
    app.edit_room("lounge", 2, accent("green")).await.ok();
}
