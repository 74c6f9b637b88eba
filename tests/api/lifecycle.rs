//! Starting, stopping, and settings.

use std::fmt::Write;

use futures_util::future::join_all;
use sea_orm::{ConnectionTrait, Database};
use serde_json::json;
use themekeep::settings::Settings;

use crate::support::eventually;
use crate::support::node::{Node, Setup};
use crate::support::postgres::fresh_database;
use crate::support::process::Folder;
use crate::support::site::{Backend, Site};

on_both!(many_processes_may_migrate_at_once, an_answered_edit_survives_a_kill);

async fn many_processes_may_migrate_at_once(backend: Backend) {
    let setup = match backend {
        Backend::Sqlite => Setup::new(&[]),
        Backend::Postgres => Setup::new(&[("database_url", &fresh_database().await)]),
    };
    join_all((0..6).map(|_| setup.token("early", "viewer"))).await;
    assert_eq!(setup.start().await.client("late", "admin").await.every("tokens").await.len(), 7);
}

async fn an_answered_edit_survives_a_kill(backend: Backend) {
    let mut site = Site::start(backend).await;
    let id = site.a.create("any", json!({})).await;
    let edit = |n: i32| {
        site.a
            .edit(&id, 1, json!({n.to_string(): n}))
            .header("Idempotency-Key", n.to_string())
            .into_future()
    };
    let answers = join_all((0..30).map(edit)).await;

    site.nodes[0].restart().await;

    assert_eq!(site.a.read(&id).await, (31, (0..30).map(|n| (n.to_string(), n)).collect()));
    assert_eq!(edit(7).await.ok(), answers[7].ok());
}

#[tokio::test]
async fn sigterm_answers_what_is_queued_and_leaves_no_lock() {
    let mut site = Site::start_with(
        Backend::Postgres,
        &[("lock_wait", "5m"), ("edit_lease", "5m"), ("redis_timeout", "60s")],
    )
    .await;
    let id = site.a.create("any", json!({})).await;
    let (redis, key) = (site.redis.as_ref().unwrap(), format!("themekeep:lock:template:{{{id}}}"));
    redis.run(&["SET", &key, "another node"]).await;
    let _open_stream = site.a.get(format!("templates/{id}/events")).events().await;
    let queued = tokio::spawn(join_all(
        (0..20).map(|n| site.a.edit(&id, 1, json!({n.to_string(): n})).into_future()),
    ));
    eventually("they queue", async || {
        site.a.get("/metrics").await.text().contains("themekeep_edit_queue_depth 20")
    })
    .await;

    let node = &mut site.nodes[0].process;
    node.signal(libc::SIGTERM);
    eventually("it is stopping", async || node.log().contains("stopping")).await;
    redis.run(&["DEL", &key]).await;

    assert!(queued.await.unwrap().iter().all(|reply| reply.status == 200));
    eventually("it exits", async || node.status().is_some()).await;
    assert!(node.status().unwrap().success());
    assert_eq!((redis.ask::<i32>(&["EXISTS", &key]).await, site.b.read(&id).await.0), (0, 21));
}

#[tokio::test]
async fn flags_win_over_variables_and_those_over_the_file() {
    let setup = Setup::new(&[("data_dir", "by-variable")]);
    std::fs::write(
        setup.folder.join("s.toml"),
        "\u{feff}data_dir = \"by-file\"\r\nmax_name_length = 3\r\n",
    )
    .unwrap();
    setup
        .stdout_of(&[
            "token",
            "create",
            "a",
            "--role",
            "admin",
            "--config",
            "s.toml",
            "--data-dir",
            "by-flag",
        ])
        .await;
    setup.stdout_of(&["token", "create", "a", "--role", "admin", "--config", "s.toml"]).await;
    assert_eq!(
        ["by-flag", "by-variable", "by-file"].map(|folder| setup.folder.join(folder).exists()),
        [true, true, false]
    );

    let node = Node::start(&[("config", setup.folder.join("s.toml").to_str().unwrap())]).await;
    node.client("a", "admin")
        .await
        .post("templates")
        .json(json!({"name": "Four"}))
        .await
        .problem(413, "too_large");
}

#[tokio::test]
async fn a_bad_setting_stops_the_start_and_shows_no_password() {
    let setup = Setup::new(&[]);
    for (file, named) in [
        ("lock_wiat = \"5s\"", "did you mean `lock_wait`?"),
        ("edit_lease = 5", "`edit_lease` is not valid"),
        ("\ndatabase_url = \"postgres://a:hunter2@127.0.0.1", "line 2"),
        ("database_url = \"mysql://a:hunter2@127.0.0.1/b\"", "postgres://"),
        ("redis_url = \"redis://:hunter2@127.0.0.1:1,redis://:hunter2@127.0.0.1:2\"", "redis_url"),
        ("public_url = \"https://example.com/themes\"", "cannot have a path"),
    ] {
        std::fs::write(setup.folder.join("s.toml"), file).unwrap();
        let printed = setup.failure_of(&["serve", "--config", "s.toml"]).await;
        assert!(printed.contains(named) && !printed.contains("hunter2"), "{printed}");
    }
}

#[tokio::test]
async fn a_node_refuses_a_store_that_is_not_its_databases() {
    let (database, assets) = (fresh_database().await, Folder::create());
    let storage = format!("file://{}", assets.path().display());
    Node::start(&[("database_url", &database), ("storage_url", &storage)]).await;

    let without_the_store = Setup::new(&[("database_url", &database)]).failure_of(&["serve"]).await;
    let without_the_database =
        Setup::new(&[("storage_url", &storage)]).failure_of(&["serve"]).await;

    assert!(
        without_the_store.contains("give every node the same `storage_url`"),
        "{without_the_store}"
    );
    assert!(without_the_database.contains("files of another database"), "{without_the_database}");
}

#[tokio::test]
async fn a_newer_database_is_refused() {
    let database = fresh_database().await;
    let setup = Setup::new(&[("database_url", &database)]);
    setup.token("a", "admin").await;
    let connection = Database::connect(&database).await.unwrap();
    connection
        .execute_unprepared("INSERT INTO seaql_migrations VALUES ('m9999_later', 0)")
        .await
        .unwrap();
    assert!(setup.failure_of(&["serve"]).await.contains("a newer version of Themekeep"));
}

#[test]
fn the_sample_file_has_every_setting_with_its_default() {
    let mut expected = "# Every setting, with its default. Pass this file with --config.\n\
        # A variable (THEMEKEEP_LISTEN) wins over the file, and a flag (--listen) over both.\n"
        .to_owned();
    for setting in Settings::ALL {
        let help: String = setting.help.iter().map(|line| format!("#{line}\n")).collect();
        let is_bare =
            setting.default.parse::<u64>().is_ok() || setting.default.parse::<bool>().is_ok();
        let default =
            if is_bare { setting.default.to_owned() } else { format!("{:?}", setting.default) };
        writeln!(expected, "\n{help}{} = {default}", setting.name).unwrap();
    }
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/config/themekeep.toml");
    if std::env::var_os("UPDATE_SAMPLE").is_some() {
        std::fs::write(sample, &expected).unwrap();
    }
    assert!(
        std::fs::read_to_string(sample).unwrap() == expected,
        "run this test with UPDATE_SAMPLE=1"
    );
    let [from_sample, defaults] = [Some(sample.as_ref()), None]
        .map(|file| format!("{:?}", Settings::load(file, []).unwrap()));
    assert_eq!(from_sample, defaults);
}
