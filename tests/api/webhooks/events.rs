//! What is recorded, and where it goes with a purge or a backup.

use futures_util::{StreamExt, stream};
use serde_json::{Value, json};
use themekeep::model::Sha256;

use super::receiver::{ALLOW_LOOPBACK, Reaction, Receiver};
use crate::support::batch::{files, job_path, png, stickers};
use crate::support::client::Client;
use crate::support::eventually;
use crate::support::node::{Node, Setup};
use crate::support::postgres::fresh_database;
use crate::support::process::Folder;
use crate::support::site::{Backend, Site};

on_both!(what_happened_is_sent_and_nothing_else);

/// More than a sender reads at once.
const RUSH: usize = 600;

async fn what_happened_is_sent_and_nothing_else(backend: Backend) {
    let site = Site::start_with(backend, &[ALLOW_LOOPBACK, ("upload_files_per_second", "1")]).await;
    let (admin, receiver) = (site.a.at(site.b.url.clone()), Receiver::healthy().await);
    let theme = admin.live_theme(json!({"customizable": ["/colors"]})).await;
    // The other node has just learnt that nobody subscribes.
    admin.change_room("earlier").await;
    let events = ["room.changed", "upload.finished", "blob.taken_down", "release.in_review"];
    let webhook = receiver.subscribe(&site.a, &events).await;

    let mut expected = change_a_room(&admin, &theme).await;
    let template = admin.create("any", json!({})).await;
    expected.extend(end_jobs_in_every_way(&admin, &template).await);
    admin.take_down(&png("a")).await.ok();
    let sha256 = Sha256::of(&png("a"));
    let uses = json!({"sha256": sha256, "templates": [template], "rooms": [], "has_more": false});
    expected.push(json!(["blob.taken_down", uses]));
    let rush = stream::iter(0..RUSH).map(async |n| {
        admin.edit_room(&n.to_string(), 0, json!({"theme": theme})).await.ok();
        room_changed(&n.to_string(), 1, Some(&theme), "edited")
    });
    expected.extend(rush.buffer_unordered(64).collect::<Vec<_>>().await);

    admin.when(&webhook, |webhook| webhook["backlog"] == 0).await;
    let got = receiver.messages().into_iter().map(|it| json!([it.body["type"], it.body["data"]]));
    assert_eq!(sorted(got), sorted(expected));

    admin.trash(&template).await;
    admin.purge(&template).await.expect(204);
    let finished = async || admin.every(format!("{webhook}/deliveries")).await;
    let is_gone = async || finished().await.iter().all(|it| it["type"] != "upload.finished");
    eventually("the purge takes its deliveries", is_gone).await;
    a_purge_ends_the_jobs_that_it_erases(&admin, &receiver, &webhook).await;
    a_restored_copy_sends_what_was_pending(site, backend, &receiver, &webhook).await;
}

fn sorted(values: impl IntoIterator<Item = Value>) -> Vec<String> {
    let mut texts = Vec::from_iter(values.into_iter().map(|value| value.to_string()));
    texts.sort();
    texts
}

fn room_changed(room: &str, revision: i64, theme: Option<&str>, change: &str) -> Value {
    json!(["room.changed", {"room": room, "revision": revision, "theme": theme, "change": change}])
}

async fn change_a_room(admin: &Client, theme: &str) -> Vec<Value> {
    let dress = |color| json!({"theme": theme, "overrides": {"colors": {"accent": color}}});
    admin.edit_room("r", 0, dress("red")).header("Idempotency-Key", "k").await.ok();
    admin.edit_room("r", 0, dress("red")).header("Idempotency-Key", "k").await.ok();
    admin.edit_room("r", 1, dress("red")).await.ok();
    admin.edit_room("r", 0, dress("teal")).await.problem(409, "edit_conflict");
    admin.post("rooms/r/reset?base=1").await.ok();
    for _ in 0..2 {
        admin.delete("rooms/r").header("Idempotency-Key", "d").await.expect(204);
    }
    vec![
        room_changed("r", 1, Some(theme), "edited"),
        room_changed("r", 2, Some(theme), "reset"),
        room_changed("r", 3, None, "deleted"),
    ]
}

async fn end_jobs_in_every_way(admin: &Client, id: &str) -> Vec<Value> {
    let succeeded = admin.succeeds(admin.upload(id, "base=1", &files([("a.png", png("a"))]))).await;
    let bad = admin.upload(id, "base=2", &files([("bad.png", vec![1])]));
    let failed = admin.fails(bad, "invalid_batch").await;
    // At a file a second, it outlasts any wait here.
    let slow = admin.upload(id, "base=2&exclusive=true", &stickers(200)).await.expect(202);
    admin.job_in(&slow, "running").await;
    admin.delete(format!("templates/{id}/hold?force=true")).await.expect(204);
    admin.post(format!("{}/retry", job_path(&slow))).await.expect(202);
    for _ in 0..2 {
        admin.delete(job_path(&slow)).await.ok();
    }
    let ends = [
        (&succeeded, "succeeded", Some(2), None),
        (&failed, "failed", None, Some("invalid_batch")),
        (&slow, "failed", None, Some("hold_lost")),
        (&slow, "cancelled", None, None),
    ];
    Vec::from(ends.map(|(job, state, revision, error)| {
        json!(["upload.finished", {
            "template": id, "job": job["id"], "state": state, "revision": revision, "error": error
        }])
    }))
}

async fn a_purge_ends_the_jobs_that_it_erases(admin: &Client, receiver: &Receiver, webhook: &str) {
    let (id, before) = (admin.create("any", json!({})).await, receiver.messages().len());
    let running = admin.upload(&id, "base=1", &stickers(200)).await.expect(202);
    let queued = admin.upload(&id, "base=1", &stickers(1)).await.expect(202);
    admin.trash(&id).await;
    admin.purge(&id).await.expect(204);

    admin.when(webhook, |webhook| webhook["backlog"] == 0).await;
    let ended = receiver.messages().split_off(before).into_iter();
    let jobs = [running, queued].map(|job| job["id"].clone());
    assert_eq!(sorted(ended.map(|it| it.body["data"]["job"].clone())), sorted(jobs));
}

async fn a_restored_copy_sends_what_was_pending(
    mut site: Site,
    backend: Backend,
    receiver: &Receiver,
    webhook: &str,
) {
    // The original keeps the message and its turn for as long as its request hangs.
    receiver.react(|_| Reaction::Hang);
    let before = receiver.messages().len();
    site.a.change_room("pending").await;
    let pending = receiver.at_least(before + 1).await.remove(before);
    let backup = site.nodes[0].folder.join("backup").display().to_string();
    site.nodes[0].stdout_of(&["backup", &backup]).await;
    site.nodes.iter_mut().for_each(|node| node.process.kill());

    let database = match backend {
        Backend::Sqlite => fresh_database().await,
        Backend::Postgres => String::new(),
    };
    let folder = Folder::create();
    let data = folder.join("data").display().to_string();
    let settings = [ALLOW_LOOPBACK, ("database_url", &database), ("data_dir", &data)];
    let copy = Setup::new(&settings);
    assert!(copy.stdout_of(&["restore", &backup]).await.contains("`send_webhooks = false`"));
    receiver.react(|_| Reaction::Status(204));
    let staging = Node::start(&[&settings[..], &[("send_webhooks", "false")]].concat()).await;
    let admin = site.a.at(staging.url());
    // This takes a second, in which a node that sends would have.
    receiver.subscribe(&admin, &["claim.made"]).await;
    assert_eq!(admin.get(webhook).await.ok()["backlog"], 1);
    drop(staging);

    let copy = copy.start().await;
    let admin = site.a.at(copy.url());
    let sent = admin.newest_when(webhook, |it| it["state"] == "delivered").await;
    assert_eq!(
        (&sent["id"], &sent["payload"]),
        (&json!(pending.header("webhook-id")), &pending.body)
    );
}

#[tokio::test]
async fn the_time_until_a_restore_is_no_outage_of_the_receiver() {
    let (node, receiver) = (Node::start(&[ALLOW_LOOPBACK]).await, Receiver::healthy().await);
    let admin = node.client("ops-a", "admin").await;
    receiver.react(|_| Reaction::Status(503));
    let webhook = receiver.subscribe(&admin, &["room.changed"]).await;
    admin.change_room("pending").await;
    admin.when(&webhook, |it| it["failing_since"].is_string()).await;
    let backup = node.folder.join("backup").display().to_string();
    node.stdout_of(&["backup", &backup]).await;

    let copy = Setup::new(&[("send_webhooks", "false")]);
    copy.stdout_of(&["restore", &backup]).await;
    let copy = copy.start().await;

    let restored = admin.at(copy.url()).get(&webhook).await.ok();
    assert_eq!(json!([restored["failing_since"], restored["backlog"]]), json!([null, 1]));
}
