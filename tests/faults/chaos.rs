//! Three nodes under every kind of fault, several at a time.
//!
//! `FAULTS` sets the length of the run, `SEED` its schedule, `CROWD` how many more clients edit,
//! and `THEMEKEEP_BIN` the binary.

use futures_util::future::join_all;
use tokio::time::Instant;

use crate::checker::Checker;
use crate::cluster::{Cluster, set};
use crate::schedule::Schedule;
use crate::strikes::{
    NETWORK_FAULTS, REDIS_FAULTS, SERVER_FAULTS, strike_network, strike_redis, strike_server,
};
use crate::support::eventually;
use crate::support::postgres::{self, Postgres};
use crate::support::proxy::Proxy;
use crate::support::topology::Topology;

const NODES: usize = 3;

fn variable(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("expected a number"))
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn every_promise_holds_under_random_faults() {
    let (seed, faults) = (variable("SEED", 1), variable("FAULTS", 30));
    println!("seed {seed}");
    let (mut postgres, mut redis) = tokio::join!(Postgres::start(), Topology::sentinel());
    let to_postgres = join_all((0..NODES).map(|_| Proxy::start(postgres.port.address()))).await;
    let databases: Vec<_> =
        to_postgres.iter().map(|proxy| postgres::url(proxy.port.number, "postgres")).collect();
    let databases: Vec<_> = databases.iter().map(|url| [("database_url", url.as_str())]).collect();
    let common = [
        ("redis_url", redis.url.as_str()),
        ("redis_timeout", "500ms"),
        ("edit_lease", "1s"),
        ("lock_wait", "3s"),
        ("watchdog_lease", "1500ms"),
        // Slow jobs are hit by more faults, and a busy collector meets more of them.
        ("upload_files_per_second", "10"),
        ("collect_interval", "2s"),
    ];
    let each: Vec<_> = databases.iter().map(|settings| &settings[..]).collect();
    let mut cluster = Cluster::start(&common, &each).await;
    let to_nodes =
        join_all(cluster.nodes.iter().map(|node| Proxy::start(node.port.address()))).await;
    let urls = to_nodes.iter().map(|proxy| format!("http://{}", proxy.address())).collect();
    let checker = Checker::prepare(&cluster, urls, seed, variable("CROWD", 0) as usize).await;

    let (schedule, began) = (Schedule::new(seed, faults as usize), Instant::now());
    // A node does not start without its database, so these two take turns.
    let servers = schedule.lane(0, SERVER_FAULTS, NODES, async |blow| {
        strike_server(blow, &mut cluster.nodes, &mut postgres, &to_postgres).await
    });
    let locks =
        schedule.lane(1, REDIS_FAULTS, 1, async |blow| strike_redis(blow, &mut redis).await);
    let network =
        schedule.lane(2, NETWORK_FAULTS, NODES, async |blow| strike_network(blow, &to_nodes).await);
    checker.work_through(async { tokio::join!(servers, locks, network) }).await;
    println!("{:>9} seconds\n{}", began.elapsed().as_secs(), schedule.summary());

    every_node_locks_again(&cluster).await;
    print!("{}", checker.judge(&cluster).await);
    for node in &cluster.nodes {
        assert!(!node.process.log().contains("panicked"));
    }
}

async fn every_node_locks_again(cluster: &Cluster) {
    let template = cluster.admins[0].create("any", serde_json::json!({})).await;
    for admin in &cluster.admins {
        eventually("the node locks again", async || {
            let before = cluster.lock_requests("acquired").await;
            let status = set(admin, &template, "locks", before as u64).await.status;
            status == 200 && cluster.lock_requests("acquired").await > before
        })
        .await;
    }
}
