//! PostgreSQL as operators really run it: with other defaults, behind a pooler, or with TLS.

use std::process::Command;

use futures_util::future::join_all;
use sea_orm::sqlx::{self, AssertSqlSafe, Connection, PgConnection};
use serde_json::json;

use crate::cluster::{Cluster, set};
use crate::support::node::{Node, Setup};
use crate::support::pgbouncer::PgBouncer;
use crate::support::postgres::{Postgres, fresh_database};
use crate::support::process::{self, Folder};

/// Returns the session, in which a transaction that `sql` began stays open.
pub async fn run(url: &str, sql: &str) -> PgConnection {
    let mut session = PgConnection::connect(url).await.unwrap();
    sqlx::raw_sql(AssertSqlSafe(sql)).execute(&mut session).await.unwrap();
    session
}

async fn refusal_of(url: &str) -> String {
    Setup::new(&[("database_url", url)]).failure_of(&["serve"]).await
}

/// Has the database refuse every revision from a session that lacks our settings.
async fn demand_our_settings(url: &str) {
    let sql = "ALTER TABLE revisions ADD CHECK (current_setting('lock_timeout') = '8s'
        AND current_setting('idle_in_transaction_session_timeout') = '5s'
        AND current_setting('transaction_isolation') = 'read committed') NOT VALID";
    run(url, sql).await;
}

/// Two nodes with no Redis between them, so that they meet on the row.
async fn edits_from_two_nodes_all_land(cluster: &Cluster) {
    let template = cluster.admins[0].create("any", json!({})).await;
    let edit = |n: usize| set(&cluster.admins[n % 2], &template, &format!("n{n}"), 1).into_future();
    for reply in join_all((0..40).map(edit)).await {
        reply.ok();
    }
    assert_eq!(cluster.admins[1].read(&template).await.0, 41);
}

#[tokio::test]
async fn a_stricter_default_isolation_level_fails_no_edit() {
    let url = fresh_database().await;
    let name = url.rsplit('/').next().unwrap();
    run(
        &url,
        &format!("ALTER DATABASE {name} SET default_transaction_isolation = 'repeatable read'"),
    )
    .await;
    let cluster = Cluster::pair(&[("database_url", &url)]).await;
    demand_our_settings(&url).await;
    edits_from_two_nodes_all_land(&cluster).await;
}

#[tokio::test]
async fn pgbouncer_in_session_mode_works_with_the_time_limits_in_force() {
    let url = fresh_database().await;
    let pooler = PgBouncer::start(&url, "pool_mode = session\ndefault_pool_size = 30").await;
    let cluster = Cluster::pair(&[("database_url", &pooler.url)]).await;
    demand_our_settings(&url).await;
    edits_from_two_nodes_all_land(&cluster).await;
    cluster.nodes[0].stdout_of(&["backup", "backup"]).await;
}

#[tokio::test]
async fn pgbouncer_in_transaction_mode_stops_the_start_by_name() {
    let url = fresh_database().await;
    for round_robin in [0, 1] {
        let settings = format!("pool_mode = transaction\nserver_round_robin = {round_robin}");
        let pooler = PgBouncer::start(&url, &settings).await;
        // Leaves two idle sessions in the pooler.
        for mut client in [begin_through(&pooler.url).await, begin_through(&pooler.url).await] {
            sqlx::raw_sql("COMMIT").execute(&mut client).await.unwrap();
        }
        let printed = refusal_of(&pooler.url).await;
        assert!(printed.contains("transaction mode") && printed.contains("pool_mode"), "{printed}");
    }
}

async fn begin_through(pooler: &str) -> PgConnection {
    let options = pooler.parse::<sqlx::postgres::PgConnectOptions>().unwrap();
    let mut client = PgConnection::connect_with(&options.extra_float_digits(None)).await.unwrap();
    sqlx::raw_sql("BEGIN").execute(&mut client).await.unwrap();
    client
}

#[tokio::test]
async fn an_encoding_that_cannot_hold_all_text_stops_the_start() {
    let url = fresh_database().await;
    let with_encoding = async |encoding: &str| {
        let name = format!("{}_{encoding}", url.rsplit('/').next().unwrap());
        run(&url, &format!("CREATE DATABASE {name} ENCODING {encoding} TEMPLATE template0")).await;
        format!("{url}_{encoding}")
    };
    let printed = refusal_of(&with_encoding("latin1").await).await;
    assert!(printed.contains("LATIN1") && printed.contains("UTF8"), "{printed}");

    let node = Node::start(&[("database_url", &with_encoding("sql_ascii").await)]).await;
    let admin = node.client("ops", "admin").await;
    let id = admin.create("any", json!({"title": "元宵节"})).await;
    assert_eq!(admin.read(&id).await.1, json!({"title": "元宵节"}));
}

#[tokio::test]
async fn an_option_that_would_be_ignored_stops_the_start() {
    let url = fresh_database().await.replace('@', ":hunter2@");
    for (options, named) in [
        ("?sslmod=verify-full", "\"sslmod\"; remove it, or did you mean `sslmode`?"),
        ("?sslmode=verify", "not valid"),
        ("?sslmode=require&sslrootcert=ca.pem", "add `sslmode=verify-full`"),
        ("#sslmode=verify-full", "must look like"),
    ] {
        let printed = refusal_of(&format!("{url}{options}")).await;
        assert!(printed.contains(named) && !printed.contains("hunter2"), "{printed}");
    }
    let known = format!("{url}?application_name=themes&options[work_mem]=8MB&sslmode=disable");
    Setup::new(&[("database_url", &known)]).token("ops", "admin").await;
}

#[tokio::test]
async fn verify_full_takes_a_private_authority_from_the_system_or_from_sslrootcert() {
    let (mut postgres, folder) = (Postgres::start().await, Folder::create());
    let script = "printf '[req]\\ndistinguished_name=dn\\n[dn]\\n' > empty.cnf
        new='openssl req -config empty.cnf -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2'
        $new -keyout ca.key -out ca.pem -subj /CN=authority -addext basicConstraints=CA:TRUE &&
        $new -keyout server.key -out server.crt -subj /CN=database -CA ca.pem -CAkey ca.key \
            -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
    let mut openssl = Command::new("sh");
    openssl.args(["-c", script]).current_dir(folder.path());
    process::run(openssl).await;
    let (url, authority) =
        (format!("{}?sslmode=verify-full", postgres.url()), folder.join("ca.pem"));
    assert!(refusal_of(&url).await.contains("does not support TLS"));
    for name in ["server.key", "server.crt"] {
        postgres.put_file(name, &std::fs::read(folder.join(name)).unwrap());
    }
    run(&postgres.url(), "ALTER SYSTEM SET ssl = on").await;
    postgres.restart().await;

    let printed = refusal_of(&url).await;
    assert!(printed.contains("UnknownIssuer"), "{printed}");
    let authority = authority.to_str().unwrap();
    for settings in [
        &[("database_url", &*format!("{url}&sslrootcert={authority}"))][..],
        &[("database_url", &url), ("SSL_CERT_FILE", authority)],
        &[("database_url", &format!("{url}&sslrootcert=system")), ("SSL_CERT_FILE", authority)],
    ] {
        let setup = Setup::new(settings);
        setup.token(&setup.port.to_string(), "viewer").await;
    }
}
