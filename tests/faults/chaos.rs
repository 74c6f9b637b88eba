//! The checker's clients under every kind of fault, several at a time.
//!
//! A run deals each of its faults at least once. `FAULTS` makes it longer, and `WRITES` is how many
//! answered writes are spread among those. `SEED` sets its schedule, `CROWD` how many more clients
//! edit, and `THEMEKEEP_BIN` the binary.

use futures_util::future::{join, join_all};
use tokio::time::Instant;

use crate::checker::Checker;
use crate::cluster::{Cluster, Settings, set};
use crate::schedule::Schedule;
use crate::strikes::{
    NETWORK_FAULTS, ON_POSTGRES, ON_SQLITE, OnPostgres, OnSqlite, REDIS_FAULTS, strike_network,
    strike_redis,
};
use crate::support::eventually;
use crate::support::postgres::{self, Postgres};
use crate::support::proxy::Proxy;
use crate::support::s3::S3;
use crate::support::topology::Topology;

const NODES: usize = 3;
const WRITES_AFTER_AN_OUTAGE: usize = 50;

const SHORT_LEASES: Settings = &[
    ("redis_timeout", "500ms"),
    ("edit_lease", "1s"),
    ("lock_wait", "3s"),
    ("watchdog_lease", "1500ms"),
    // Slow jobs are hit by more faults, and a busy collector meets more of them.
    ("upload_files_per_second", "10"),
    ("collect_interval", "2s"),
    ("pass_requests_per_minute", "1000000"),
];

fn variable(name: &str, default: u64) -> u64 {
    std::env::var(name).map_or(default, |text| text.parse().expect("expected a number"))
}

struct Run {
    checker: Checker,
    schedule: Schedule,
    to_nodes: Vec<Proxy>,
}

impl Run {
    async fn prepare(cluster: &Cluster) -> Self {
        let seed = variable("SEED", 1);
        println!("seed {seed}");
        let to_nodes =
            join_all(cluster.nodes.iter().map(|node| Proxy::start(node.port.address()))).await;
        let urls = to_nodes.iter().map(|proxy| format!("http://{}", proxy.address())).collect();
        let checker = Checker::prepare(cluster, urls, seed, variable("CROWD", 0) as usize).await;
        Self { checker, schedule: Schedule::new(seed, variable("FAULTS", 0) as usize), to_nodes }
    }

    /// Adds faults between the clients and the nodes.
    async fn work_through(&self, faults: impl Future) {
        let strike = async |blow| {
            strike_network(blow, &self.to_nodes).await;
            self.keeps_pace().await;
        };
        let network = self.schedule.lane(2, NETWORK_FAULTS, self.to_nodes.len(), strike);
        let began = Instant::now();
        Box::pin(self.checker.work_through(join(faults, network))).await;
        println!("{:>9} seconds", began.elapsed().as_secs());
    }

    /// Without this, one outage would follow another, and few faults would meet a busy server.
    async fn recovers(&self) {
        self.checker.has_answers(self.checker.answers() + WRITES_AFTER_AN_OUTAGE).await;
        self.keeps_pace().await;
    }

    async fn keeps_pace(&self) {
        let due = self.schedule.progress() * variable("WRITES", 0) as f64;
        self.checker.has_answers(due as usize).await;
    }

    async fn judge(self, cluster: &Cluster) {
        print!("{}", self.schedule.summary());
        print!("{}", Box::pin(self.checker.judge(cluster)).await);
    }
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn every_promise_holds_on_postgres() {
    let (mut postgres, mut redis) = tokio::join!(Postgres::start(), Topology::sentinel());
    let proxies = join_all((0..NODES).map(|_| Proxy::start(postgres.port.address()))).await;
    let databases: Vec<_> =
        proxies.iter().map(|proxy| postgres::url(proxy.port.number, "postgres")).collect();
    let databases: Vec<_> = databases.iter().map(|url| [("database_url", url.as_str())]).collect();
    let each: Vec<_> = databases.iter().map(|settings| &settings[..]).collect();
    let common = [SHORT_LEASES, &[("redis_url", &redis.url)]].concat();
    let mut cluster = Cluster::start(&common, &each).await;
    let run = Run::prepare(&cluster).await;

    let Run { checker, schedule, .. } = &run;
    let mut target =
        OnPostgres { cluster: &mut cluster, postgres: &mut postgres, proxies: &proxies, checker };
    let servers = schedule.lane(0, ON_POSTGRES, NODES, async |blow| {
        target.strike(blow).await;
        run.recovers().await;
    });
    let locks = schedule.lane(1, REDIS_FAULTS, 1, async |blow| {
        strike_redis(blow, &mut redis).await;
        run.keeps_pace().await;
    });
    run.work_through(Box::pin(join(servers, locks))).await;
    every_node_locks_again(&cluster).await;
    run.judge(&cluster).await;
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn every_promise_holds_on_sqlite() {
    let s3 = S3::start().await;
    let to_s3 = Proxy::start(s3.port.address()).await;
    let variables = S3::variables(to_s3.address(), "chaos");
    let mut own = vec![("database_url", "")];
    own.extend(variables.iter().map(|(name, value)| (*name, value.as_str())));
    let mut cluster = Cluster::start(SHORT_LEASES, &[&own]).await;
    let run = Run::prepare(&cluster).await;

    let mut target = OnSqlite { node: &mut cluster.nodes[0], to_s3: &to_s3 };
    run.work_through(run.schedule.lane(0, ON_SQLITE, 1, async |blow| {
        target.strike(blow).await;
        run.recovers().await;
    }))
    .await;
    run.judge(&cluster).await;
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
