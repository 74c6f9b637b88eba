//! Commits that share a transaction do not share a failure.

use futures_util::future::join_all;
use sea_orm::{ConnectionTrait, Database, DatabaseConnection, TransactionTrait};
use serde_json::json;

use crate::support::client::{Client, Reply, Request};
use crate::support::node::Node;
use crate::support::postgres::fresh_database;
use crate::support::{eventually, metrics};

#[tokio::test]
async fn a_commit_that_repeats_a_key_or_that_the_database_refuses_fails_alone() {
    let url = fresh_database().await;
    let node = Node::start(&[("database_url", &url)]).await;
    let client = node.client("ops-a", "editor").await;
    let ids = join_all((0..20).map(|_| client.create("any", json!({})))).await;
    let database = Database::connect(url).await.unwrap();
    let rule = "ALTER TABLE revisions ADD CHECK (changes NOT LIKE '%refused%')";
    database.execute_unprepared(rule).await.unwrap();

    let keyed = |n: usize, key: String| {
        let edit = client.patch(format!("templates/{}/config", ids[n])).header("If-Match", "*");
        edit.header("Idempotency-Key", &key).json(json!({"key": key}))
    };
    together(&client, &database, (0..20).map(|n| keyed(n, format!("first {n}")))).await;
    let key = |n: usize| format!("{} {n}", if n.is_multiple_of(5) { "first" } else { "second" });
    let answers = together(&client, &database, (0..20).map(|n| keyed(n, key(n)))).await;
    let revisions = Vec::from_iter(answers.iter().map(|answer| answer.ok()["revision"].clone()));
    assert_eq!(revisions, [2, 3, 3, 3, 3].repeat(4));
    assert_eq!(metric(&client, "edit_guard_misses_total").await, 4.0);

    let value = |n: usize| if n.is_multiple_of(5) { "refused" } else { "fine" };
    let edits = (0..20).map(|n| client.edit(&ids[n], 1, json!({"n": value(n)})));
    let statuses = together(&client, &database, edits).await.into_iter().map(|it| it.status);
    assert_eq!(Vec::from_iter(statuses), [500, 200, 200, 200, 200].repeat(4));
}

/// The first flush waits for the tables, and the other commits gather behind it.
async fn together(
    client: &Client,
    database: &DatabaseConnection,
    edits: impl Iterator<Item = Request>,
) -> Vec<Reply> {
    let blocker = database.begin().await.unwrap();
    let lock = "LOCK TABLE idempotency_keys, revisions IN SHARE MODE";
    blocker.execute_unprepared(lock).await.unwrap();
    let release = async {
        eventually("every edit waits", async || metric(client, "edit_queue_depth").await == 20.0)
            .await;
        blocker.rollback().await.unwrap();
    };
    tokio::join!(join_all(edits.map(IntoFuture::into_future)), release).0
}

async fn metric(client: &Client, name: &str) -> f64 {
    metrics::sum(&client.get("/metrics").await.text(), name, &[])
}
