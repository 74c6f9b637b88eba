//! One Redis, Sentinel group or Cluster. A command is sent once; after an error it may have run.

use std::sync::Arc;
use std::time::Duration;

use futures_util::future::join_all;
use redis::{Cmd, FromRedisValue, RedisResult};
use tokio::runtime::Handle;

use super::address::{Address, HostPort, Topology};
use super::link::Link;
use super::shards::Shards;

const MAX_SCANNED_PAGES: usize = 100;

#[derive(Clone)]
pub struct Server {
    /// In a cluster, to whichever member answers.
    pub(super) link: Arc<Link>,
    shards: Option<Arc<Shards>>,
}

impl Server {
    pub(super) fn new(address: Address, timeout: Duration, runtime: Handle) -> Self {
        let is_cluster = matches!(address.topology, Topology::Cluster);
        let link = Arc::new(Link::new(address, timeout, runtime));
        Self { shards: is_cluster.then(|| Arc::new(Shards::new(link.clone()))), link }
    }

    /// For a command that any member of a cluster can run.
    pub async fn query<T: FromRedisValue>(&self, command: &Cmd) -> RedisResult<T> {
        self.link.query(command).await
    }

    /// For a command on `key`, and on others with its hash tag.
    pub async fn query_on<T: FromRedisValue>(&self, key: &str, command: &Cmd) -> RedisResult<T> {
        match &self.shards {
            Some(shards) => shards.query(key, command).await,
            None => self.query(command).await,
        }
    }

    /// The member of a cluster that has `key`.
    pub fn shard_of(&self, key: &str) -> Option<HostPort> {
        self.shards.as_ref()?.primary_of(key)
    }

    /// The keys that begin with `start`, among about the first 100,000 of each primary that answers.
    pub async fn scan(&self, start: &str) -> RedisResult<Vec<String>> {
        let escaped = start.chars().flat_map(|character| ['\\', character]);
        let pattern: String = escaped.chain(['*']).collect();
        let mut keys = match &self.shards {
            None => scan(&self.link, &pattern).await?,
            Some(shards) => {
                let primaries = shards.every_primary().await?;
                let scans = join_all(primaries.iter().map(|link| scan(link, &pattern))).await;
                scans.into_iter().flatten().flatten().collect()
            }
        };
        keys.sort_unstable();
        keys.dedup();
        Ok(keys)
    }
}

async fn scan(link: &Link, pattern: &str) -> RedisResult<Vec<String>> {
    let (mut keys, mut cursor) = (Vec::new(), 0);
    for _ in 0..MAX_SCANNED_PAGES {
        let mut scan = redis::cmd("SCAN");
        scan.arg(cursor).arg("MATCH").arg(pattern).arg("COUNT").arg(1000);
        let page: Vec<String>;
        (cursor, page) = link.query::<(u64, _)>(&scan).await?;
        keys.extend(page);
        if cursor == 0 {
            break;
        }
    }
    Ok(keys)
}
