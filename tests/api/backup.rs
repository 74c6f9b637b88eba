//! Backing up, restoring, and running out of disk.

use std::process::Command;

use futures_util::future::{Either, select};
use serde_json::json;

use crate::support::batch::{files, png};
use crate::support::client::Client;
use crate::support::node::{Node, Setup};
use crate::support::postgres::fresh_database;
use crate::support::process::{Process, copy_folder};
use crate::support::site::{Backend, Site};

on_both!(a_backup_taken_during_edits_restores_into_the_other_kind_of_database);

async fn a_backup_taken_during_edits_restores_into_the_other_kind_of_database(backend: Backend) {
    let site = Site::start(backend).await;
    site.a.put("schemas/own").json(json!({"required": ["n"]})).await.expect(201);
    let long = json!({"n": 1, "text": "x".repeat(20_000)});
    let (counter, themed) =
        (site.a.create("own", long).await, site.a.create("chat-room", json!({})).await);
    site.a.succeeds(site.a.upload(&themed, "base=1", &files([("background.png", png([1]))]))).await;
    site.a.succeeds(site.a.upload(&themed, "base=2", &files([("background.png", png([2]))]))).await;
    site.a
        .post(format!("templates/{themed}/releases"))
        .json(json!({"revision": 3}))
        .await
        .expect(201);
    let count = async |revisions| {
        for base in revisions {
            site.b
                .edit(&counter, base, json!({"n": base + 1}))
                .header("Idempotency-Key", base.to_string())
                .await
                .ok();
        }
    };
    count(1..150).await;

    let backup = site.nodes[0].folder.join("backup");
    let command = ["backup", backup.to_str().unwrap()];
    let first =
        select(Box::pin(site.nodes[0].stdout_of(&command)), Box::pin(count(150..1_000_000))).await;
    assert!(matches!(first, Either::Left(_)));
    assert!(site.nodes[0].failure_of(&command).await.contains("exists"));

    let target = match backend {
        Backend::Sqlite => Setup::new(&[("database_url", &fresh_database().await)]),
        Backend::Postgres => Setup::new(&[]),
    };
    target.stdout_of(&["restore", command[1]]).await;
    target.stdout_of(&["verify"]).await;
    assert!(
        target.failure_of(&["restore", command[1]]).await.contains("Restore into an empty one")
    );

    let node = target.start().await;
    let restored = site.b.at(node.url());
    let (revision, config) = restored.read(&counter).await;
    assert!(revision >= 150 && config["n"] == revision, "{revision} {config}");
    assert_eq!(
        restored.edit(&counter, 5, json!({"n": 6})).header("Idempotency-Key", "5").await.ok()["revision"],
        6
    );
    restored.edit(&counter, revision, json!({"n": null})).await.problem(422, "invalid_config");
    assert_eq!(
        restored.get(format!("templates/{themed}/assets/background.png?revision=2")).await.body,
        png([1])
    );
    assert_eq!(node.anonymous().get(format!("/themes/{themed}")).await.ok()["revision"], 3);
    restored
        .succeeds(restored.upload(
            &themed,
            "base=3",
            &files([("icons/send.png", png([1])), ("icons/like.png", png([3]))]),
        ))
        .await;
    node.stdout_of(&["verify"]).await;
}

#[tokio::test]
async fn a_data_directory_in_use_is_not_taken_for_a_backup() {
    let (node, target) = (Node::start(&[]).await, Setup::new(&[]));
    assert!(
        target
            .failure_of(&["restore", node.folder.join("data").to_str().unwrap()])
            .await
            .contains("themekeep backup")
    );
    assert!(target.failure_of(&["restore", "nowhere"]).await.contains("nowhere"));
    assert!(target.failure_of(&["backup", "of-nothing"]).await.contains("there is no database"));
}

#[tokio::test]
async fn verify_names_a_history_that_was_tampered_with() {
    let site = Site::start(Backend::Sqlite).await;
    let id = site.a.create("any", json!({"n": 1})).await;
    for base in 1..4 {
        site.a.edit(&id, base, json!({"n": base + 1})).await.ok();
    }
    let database = format!("sqlite://{}", site.nodes[0].folder.join("data/themekeep.db").display());
    let database = sea_orm::Database::connect(database).await.unwrap();
    for (damage, named) in [
        ("UPDATE templates SET config = '{}'", "the current config differs"),
        ("UPDATE revisions SET changes = '[]' WHERE revision = 3", "revision 4 does not follow"),
        ("DELETE FROM revisions WHERE revision = 2", "revision 2 is missing"),
    ] {
        sea_orm::ConnectionTrait::execute_unprepared(&database, damage).await.unwrap();
        let printed = site.nodes[0].failure_of(&["verify"]).await;
        assert!(printed.contains(&format!("template {id}: {named}")), "{printed}");
    }
}

/// The disk is a small tmpfs, in a mount namespace that needs no privileges.
#[tokio::test]
async fn a_full_disk_gives_a_clear_error_and_loses_nothing_that_was_answered() {
    let setup = Setup::new(&[]);
    let script = r#"mkdir data && mount -t tmpfs -o size=8m tmpfs data && head -c 5m /dev/zero > data/ballast &&
        "$0" token create ops --role admin > token && exec "$0" serve"#;
    let (binary, mut command) = (setup.command(&[]), Command::new("unshare"));
    command.args(["--map-root-user", "--mount", "sh", "-c", script]).arg(binary.get_program());
    command
        .current_dir(setup.folder.path())
        .env("THEMEKEEP_LISTEN", setup.port.address().to_string());
    let mut server = Process::spawn(&mut command, &setup.folder.join("log"));
    server
        .wait_until("it serves", async || {
            Client::new(setup.url(), None).get("/healthz").try_send().await.is_ok()
        })
        .await;
    let client = Client::new(
        setup.url(),
        Some(std::fs::read_to_string(setup.folder.join("token")).unwrap().trim().to_owned()),
    );
    let disk = format!("/proc/{}/cwd/data", server.id());

    let (id, mut revision) = (client.create("any", json!({})).await, 1);
    let edit =
        |base: i64| client.edit(&id, base, json!({"text": format!("{base:03}").repeat(20_000)}));
    let refusal = loop {
        match edit(revision).await {
            reply if reply.status == 200 => revision += 1,
            reply => break reply.problem(503, "unavailable"),
        }
    };
    assert!(
        revision > 2 && refusal["detail"].as_str().unwrap().contains("disk is full"),
        "{refusal}"
    );
    let upload = client
        .upload(&id, "base=1", &files([("large.bin", vec![7; 500_000])]))
        .await
        .problem(503, "unavailable");
    assert!(upload["detail"].as_str().unwrap().contains("full"), "{upload}");
    assert_eq!(client.read(&id).await.0, revision);

    std::fs::remove_file(format!("{disk}/ballast")).unwrap();
    assert_eq!(edit(revision).await.ok()["revision"], revision + 1);
    server.freeze();
    let after_crash = Setup::new(&[]);
    copy_folder(disk, after_crash.folder.path()).await;
    after_crash.stdout_of(&["verify"]).await;
    let node = after_crash.start().await;
    assert_eq!(client.at(node.url()).read(&id).await.0, revision + 1);
}

#[tokio::test]
async fn a_damaged_backup_is_found_out_and_still_restores() {
    let site = Site::start(Backend::Postgres).await;
    let (node, id) = (&site.nodes[0], site.a.create("any", json!({})).await);
    site.a.succeeds(site.a.upload(&id, "base=1", &files([("a.png", png(""))]))).await;
    node.stdout_of(&["backup", "backup"]).await;
    std::fs::remove_dir_all(node.folder.join("backup/assets/blobs")).unwrap();

    assert!(node.failure_of(&["verify", "--backup", "backup"]).await.contains("a.png"));

    let target = Setup::new(&[]);
    assert!(
        target
            .failure_of(&["restore", node.folder.join("backup").to_str().unwrap()])
            .await
            .contains("a.png")
    );
    let target = target.start().await;
    assert_eq!(site.a.at(target.url()).read(&id).await.0, 2);
}

#[tokio::test]
async fn backup_and_verify_never_migrate() {
    let setup = Setup::new(&[("database_url", &fresh_database().await)]);
    for command in [&["backup", "backup"][..], &["verify"]] {
        assert!(setup.failure_of(command).await.contains("empty or from an older version"));
    }
}
