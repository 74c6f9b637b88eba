//! Revisions, differences, undo and restore.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use sea_orm::{ConnectionTrait, Database, Statement};
use serde_json::{Value, json};

use crate::support::batch::{files, png};
use crate::support::eventually;
use crate::support::node::Node;
use crate::support::postgres::fresh_database;
use crate::support::site::{Backend, Site};

on_both!(
    every_revision_reads_back_as_it_was_served,
    undo_takes_back_one_revision_and_restore_merges_like_a_put,
    a_page_of_large_revisions_ends_early_and_loses_none,
    no_edit_leaves_files_that_could_not_be_uploaded_together,
);

fn random_object(random: &mut StdRng, depth: u32) -> Value {
    let member = |random: &mut StdRng| {
        let key = ["a", "b", "c", "d", "e/~", ""][random.random_range(0..6)];
        let value = match random.random_range(0..6) {
            0 => Value::Null,
            1 => json!([random.random::<f64>(), null]),
            2 | 3 if depth > 0 => random_object(random, depth - 1),
            _ => json!(random.random::<u64>()),
        };
        (key, value)
    };
    (0..random.random_range(1..4)).map(|_| member(random)).collect()
}

async fn every_revision_reads_back_as_it_was_served(backend: Backend) {
    let (site, mut random) = (Site::start(backend).await, StdRng::seed_from_u64(7));
    let id = site.a.create("any", json!({})).await;
    let mut served = vec!["{}".to_owned()];
    // Past two snapshots, with stale bases, refusals and both nodes.
    while served.len() < 300 {
        let client = [&site.a, &site.b][random.random_range(0..2)];
        let base = served.len().saturating_sub(random.random_range(0..3)).max(1);
        let path = format!("templates/{id}/config?base={base}");
        let reply = match random.random_range(0..10) {
            0 => client.put(path).json(random_object(&mut random, 2)).await,
            1 if base > 1 => client.post(format!("templates/{id}/revisions/{base}/undo")).await,
            _ => client.patch(path).json(random_object(&mut random, 2)).await,
        };
        if reply.status != 409 && reply.ok()["revision"] != served.len() {
            served.push(reply.json()["config"].to_string());
        }
    }

    for (revision, config) in (1..).zip(&served) {
        assert_eq!(
            &site.b.get(format!("templates/{id}/config?revision={revision}")).await.text(),
            config
        );
    }
    let listed = site.a.in_pages_of(70, format!("templates/{id}/revisions")).await;
    assert!(listed.iter().map(|entry| entry["revision"].as_i64().unwrap()).eq((1..=300).rev()));
    for missing in [0, 301, i64::MIN] {
        site.a
            .get(format!("templates/{id}/config?revision={missing}"))
            .await
            .problem(404, "not_found");
    }
    site.nodes[0].stdout_of(&["verify"]).await;
}

async fn undo_takes_back_one_revision_and_restore_merges_like_a_put(backend: Backend) {
    let site = Site::start(backend).await;
    let id = site.a.create("any", json!({"x": 1, "y": 1})).await;
    site.a.edit(&id, 1, json!({"x": 2})).await.ok();
    site.b.edit(&id, 2, json!({"y": 2})).await.ok();
    let revision = |action: &str| site.b.post(format!("templates/{id}/revisions/{action}"));

    assert_eq!(revision("2/undo").await.ok()["config"], json!({"x": 1, "y": 2}));
    revision("2/undo").await.problem(409, "edit_conflict");
    revision("1/undo").await.problem(409, "wrong_state");
    revision("9/undo").await.problem(404, "not_found");

    site.a.edit(&id, 4, json!({"unseen": true})).await.ok();
    assert_eq!(
        revision("1/restore?base=4").await.ok()["config"],
        json!({"x": 1, "y": 1, "unseen": true})
    );

    let newest = &site.a.every(format!("templates/{id}/revisions")).await[0];
    let changes = json!([{"path": "/y", "before": 2, "after": 1}]);
    assert_eq!(
        ["author", "kind", "source_revision", "changes"].map(|key| &newest[key]),
        [&json!("ops-b"), &json!("restore"), &json!(1), &changes]
    );
    let diff = site.a.get(format!("templates/{id}/diff?from=6&to=2")).await.ok();
    assert_eq!(
        diff["changes"],
        json!([{"path": "/x", "before": 1, "after": 2}, {"path": "/unseen", "before": true}])
    );
}

async fn a_page_of_large_revisions_ends_early_and_loses_none(backend: Backend) {
    let site = Site::start(backend).await;
    let id = site.a.create("any", json!({})).await;
    for base in 1..=6 {
        site.a.edit(&id, base, json!({"text": base.to_string().repeat(900_000)})).await.ok();
    }
    let path = format!("templates/{id}/revisions");
    assert_eq!(site.b.get(&path).await.ok()["items"].as_array().unwrap().len(), 3);
    assert_eq!(site.b.every(&path).await.len(), 7);
}

async fn no_edit_leaves_files_that_could_not_be_uploaded_together(backend: Backend) {
    let (site, lottie) = (
        Site::start(backend).await,
        json!({"fr": 1, "layers": [], "assets": [{"p": "frame.png"}]}),
    );
    let (a, id) = (&site.a, site.a.create("any", json!({})).await);
    let delete =
        |path: &str| a.delete(format!("templates/{id}/assets/{path}")).header("If-Match", "*");
    let undo = |revision: i64| a.post(format!("templates/{id}/revisions/{revision}/undo"));
    let batch = files([
        ("gift.json", lottie.to_string().into()),
        ("frame.png", png("")),
        ("notes", vec![1]),
    ]);
    a.succeeds(a.upload(&id, "base=1", &batch)).await;

    assert_eq!(
        delete("frame.png").await.problem(409, "asset_in_use")["files"][0]["path"],
        "gift.json"
    );
    a.fails(a.upload(&id, "base=2&remove=frame.png", &files([("other", vec![2])])), "asset_in_use")
        .await;
    for path in ["gift.json", "frame.png", "notes"] {
        delete(path).await.ok();
    }
    let job =
        a.succeeds(a.upload(&id, "base=5&remove=typo.png", &files([("Notes/1", vec![1])]))).await;
    assert_eq!(job["skipped"][0]["path"], "typo.png");

    assert_eq!(
        undo(3).await.problem(409, "wrong_state")["files"][0]["message"],
        "the animation needs frame.png"
    );
    assert_eq!(undo(5).await.problem(409, "wrong_state")["files"][0]["path"], "notes");
    undo(4).await.ok();
    undo(3).await.ok();
    assert!(a.assets(&id).await.keys().eq(["Notes/1", "frame.png", "gift.json"]));
}

/// Counts the rows that PostgreSQL reads, which unlike a time is the same on any machine.
/// The table has no statistics, as after a restore.
#[tokio::test]
async fn half_a_million_revisions_cost_no_more_rows_than_a_hundred() {
    let url = fresh_database().await;
    let mut node = Node::start(&[("database_url", &format!("{url}?application_name=node"))]).await;
    let client = node.client("ops-a", "editor").await;
    let id = client.create("any", json!({"n": 1})).await;
    let database = Database::connect(url).await.unwrap();
    let grow = "ALTER TABLE revisions SET (autovacuum_enabled = false);
        INSERT INTO revisions (template, revision, assets_revision, author, at, kind, changes, name, snapshot)
            SELECT id, n, 1, 'ops-a', 0, 'edit', format('[{\"path\":\"/n\",\"before\":%s,\"after\":%s}]', n - 1, n),
                CASE WHEN n % 128 = 1 THEN name END, CASE WHEN n % 128 = 1 THEN format('{\"n\":%s}', n) END
            FROM templates, generate_series(2, 500000) AS n;
        UPDATE templates SET revision = 500000, stamp = 0, config = '{\"n\":500000}'";
    database.execute_unprepared(grow).await.unwrap();

    assert_eq!(
        client.get(format!("templates/{id}/revisions")).await.ok()["items"][99]["revision"],
        499_901
    );
    assert_eq!(
        client.get(format!("templates/{id}/config?revision=250000")).await.ok(),
        json!({"n": 250_000})
    );
    assert_eq!(
        client.edit(&id, 1, json!({"m": 1})).await.ok()["config"],
        json!({"n": 500_000, "m": 1})
    );
    client.edit(&id, 1, json!({"n": 2})).await.problem(409, "edit_conflict");

    // A connection has reported its counts by the time that it has gone.
    node.process.kill();
    let count = async |sql: &str| -> i64 {
        let row = database
            .query_one_raw(Statement::from_string(database.get_database_backend(), sql))
            .await;
        row.unwrap().unwrap().try_get_by_index(0).unwrap()
    };
    let connections = "SELECT count(*) FROM pg_stat_activity WHERE application_name = 'node'";
    eventually("the node's connections close", async || count(connections).await == 0).await;
    let rows = count(
        "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_user_tables WHERE relname = 'revisions'",
    )
    .await;
    assert!((100..2000).contains(&rows), "{rows} rows were read");
}
