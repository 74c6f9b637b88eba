//! PostgreSQL's host dies without closing its connections, or comes back as a standby.

use std::time::Duration;

use futures_util::future::join_all;
use serde_json::json;

use crate::cluster::{Cluster, set};
use crate::postgres_setups::run;
use crate::support::batch::stickers;
use crate::support::eventually;
use crate::support::gate::Gate;
use crate::support::postgres::{Postgres, fresh_database};
use crate::support::proxy::Proxy;

/// The end of every exchange, and all of a ping.
const SYNC: &str = "S\0\0\0\x04";

/// The dead connections never close, so a node that waits for them never recovers.
#[tokio::test]
async fn a_node_recovers_after_all_its_connections_went_silent_in_use() {
    let mut url = url::Url::parse(&fresh_database().await).unwrap();
    let gate = Gate::start(url.socket_addrs(|| None).unwrap()[0]).await;
    let proxy = Proxy::start(gate.port.address()).await;
    url.set_port(Some(proxy.port.number)).unwrap();
    let settings = [("database_url", url.as_str()), ("database_connections", "3")];
    let cluster = Cluster::start(&settings, &[&[]]).await;
    let admin = &cluster.admins[0];
    let template = admin.create("any", json!({})).await;
    set(admin, &template, "before", 1).await.ok();

    gate.hold(SYNC, 0);
    let readers = (0..6).map(|_| admin.get(format!("templates/{template}")).try_send());
    let readers = tokio::spawn(join_all(readers));
    gate.until_stopped(3).await;
    proxy.go_silent();
    admin.get("/readyz").await.problem(503, "unavailable");
    gate.open();
    proxy.restore();

    eventually("edits land", async || set(admin, &template, "after", 1).await.status == 200).await;
    assert_eq!(admin.read(&template).await, (3, json!({"before": 1, "after": 1})));
    admin.get("/readyz").await.ok();
    readers.abort();
}

/// The driver pings a connection that has served a request, and one that goes silent just then keeps
/// its place. A write that reads while it holds a lock, as a schema's does, needs both places.
#[tokio::test]
async fn a_node_recovers_after_only_some_of_its_connections_went_silent_in_use() {
    let mut url = url::Url::parse(&fresh_database().await).unwrap();
    let proxy = Proxy::start(url.socket_addrs(|| None).unwrap()[0]).await;
    url.set_port(Some(proxy.port.number)).unwrap();
    let settings = [("database_url", url.as_str()), ("database_connections", "2")];
    let cluster = Cluster::start(&settings, &[&[]]).await;
    let admin = &cluster.admins[0];
    let template = admin.create("any", json!({})).await;
    join_all((0..6).map(|_| admin.read(&template))).await;

    proxy.delay_replies(Duration::from_millis(50));
    admin.read(&template).await;
    proxy.go_silent();
    admin.get("/readyz").await.problem(503, "unavailable");
    proxy.restore();

    let store = || admin.put("schemas/late").json(json!({"type": "object"}));
    eventually("a schema is stored", async || matches!(store().await.status, 200 | 201)).await;
}

#[tokio::test]
async fn a_standby_is_not_ready_gives_a_backup_and_serves_once_it_is_promoted() {
    let mut postgres = Postgres::start().await;
    let cluster = Cluster::start(&[("database_url", &postgres.url())], &[&[]]).await;
    let (node, admin) = (&cluster.nodes[0], &cluster.admins[0]);
    let template = admin.create("any", json!({})).await;
    admin.succeeds(admin.upload(&template, "base=1", &stickers(1))).await;

    postgres.put_file("standby.signal", b"");
    postgres.restart().await;
    for _ in 0..2 {
        admin.get("/readyz").await.problem(503, "unavailable");
    }
    let printed = node.failure_of(&["token", "create", "late", "--role", "viewer"]).await;
    assert!(printed.contains("standby"), "{printed}");
    let printed = node.stdout_of(&["backup", "backup"]).await;
    assert!(printed.contains("1 templates and 1 stored files are whole"), "{printed}");
    node.stdout_of(&["verify"]).await;

    run(&postgres.url(), "SELECT pg_promote()").await;
    eventually("it is ready", async || admin.get("/readyz").await.status == 200).await;
    eventually("edits land", async || set(admin, &template, "after", 1).await.status == 200).await;
}

/// A session keeps a database's default for as long as it lasts, as it keeps the server that it
/// reached. So only new connections can write again.
#[tokio::test]
async fn connections_that_cannot_write_are_not_ready_and_are_dropped() {
    let url = fresh_database().await;
    let cluster = Cluster::start(&[("database_url", &url)], &[&[]]).await;
    let (admin, name) = (&cluster.admins[0], url.rsplit('/').next().unwrap());
    let template = admin.create("any", json!({})).await;
    let elsewhere = url.replace(name, "postgres");

    run(&elsewhere, &format!("ALTER DATABASE {name} SET default_transaction_read_only = on")).await;
    let end_sessions =
        format!("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'");
    run(&elsewhere, &end_sessions).await;
    eventually("it says why", async || admin.get("/readyz").await.text().contains("read-only"))
        .await;
    set(admin, &template, "during", 1).await.problem(503, "unavailable");

    run(&elsewhere, &format!("ALTER DATABASE {name} RESET ALL")).await;
    eventually("edits land", async || set(admin, &template, "after", 1).await.status == 200).await;
    assert_eq!(admin.read(&template).await, (2, json!({"after": 1})));
}
