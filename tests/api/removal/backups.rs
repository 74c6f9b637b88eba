//! A backup has the takedowns and purges that came before its end.

use sea_orm::Database;
use serde_json::json;

use super::acts::{Tables, blob};
use crate::public::published::Published;
use crate::support::batch::{files, png};
use crate::support::eventually;
use crate::support::node::Setup;
use crate::support::postgres::fresh_database;
use crate::support::site::Backend;
use crate::uploads::rig::{Rig, assert_mentions};

on_both!(removals_before_and_during_a_backup_are_in_it);

async fn removals_before_and_during_a_backup_are_in_it(backend: Backend) {
    let rig = Rig::with_s3(backend, &[]).await;
    let [before, during, kept] = ["before", "during", "kept"].map(png);
    let batch = files([("a.png", before.clone()), ("b.png", during.clone()), ("c.png", kept)]);
    let id = rig.a.template_with(&batch).await;
    let purged_before = rig.a.template_with(&files([("d.png", png("d"))])).await;
    let purged_during = rig.chat_room().await;
    rig.a.succeeds(rig.a.upload(&purged_during, "base=1", &files([("e.png", png("e"))]))).await;
    let listed = json!({"listing": {"name": {"en": "Listed"}, "cover": "asset:e.png"}});
    Published::after_edit(&rig, &purged_during, listed).await;
    assert!(rig.anonymous().get("/themes").await.text().contains(&purged_during));
    let remove = async |bytes, template| {
        rig.a.take_down(bytes).await.ok();
        rig.a.trash(template).await;
        rig.a.purge(template).await.expect(204);
    };
    remove(&before, &purged_before).await;
    let backup = rig.nodes[0].folder.join("backup");
    let backup = backup.to_str().unwrap();

    // The backup has read the rows, and gets no file until the rest are erased.
    rig.hold_blob_reads();
    let command = ["backup", backup];
    let (printed, ()) = tokio::join!(rig.nodes[0].stdout_of(&command), async {
        rig.gate().until_stopped(1).await;
        remove(&during, &purged_during).await;
        eventually("one file is left", async || rig.objects("blobs").await.len() == 1).await;
        rig.gate().open();
    });

    assert_mentions(printed, &["1 templates and 1 stored files"]);
    let copy = Database::connect(format!("sqlite://{backup}/themekeep.db?immutable=true")).await;
    assert_eq!(Tables(copy.unwrap()).count("listings").await, 0);
    let target = match backend {
        Backend::Sqlite => Setup::new(&[("database_url", &fresh_database().await)]),
        Backend::Postgres => Setup::new(&[]),
    };
    target.stdout_of(&["restore", backup]).await;
    let node = target.start().await;
    let restored = rig.a.at(node.url());
    for (path, bytes) in &batch[..2] {
        restored.get(format!("templates/{id}/assets/{path}")).await.problem(410, "taken_down");
        assert_eq!(restored.get(blob(bytes)).await.ok()["takedown"]["by"], "ops-a");
    }
    restored.download(&id, "c.png").await;
    restored.fails(restored.upload(&id, "base=2", &batch), "invalid_batch").await;
    restored.get(format!("templates/{purged_during}")).await.problem(404, "not_found");
    for action in ["blob.taken_down", "template.purged"] {
        assert_eq!(restored.audited(action).await.len(), 2);
    }
}
