//! A holder is interrupted between taking its lock and releasing it.

use sea_orm::sqlx::{self, Connection, PgConnection};
use serde_json::{Value, json};

use crate::checker::upload;
use crate::cluster::{Cluster, Settings, lock_key, set};
use crate::support::client::Client;
use crate::support::eventually;
use crate::support::postgres::{self, Postgres};
use crate::support::proxy::Proxy;
use crate::support::redis::Redis;

async fn is_locked(redis: &Redis, kind: &str, template: &str) {
    let key = lock_key(kind, template);
    eventually("the lock is taken", async || redis.ask(&["EXISTS", &key]).await).await;
}

/// One node with a lease that never runs out, and a template whose commits wait until the
/// connection is closed.
async fn blocked_template(redis: &Redis) -> (Cluster, String, PgConnection) {
    let database = postgres::fresh_database().await;
    let settings: Settings =
        &[("database_url", &database), ("redis_url", &redis.url()), ("edit_lease", "1h")];
    let cluster = Cluster::start(settings, &[&[]]).await;
    let template = cluster.admins[0].create("any", json!({})).await;
    let mut blocker = PgConnection::connect(&database).await.unwrap();
    sqlx::raw_sql("BEGIN; SELECT 1 FROM templates FOR UPDATE").execute(&mut blocker).await.unwrap();
    (cluster, template, blocker)
}

#[tokio::test]
async fn a_client_that_hangs_up_strands_no_lock() {
    let redis = Redis::start().await;
    let (cluster, template, blocker) = blocked_template(&redis).await;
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
    let (cluster, template, blocker) = blocked_template(&redis).await;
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
    let proxy = Proxy::start(postgres.port.address()).await;
    let (slow_url, direct_url) = (postgres::url(proxy.port.number, "postgres"), postgres.url());
    let each = [&[("database_url", slow_url.as_str())][..], &[("database_url", &direct_url)]];
    let mut cluster =
        Cluster::start(&[("redis_url", &redis.url()), ("edit_lease", "2s")], &each).await;
    let [frozen, other] = &cluster.admins[..] else { unreachable!() };
    let template = other.create("any", json!({"colour": "white"})).await;
    // The node now has revision 2 in its cache, and will plan the next edit on it.
    frozen.edit(&template, 1, json!({"warm": true})).await.ok();
    eventually("the lock is free", async || redis.keys().await.is_empty()).await;

    proxy.hold_replies();
    let late = || frozen.edit(&template, 2, json!({"colour": "red"}));
    let (reply, ()) = tokio::join!(late().into_future(), async {
        is_locked(&redis, "template", &template).await;
        cluster.nodes[0].process.freeze();
        proxy.restore();
        other.edit(&template, 2, json!({"colour": "blue"})).await.ok();
        cluster.nodes[0].process.thaw();
    });
    // 503 if the freeze was so long that PostgreSQL ended the node's transaction.
    assert!(matches!(reply.status, 409 | 503), "{reply:?}");
    late().await.problem(409, "edit_conflict");
    assert_eq!(other.read(&template).await, (3, json!({"colour": "blue", "warm": true})));
}

const SLOW_UPLOADS: [(&str, &str); 2] =
    [("watchdog_lease", "1500ms"), ("upload_files_per_second", "10")];

/// Returns the template and the job's path, once the job has its lock.
async fn start_slow_job(admin: &Client, redis: &Redis) -> (String, String) {
    let template = admin.create("any", json!({})).await;
    let files = (0..50).map(|number| (format!("{number}.txt"), format!("file {number}"))).collect();
    let job = upload(admin, &template, "base=1", &files).await.expect(202);
    is_locked(redis, "upload", &template).await;
    (template, format!("uploads/{}", job["id"].as_str().unwrap()))
}

async fn ends_in_one_revision(admin: &Client, template: &str, job: &str) {
    eventually("the job ends", async || admin.get(job).await.ok()["finished_at"] != Value::Null)
        .await;
    let job = admin.get(job).await.ok();
    assert_eq!((&job["state"], &job["revision"]), (&json!("succeeded"), &json!(2)), "{job}");
    assert_eq!(admin.read(template).await.0, 2);
    assert_eq!(admin.every(format!("templates/{template}/assets")).await.len(), 50);
}

#[tokio::test]
async fn a_job_that_loses_its_lock_notices_and_still_makes_one_revision() {
    let redis = Redis::start().await;
    let cluster = Cluster::start(&SLOW_UPLOADS, &[&[("redis_url", &redis.url())]]).await;
    let admin = &cluster.admins[0];
    let (template, job) = start_slow_job(admin, &redis).await;
    let key = lock_key("upload", &template);
    redis.run(&["SET", &key, "another node"]).await;
    let lost = async || cluster.metric("lock_leases_lost_total", &["upload"]).await > 0.0;
    eventually("the worker notices", lost).await;
    redis.run(&["DEL", &key]).await;
    ends_in_one_revision(admin, &template, &job).await;
}

#[tokio::test]
async fn a_frozen_worker_that_was_overtaken_adds_nothing() {
    let redis = Redis::start().await;
    let url = redis.url();
    let mut cluster = Cluster::pair(&[&SLOW_UPLOADS[..], &[("redis_url", &url)]].concat()).await;
    let (template, job) = start_slow_job(&cluster.admins[0], &redis).await;
    let owner: String = redis.ask(&["GET", &lock_key("upload", &template)]).await;
    let is_worker =
        |node: usize| owner.ends_with(&format!(":{}", cluster.nodes[node].process.id()));
    let (worker, other) = if is_worker(0) { (0, 1) } else { (1, 0) };

    cluster.nodes[worker].process.freeze();
    ends_in_one_revision(&cluster.admins[other], &template, &job).await;
    cluster.nodes[worker].process.thaw();
    let attempts_ended = async || cluster.metric("upload_attempts_total", &[]).await >= 2.0;
    eventually("the frozen attempt ends", attempts_ended).await;
    ends_in_one_revision(&cluster.admins[worker], &template, &job).await;
}
