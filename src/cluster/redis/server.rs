//! One multiplexed connection that every caller shares. Each command has a time limit.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared};
use parking_lot::Mutex;
use redis::cluster_routing::{Route, RoutingInfo, SingleNodeRoutingInfo, SlotAddr};
use redis::{Cmd, ErrorKind, FromRedisValue, RedisError, RedisResult, ServerErrorKind, Value};
use tokio::runtime::Handle;

use super::address::{Address, Topology};
use super::connect::Connection;

/// A connection, open or opening. It sits in an `Arc` so that a failure can say which one failed.
type Link = Arc<Shared<BoxFuture<'static, RedisResult<Connection>>>>;

#[derive(Clone)]
pub struct Server {
    pub(super) address: Arc<Address>,
    pub(super) timeout: Duration,
    pub(super) runtime: Handle,
    link: Arc<Mutex<Option<Link>>>,
}

impl Server {
    pub(super) fn new(address: Address, timeout: Duration, runtime: Handle) -> Self {
        Self { address: Arc::new(address), timeout, runtime, link: Arc::default() }
    }

    /// Sends `command` once. After an error it may or may not have run.
    pub async fn query<T: FromRedisValue>(&self, command: &Cmd) -> RedisResult<T> {
        self.with_connection(|mut connection| async move { connection.query(command).await }).await
    }

    /// The keys that begin with `start`, among about the first 100,000 of each primary.
    pub async fn scan(&self, start: &str) -> RedisResult<Vec<String>> {
        const MAX_PAGES: usize = 100;
        let escaped = start.chars().flat_map(|character| ['\\', character]);
        let pattern: String = escaped.chain(['*']).collect();
        let mut keys = Vec::new();
        for slot in self.one_slot_of_each_primary().await? {
            let mut cursor = 0;
            for _ in 0..MAX_PAGES {
                let mut scan = redis::cmd("SCAN");
                scan.arg(cursor).arg("MATCH").arg(&pattern).arg("COUNT").arg(1000);
                let page: Vec<String>;
                (cursor, page) = self.query_at::<(u64, _)>(slot, scan).await?;
                keys.extend(page);
                if cursor == 0 {
                    break;
                }
            }
        }
        keys.sort_unstable();
        keys.dedup();
        Ok(keys)
    }

    async fn one_slot_of_each_primary(&self) -> RedisResult<Vec<u16>> {
        if !matches!(self.address.topology, Topology::Cluster) {
            return Ok(vec![0]);
        }
        let ranges: Vec<Value> = self.query(redis::cmd("CLUSTER").arg("SLOTS")).await?;
        let mut primaries: Vec<(&Value, u16)> = Vec::new();
        for range in &ranges {
            if let Some([first_slot, _, primary, ..]) = range.as_sequence()
                && primaries.iter().all(|(seen, _)| *seen != primary)
            {
                primaries.push((primary, u16::from_redis_value_ref(first_slot)?));
            }
        }
        Ok(primaries.into_iter().map(|(_, slot)| slot).collect())
    }

    async fn query_at<T: FromRedisValue>(&self, slot: u16, command: Cmd) -> RedisResult<T> {
        self.with_connection(|mut connection| async move {
            let Connection::Cluster(cluster) = &mut connection else {
                return connection.query(&command).await;
            };
            let primary = SingleNodeRoutingInfo::SpecificNode(Route::new(slot, SlotAddr::Master));
            let reply = cluster.route_command(command, RoutingInfo::SingleNode(primary)).await?;
            Ok(T::from_redis_value(reply)?)
        })
        .await
    }

    async fn with_connection<T, F>(&self, work: impl FnOnce(Connection) -> F) -> RedisResult<T>
    where
        F: Future<Output = RedisResult<T>>,
    {
        let link = self.link.lock().get_or_insert_with(|| self.open()).clone();
        let result = within(self.timeout, async { work(Shared::clone(&link).await?).await }).await;
        // A new connection is the cure for most errors: it finds the new primary after a
        // failover, signs in again, and forgets the commands that a hung server never answered.
        let is_routine =
            |error: &RedisError| error.kind() == ErrorKind::Server(ServerErrorKind::NoScript);
        if result.as_ref().is_err_and(|error| !is_routine(error)) && !is_opening(&link) {
            self.link.lock().take_if(|current| Arc::ptr_eq(current, &link));
        }
        result
    }

    fn open(&self) -> Link {
        let (address, timeout, limit) =
            (self.address.clone(), self.timeout, self.connect_timeout());
        // Spawned, so that the connection belongs to our runtime and outlives an impatient caller.
        let task = self.runtime.spawn(async move { within(limit, address.connect(timeout)).await });
        Arc::new(async { task.await.map_err(io::Error::other)? }.boxed().shared())
    }

    /// Connecting takes several round trips: TCP, TLS, signing in, and asking for the primary.
    pub(super) fn connect_timeout(&self) -> Duration {
        self.timeout * 4
    }
}

fn is_opening(link: &Link) -> bool {
    link.peek().is_none()
}

pub(super) async fn within<T>(
    limit: Duration,
    work: impl Future<Output = RedisResult<T>>,
) -> RedisResult<T> {
    tokio::time::timeout(limit, work).await.map_err(io::Error::from)?
}
