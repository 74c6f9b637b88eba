//! A holder is interrupted between taking its lock and releasing it.

use sea_orm::sqlx::{self, Connection, PgConnection};
use serde_json::json;

use crate::cluster::{Cluster, Settings, lock_key, set};
use crate::support::eventually;
use crate::support::gate::Gate;
use crate::support::postgres::{self, Postgres};
use crate::support::redis::Redis;

pub async fn is_locked(redis: &Redis, kind: &str, template: &str) {
    let key = lock_key(kind, template);
    eventually("the lock is taken", async || redis.ask(&["EXISTS", &key]).await).await;
}

/// Nodes with a lease that never runs out, and a template whose commits wait until the connection
/// is closed.
async fn blocked_template(redis: &Redis, nodes: usize) -> (Cluster, String, PgConnection) {
    let database = postgres::fresh_database().await;
    let settings: Settings =
        &[("database_url", &database), ("redis_url", &redis.url()), ("edit_lease", "1h")];
    let cluster = Cluster::start(settings, &vec![&[][..]; nodes]).await;
    let template = cluster.admins[0].create("any", json!({})).await;
    let mut blocker = PgConnection::connect(&database).await.unwrap();
    sqlx::raw_sql("BEGIN; SELECT 1 FROM templates FOR UPDATE").execute(&mut blocker).await.unwrap();
    (cluster, template, blocker)
}

#[tokio::test]
async fn a_client_that_hangs_up_strands_no_lock() {
    let redis = Redis::start().await;
    let (cluster, template, blocker) = blocked_template(&redis, 1).await;
    let admin = &cluster.admins[0];
    tokio::select! {
        reply = set(admin, &template, "abandoned", 1).into_future() => panic!("{reply:?}"),
        () = is_locked(&redis, "template", &template) => blocker.close().await.unwrap(),
    }
    set(admin, &template, "next", 1).await.ok();
    eventually("the lock is free", async || redis.keys().await.is_empty()).await;
}

#[tokio::test]
async fn an_edit_succeeds_though_its_release_fails() {
    let mut redis = Redis::start().await;
    let (cluster, template, blocker) = blocked_template(&redis, 1).await;
    let (reply, ()) =
        tokio::join!(set(&cluster.admins[0], &template, "a", 1).into_future(), async {
            is_locked(&redis, "template", &template).await;
            redis.kill();
            blocker.close().await.unwrap();
        });
    assert_eq!(reply.ok()["revision"], 2);
}

#[tokio::test]
async fn a_node_frozen_past_its_lease_and_overtaken_cannot_commit() {
    let (postgres, redis) = tokio::join!(Postgres::start(), Redis::start());
    let gate = Gate::start(postgres.port.address()).await;
    let (slow_url, direct_url) = (postgres::url(gate.port.number, "postgres"), postgres.url());
    let each = [&[("database_url", slow_url.as_str())][..], &[("database_url", &direct_url)]];
    let mut cluster =
        Cluster::start(&[("redis_url", &redis.url()), ("edit_lease", "1h")], &each).await;
    let [frozen, other] = &cluster.admins[..] else { unreachable!() };
    let template = other.create("any", json!({"colour": "white"})).await;
    // The node now has revision 2 in its cache, and will plan the next edit on it.
    frozen.edit(&template, 1, json!({"warm": true})).await.ok();
    eventually("the lock is free", async || redis.keys().await.is_empty()).await;

    gate.hold("BEGIN", 0);
    let late = || frozen.edit(&template, 2, json!({"colour": "red"}));
    let (reply, ()) = tokio::join!(late().into_future(), async {
        is_locked(&redis, "template", &template).await;
        gate.until_stopped(1).await;
        cluster.nodes[0].process.freeze();
        gate.open();
        // As the end of its lease would.
        redis.run(&["DEL", &lock_key("template", &template)]).await;
        other.edit(&template, 2, json!({"colour": "blue"})).await.ok();
        cluster.nodes[0].process.thaw();
    });
    // 503 if the freeze was so long that PostgreSQL ended the node's transaction.
    assert!(matches!(reply.status, 409 | 503), "{reply:?}");
    late().await.problem(409, "edit_conflict");
    assert_eq!(other.read(&template).await, (3, json!({"colour": "blue", "warm": true})));
}

#[tokio::test]
async fn a_crowded_node_does_not_starve_another() {
    let redis = Redis::start().await;
    let (cluster, template, mut blocker) = blocked_template(&redis, 2).await;
    let [crowded, quiet] = &cluster.admins[..] else { unreachable!() };
    let first = tokio::spawn(set(crowded, &template, "first", 1).into_future());
    eventually("the first edit has the lock, and is at its commit", async || {
        let waiting = sqlx::query(
            "SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))",
        );
        waiting.fetch_optional(&mut blocker).await.unwrap().is_some()
    })
    .await;
    let crowd = (0..16).map(|n| tokio::spawn(set(crowded, &template, "crowd", n).into_future()));
    let crowd: Vec<_> = crowd.collect();
    let (lone, ()) = tokio::join!(set(quiet, &template, "lone", 1).into_future(), async {
        eventually("it is in line", async || cluster.metric("lock_waiters", &[]).await > 0.0).await;
        blocker.close().await.unwrap();
    });
    assert_eq!([&first.await.unwrap().ok()["revision"], &lone.ok()["revision"]], [2, 3]);
    for edit in crowd {
        edit.await.unwrap().ok();
    }
}
