//! Several nodes that share a database and an asset folder.

use futures_util::future::join_all;
use serde_json::json;

use crate::support::client::{Client, Reply, Request};
use crate::support::mount::Mount;
use crate::support::node::Node;
use crate::support::{eventually, metrics, postgres};

pub type Settings<'a> = &'a [(&'a str, &'a str)];

pub struct Cluster {
    pub nodes: Vec<Node>,
    /// An admin at each node.
    pub admins: Vec<Client>,
    pub assets: Mount,
}

impl Cluster {
    /// One node for each item of `each`, whose settings win over `common`. Unless told otherwise,
    /// they get a fresh database, and wait so long that a slow machine is never an outage.
    pub async fn start(common: Settings<'_>, each: &[Settings<'_>]) -> Self {
        let assets = Mount::create();
        let storage = assets.url();
        let has_database = common.iter().chain(each[0]).any(|(name, _)| *name == "database_url");
        let database = if has_database { String::new() } else { postgres::fresh_database().await };
        let defaults = [
            ("storage_url", storage.as_str()),
            ("database_url", &database),
            ("redis_timeout", "10s"),
            ("lock_wait", "50s"),
        ];
        let start =
            async |own: &Settings<'_>| Node::start(&[&defaults, common, own].concat()).await;
        let nodes = join_all(each.iter().map(start)).await;
        let admin = nodes[0].client("admin", "admin").await;
        let admins = nodes.iter().map(|node| admin.at(node.url())).collect();
        Self { nodes, admins, assets }
    }

    pub async fn pair(settings: Settings<'_>) -> Self {
        Self::start(settings, &[&[], &[]]).await
    }

    pub fn urls(&self) -> Vec<String> {
        self.nodes.iter().map(|node| node.url()).collect()
    }

    /// The sum over all nodes.
    pub async fn metric(&self, name: &str, labels: &[&str]) -> f64 {
        let of =
            async |admin: &Client| metrics::sum(&admin.get("/metrics").await.text(), name, labels);
        join_all(self.admins.iter().map(of)).await.into_iter().sum()
    }

    pub async fn lock_requests(&self, outcome: &str) -> f64 {
        self.metric("lock_requests_total", &[&format!("outcome=\"{outcome}\"")]).await
    }
}

/// Sets one field, whatever the template's revision.
pub fn set(client: &Client, template: &str, field: &str, value: u64) -> Request {
    let path = format!("templates/{template}/config");
    client.patch(path).header("if-match", "*").json(json!({field: value}))
}

/// Sends a request until the database is there to answer.
pub async fn answer_to(request: impl Fn() -> Request) -> Reply {
    let mut answer = None;
    eventually("it is answered", async || answer.insert(request().await).status != 503).await;
    answer.unwrap()
}

pub fn lock_key(kind: &str, template: &str) -> String {
    format!("themekeep:lock:{kind}:{{{template}}}")
}
