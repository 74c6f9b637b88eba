//! Claims in backups, in the trash, under `verify`, and in a large table.

use sea_orm::Database;
use serde_json::json;

use crate::removal::acts::Tables;
use crate::support::eventually;
use crate::support::node::{Node, Setup};
use crate::support::postgres::fresh_database;
use crate::support::site::Backend;

on_both!(claims_outlast_a_restore_and_the_trash_but_not_a_purge);

async fn claims_outlast_a_restore_and_the_trash_but_not_a_purge(backend: Backend) {
    let (rig, tables) = Tables::with_site(backend, &[]).await;
    let (admin, node) = (&rig.a, &rig.nodes[0]);
    let (id, kept) = (admin.limited_theme(5).await, admin.limited_theme(5).await);
    let edition = format!("templates/{id}/edition");
    let keyed = |user| admin.claim(&id, user).header("Idempotency-Key", user);
    let ann = keyed("ann").await.expect(201);
    for user in ["bo", "cy"] {
        keyed(user).await.expect(201);
    }
    admin.claim(&kept, "ann").await.expect(201);

    let backup = node.folder.join("backup").to_str().unwrap().to_owned();
    node.stdout_of(&["backup", &backup]).await;
    let target = match backend {
        Backend::Sqlite => Setup::new(&[("database_url", &fresh_database().await)]),
        Backend::Postgres => Setup::new(&[]),
    };
    target.stdout_of(&["restore", &backup]).await;
    let target = target.start().await;
    let restored = admin.at(target.url());
    assert_eq!(restored.claim(&id, "ann").await.ok(), ann);
    assert_eq!(restored.claim(&id, "di").await.expect(201)["number"], 4);

    tables.run("UPDATE releases SET ends_at = publish_at + 1").await;
    assert_eq!(admin.claim(&id, "di").await.problem(409, "edition_closed")["reason"], "ended");
    admin.trash(&id).await;
    admin.get(&edition).await.problem(404, "not_found");
    admin.change_edition(&id, json!({"stock": 9})).await.problem(404, "not_found");
    admin.claim(&id, "di").await.problem(409, "edition_closed");
    assert_eq!(admin.claim(&id, "ann").await.ok(), ann);
    let back = admin.post(format!("templates/{id}/restore")).await.ok();
    assert_eq!(back["edition"]["claimed"], 3);

    for (damage, fault) in [
        ("DELETE FROM claims WHERE number = 2", "lack 1 numbers"),
        (
            "UPDATE editions SET claimed = 4 WHERE claimed = 3",
            "4 claimed, but its claims run from 1 to 3",
        ),
    ] {
        tables.run(damage).await;
        let output = node.run(&["verify"]).await;
        let printed = String::from_utf8_lossy(&output.stdout);
        assert!(
            !output.status.success() && printed.contains(&id) && printed.contains(fault),
            "{printed}"
        );
    }

    admin.trash(&id).await;
    admin.purge(&id).await.expect(204);
    eventually("its claims are erased", async || tables.count("claims").await == 1).await;
    assert_eq!((tables.count("editions").await, tables.count("idempotency_keys").await), (1, 0));
    keyed("ann").await.problem(404, "not_found");
    assert_eq!(admin.every("claims?user=ann").await[0]["template"], kept);
    node.stdout_of(&["verify"]).await;
}

#[tokio::test]
async fn a_key_follows_the_template_and_not_its_slug() {
    let (rig, _) = Tables::with_site(Backend::Sqlite, &[]).await;
    let admin = &rig.a;
    for _ in 0..2 {
        let jade = json!({"name": "Jade", "slug": "jade", "starter": "festive"});
        let made = admin.post("templates").json(jade).await.expect(201);
        let id = made["id"].as_str().unwrap();
        admin.release_head(id).await;
        let is_known = async || admin.get("templates/jade").await.json()["id"] == id;
        eventually("the slug names the new template", is_known).await;
        for name in ["jade", id] {
            let put = admin.put_edition(name, json!({"stock": 1}));
            put.header("Idempotency-Key", "edition").await.expect(201);
            let claim = admin.claim(name, "ann").header("Idempotency-Key", "claim");
            assert_eq!(claim.await.expect(201)["template"], id);
        }
        admin.trash(id).await;
        admin.purge(id).await.expect(204);
    }
}

/// A trial leaves statistics, and prepared plans, for a tiny table that lacks the real edition.
#[tokio::test]
async fn a_claim_reads_few_rows_however_quickly_its_edition_has_grown() {
    let url = fresh_database().await;
    let named = format!("{url}?application_name=node");
    let mut node = Node::start(&[("database_url", &named), ("database_connections", "2")]).await;
    let (admin, tables) =
        (node.client("ops", "admin").await, Tables(Database::connect(url).await.unwrap()));
    let (trial, id) = (admin.limited_theme(100).await, admin.limited_theme(100_000).await);
    tables.run("ALTER TABLE claims SET (autovacuum_enabled = false)").await;
    for n in 0..30 {
        admin.claim(&trial, &n.to_string()).await.expect(201);
        if n == 5 {
            tables.run("ANALYZE claims").await;
        }
    }
    tables
        .run(&format!(
            "INSERT INTO claims SELECT '{id}', n, 'user-' || n, 0 FROM generate_series(1, 20000) n;
             UPDATE editions SET claimed = 20000 WHERE template = '{id}'"
        ))
        .await;

    for n in 1..=15 {
        admin.claim(&id, &format!("new-{n}")).await.expect(201);
        assert_eq!(admin.claim(&id, &format!("user-{n}")).await.ok()["number"], n);
    }

    // A connection has reported its counts by the time that it has gone.
    node.process.kill();
    let connections =
        "pg_stat_activity WHERE application_name = 'node' AND datname = current_database()";
    eventually("the node's connections close", async || tables.count(connections).await == 0).await;
    let read = "pg_stat_user_tables WHERE relname = 'claims' AND seq_tup_read + idx_tup_fetch BETWEEN 15 AND 2000";
    assert_eq!(tables.count(read).await, 1);
}
