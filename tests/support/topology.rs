//! Redis as people run it: with TLS and a password, behind Sentinel, as a Cluster, as a quorum.

use std::process::Command;

use futures_util::future::join_all;

use super::eventually;
use super::port::Port;
use super::process::{self, Folder};
use super::redis::Redis;

/// Has characters that a URL must encode.
pub const PASSWORD: &str = "s3cret,p@ss/word";
const ENCODED_PASSWORD: &str = "s3cret%2Cp%40ss%2Fword";

#[derive(Default)]
pub struct Topology {
    /// The value for `redis_url`.
    pub url: String,
    /// The running servers that hold keys.
    pub servers: Vec<Redis>,
    /// Sentinels, or the members of a quorum that are down.
    pub others: Vec<Redis>,
    _certificates: Option<Folder>,
    gossip_ports: Vec<Port>,
}

impl Topology {
    pub async fn single() -> Self {
        let server = Redis::start().await;
        Self { url: server.url(), servers: vec![server], ..Self::default() }
    }

    /// Demands a password and a client certificate, and has no plain port.
    pub async fn tls() -> Self {
        let folder = Folder::create();
        let mut openssl = Command::new("openssl");
        let arguments = "req -x509 -newkey rsa:2048 -nodes -days 2 -keyout key.pem -out cert.pem \
            -subj /CN=redis -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE";
        std::fs::write(folder.join("empty.cnf"), "[req]\ndistinguished_name=dn\n[dn]\n").unwrap();
        openssl
            .args(arguments.split(' '))
            .args(["-config", "empty.cnf"])
            .current_dir(folder.path());
        process::run(openssl).await;
        let [cert, key] =
            ["cert.pem", "key.pem"].map(|name| folder.join(name).display().to_string());
        let port = Port::reserve();
        let config = format!(
            "port 0\ntls-port {port}\ntls-cert-file {cert}\ntls-key-file {key}\n\
             tls-ca-cert-file {cert}\nrequirepass {PASSWORD}"
        );
        let url = format!(
            "rediss://:{ENCODED_PASSWORD}@127.0.0.1:{port}?ca={cert}&cert={cert}&key={key}"
        );
        let servers = vec![Redis::start_on(port, &config, &[]).await];
        Self { url, servers, _certificates: Some(folder), ..Self::default() }
    }

    /// A primary, a replica and three sentinels, with a password for each kind.
    pub async fn sentinel() -> Self {
        let common = replicated();
        let primary = Redis::start_with(&common).await;
        let replica =
            Redis::start_with(&format!("{common}\nreplicaof 127.0.0.1 {}", primary.port)).await;
        eventually("the replica syncs", async || replica.reports("link_status:up").await).await;
        let config = format!(
            "requirepass watchword\nsentinel monitor themes 127.0.0.1 {} 2\n\
             sentinel auth-pass themes {PASSWORD}\n\
             sentinel failover-timeout themes 3000",
            primary.port
        );
        let sentinels = join_all((0..3).map(|_| Redis::start_sentinel(&config))).await;
        let url = format!(
            "redis+sentinel://:{ENCODED_PASSWORD}@{}&master=themes&sentinel_password=watchword",
            hosts(&sentinels)
        );
        Self { url, servers: vec![primary, replica], others: sentinels, ..Self::default() }
    }

    /// Waits until the sentinels and both servers agree on a primary, and puts it first.
    pub async fn find_primary(&mut self) {
        eventually("the sentinels agree on a primary with a replica", async || {
            if self.servers[1].reports("role:master").await {
                self.servers.swap(0, 1);
            }
            self.sentinels_name_the_first_server().await
                && self.servers[1].reports("link_status:up").await
        })
        .await;
    }

    /// Kills Sentinel's primary, waits for the replica's promotion, and brings the old primary
    /// back as its replica.
    pub async fn fail_over(&mut self) {
        self.find_primary().await;
        self.make_sentinels_hasty(true).await;
        self.servers[0].kill();
        self.servers.swap(0, 1);
        let promoted = async || self.sentinels_name_the_first_server().await;
        eventually("the sentinels promote the replica", promoted).await;
        self.make_sentinels_hasty(false).await;
        self.servers[1].restart().await;
        let primary = self.servers[0].port.to_string();
        self.servers[1].run(&["REPLICAOF", "127.0.0.1", &primary]).await;
        self.servers[1].run(&["CONFIG", "REWRITE"]).await;
    }

    /// Hasty sentinels replace a primary after a second, which a loaded machine alone may cause.
    pub async fn make_sentinels_hasty(&self, hasty: bool) {
        let limit = if hasty { "1000" } else { "30000" };
        for sentinel in &self.others {
            sentinel.run(&["SENTINEL", "SET", "themes", "down-after-milliseconds", limit]).await;
        }
    }

    async fn sentinels_name_the_first_server(&self) -> bool {
        let view = format!("ok,address={},slaves=1,sentinels=3", self.servers[0].port.address());
        let agree = join_all(self.others.iter().map(|sentinel| sentinel.reports(&view))).await;
        !agree.contains(&false)
    }

    /// Three primaries, each with a third of the slots.
    pub async fn cluster() -> Self {
        let mut cluster = Self::default();
        for (first, last) in [("0", "5460"), ("5461", "10922"), ("10923", "16383")] {
            let member = cluster.start_cluster_member().await;
            member.run(&["CLUSTER", "ADDSLOTSRANGE", first, last]).await;
            cluster.servers.push(member);
        }
        for server in &cluster.servers {
            learn_every_slot(server).await;
        }
        cluster.url = format!("redis+cluster://:{ENCODED_PASSWORD}@{}", hosts(&cluster.servers));
        cluster
    }

    /// A replica of the cluster's first member.
    pub async fn add_cluster_replica(&mut self) -> Redis {
        let replica = self.start_cluster_member().await;
        learn_every_slot(&replica).await;
        let primary: String = self.servers[0].ask(&["CLUSTER", "MYID"]).await;
        let follow = async || replica.try_ask::<()>(&["CLUSTER", "REPLICATE", &primary]).await;
        eventually("the replica has joined", async || follow().await.is_ok()).await;
        eventually("the replica syncs", async || replica.reports("link_status:up").await).await;
        replica
    }

    async fn start_cluster_member(&mut self) -> Redis {
        let gossip = Port::reserve();
        let config = format!("cluster-enabled yes\ncluster-port {gossip}\n{}", replicated());
        let member = Redis::start_with(&config).await;
        for (other, other_gossip) in self.servers.iter().zip(&self.gossip_ports) {
            let ports = [&other.port, other_gossip].map(Port::to_string);
            member.run(&["CLUSTER", "MEET", "127.0.0.1", &ports[0], &ports[1]]).await;
        }
        self.gossip_ports.push(gossip);
        member
    }

    /// Five independent servers.
    pub async fn quorum() -> Self {
        let servers = join_all((0..5).map(|_| Redis::start())).await;
        let url = servers.iter().map(Redis::url).collect::<Vec<_>>().join(",");
        Self { url, servers, ..Self::default() }
    }

    /// Five independent servers, of which one is dead and one hangs.
    pub async fn quorum_with_two_down() -> Self {
        let mut quorum = Self::quorum().await;
        quorum.others = quorum.servers.drain(..2).collect();
        quorum.others[0].kill();
        quorum.others[1].freeze();
        quorum
    }

    /// Every key on every running server.
    pub async fn keys(&self) -> Vec<String> {
        join_all(self.servers.iter().map(Redis::keys)).await.concat()
    }
}

async fn learn_every_slot(member: &Redis) {
    let state = async || member.ask::<String>(&["CLUSTER", "INFO"]).await;
    eventually("the cluster forms", async || state().await.contains("state:ok")).await;
}

fn replicated() -> String {
    format!("requirepass {PASSWORD}\nmasterauth {PASSWORD}\nrepl-diskless-sync-delay 0")
}

/// `HOST?node=HOST&node=HOST`
fn hosts(servers: &[Redis]) -> String {
    let hosts: Vec<_> = servers.iter().map(|server| server.port.address().to_string()).collect();
    hosts.join("&node=").replacen('&', "?", 1)
}
