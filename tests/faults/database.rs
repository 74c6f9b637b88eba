//! PostgreSQL goes away, and comes back.

use serde_json::json;

use crate::cluster::{Cluster, set};
use crate::support::eventually;
use crate::support::postgres::Postgres;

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
