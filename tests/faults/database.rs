//! PostgreSQL goes away and comes back, or keeps writes waiting.

use futures_util::future::join_all;
use sea_orm::sqlx::{self, Connection, PgConnection};
use serde_json::json;

use crate::cluster::{Cluster, set};
use crate::support::client::Request;
use crate::support::eventually;
use crate::support::postgres::{Postgres, fresh_database};

#[tokio::test]
async fn requests_get_503_while_postgres_is_down_and_the_node_recovers() {
    let mut postgres = Postgres::start().await;
    let cluster = Cluster::start(&[("database_url", &postgres.url())], &[&[]]).await;
    let admin = &cluster.admins[0];
    let template = admin.create("any", json!({})).await;
    set(admin, &template, "before", 1).await.ok();

    postgres.crash().await;
    let (write, read, readiness) = tokio::join!(
        set(admin, &template, "during", 1).into_future(),
        admin.get(format!("templates/{template}")).into_future(),
        admin.get("/readyz").into_future(),
    );
    write.problem(503, "unavailable");
    read.problem(503, "unavailable");
    assert_ne!(write.header("retry-after"), "");
    assert_eq!((readiness.status, admin.get("/healthz").await.status), (503, 200));

    postgres.restart().await;
    eventually("edits land", async || set(admin, &template, "after", 1).await.status == 200).await;
    assert_eq!(admin.read(&template).await, (3, json!({"before": 1, "after": 1})));
    admin.get("/readyz").await.ok();
}

/// Whoever has the row may need to read before it can let go, so this would be a deadlock.
#[tokio::test]
async fn writes_that_wait_for_a_row_leave_a_connection_for_reads() {
    let database = fresh_database().await;
    let cluster =
        Cluster::start(&[("database_url", &database), ("database_connections", "4")], &[&[]]).await;
    let admin = &cluster.admins[0];
    let template = admin.create("any", json!({})).await;
    let mut blocker = PgConnection::connect(&database).await.unwrap();
    sqlx::raw_sql("BEGIN; SELECT 1 FROM templates FOR UPDATE").execute(&mut blocker).await.unwrap();

    let publish =
        |_| admin.post(format!("templates/{template}/releases")).json(json!({"revision": 1}));
    let writes = tokio::spawn(join_all((0..12).map(publish).map(Request::into_future)));
    eventually("three writes wait for the row", async || {
        let waiting =
            "SELECT 1 FROM pg_locks WHERE NOT granted AND pid IN (SELECT pid FROM pg_locks
            JOIN pg_database ON database = oid WHERE datname = current_database())";
        sqlx::query(waiting).fetch_all(&mut blocker).await.unwrap().len() >= 3
    })
    .await;
    for _ in 0..5 {
        assert_eq!(admin.read(&template).await.0, 1);
    }
    blocker.close().await.unwrap();
    // Had the reads needed one of their connections, some would have run out of time first.
    for reply in writes.await.unwrap() {
        reply.expect(201);
    }
}
