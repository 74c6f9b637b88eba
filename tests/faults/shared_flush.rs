//! Commits that share a transaction do not share a failure.

use futures_util::future::join_all;
use sea_orm::{ConnectionTrait, Database, TransactionTrait};
use serde_json::json;

use crate::support::node::Node;
use crate::support::postgres::fresh_database;
use crate::support::{eventually, metrics};

#[tokio::test]
async fn a_commit_that_the_database_refuses_fails_alone() {
    let url = fresh_database().await;
    let node = Node::start(&[("database_url", &url)]).await;
    let client = node.client("ops-a", "editor").await;
    let ids = join_all((0..20).map(|_| client.create("any", json!({})))).await;
    let database = Database::connect(url).await.unwrap();
    let rule = "ALTER TABLE revisions ADD CHECK (changes NOT LIKE '%refused%')";
    database.execute_unprepared(rule).await.unwrap();

    // The first flush waits for the table, and the other commits gather behind it.
    let blocker = database.begin().await.unwrap();
    blocker.execute_unprepared("LOCK TABLE revisions IN SHARE MODE").await.unwrap();
    let edit = async |(n, id): (usize, &String)| {
        client.edit(id, 1, json!({"n": if n % 5 == 0 { "refused" } else { "fine" }})).await.status
    };
    let release = async {
        let waiting =
            async || metrics::sum(&client.get("/metrics").await.text(), "edit_queue_depth", &[]);
        eventually("every edit waits", async || waiting().await == 20.0).await;
        blocker.rollback().await.unwrap();
    };
    let (statuses, ()) = tokio::join!(join_all(ids.iter().enumerate().map(edit)), release);

    assert_eq!(statuses, [500, 200, 200, 200, 200].repeat(4));
}
