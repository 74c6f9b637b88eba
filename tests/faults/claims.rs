//! Claims, when the database loses an answer or goes back.

use serde_json::json;

use crate::cluster::{Cluster, answer_to};
use crate::stall::lose_answer_to_commit;
use crate::support::client::Client;
use crate::support::postgres::{self, Postgres};
use crate::support::proxy::Proxy;
use crate::support::{eventually, metrics};

#[tokio::test]
async fn a_claim_is_made_once_and_owners_are_those_that_the_database_has() {
    let mut postgres = Postgres::start().await;
    let proxy = Proxy::start(postgres.port.address()).await;
    let (direct, proxied) = (postgres.url(), postgres::url(proxy.port.number, "postgres"));
    let each = [&[("database_url", &*proxied)][..], &[("database_url", &direct)]];
    let cluster = Cluster::start(&[], &each).await;
    let (a, b) = (&cluster.admins[0], &cluster.admins[1]);
    let edition = format!("templates/{}/edition", a.live_theme(json!({})).await);
    a.put(&edition).json(json!({"stock": 2})).await.expect(201);
    let claim =
        |at: &Client, user: &str| at.post(format!("{edition}/claims")).json(json!({"user": user}));

    let keyed = || claim(a, "ann").header("Idempotency-Key", "k");
    lose_answer_to_commit((&direct, &proxy), "editions", keyed).await;
    assert_eq!(answer_to(keyed).await.expect(201)["number"], 1);
    assert_eq!(claim(b, "ann").await.ok()["number"], 1);

    postgres.stop().await;
    postgres.copy_data().await;
    postgres.restart().await;
    assert_eq!(answer_to(|| claim(a, "lost")).await.json()["number"], 2);
    let queried = async || {
        metrics::sum(&answer_to(|| b.get("/metrics")).await.text(), "claim_group_size_sum", &[])
    };
    let mut crowd = 0;
    eventually("the second node knows the owners", async || {
        let before = queried().await;
        crowd += 1;
        claim(b, &crowd.to_string()).await.status == 409 && queried().await == before
    })
    .await;
    postgres.crash().await;
    postgres.go_back().await;

    // It is sold out again with the same count, but to somebody else.
    let mut number = json!(null);
    eventually("the stock is there again", async || {
        number = claim(a, "bo").await.json()["number"].clone();
        !number.is_null()
    })
    .await;
    assert_eq!(number, 2);
    eventually("the lost claim is gone", async || claim(b, "lost").await.status == 409).await;
    assert_eq!(answer_to(|| claim(b, "bo")).await.ok()["number"], 2);
    assert!(cluster.nodes[0].process.log().contains("the database has lost claims"));
    cluster.nodes[1].stdout_of(&["verify"]).await;
}
