//! One multiplexed connection that every caller shares. Each command has a time limit.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use futures_util::future::{BoxFuture, Shared};
use parking_lot::Mutex;
use redis::aio::{MultiplexedConnection, PubSub};
use redis::{Cmd, ErrorKind, FromRedisValue, RedisError, RedisResult, ServerErrorKind};
use tokio::runtime::Handle;

use super::address::{Address, HostPort};

/// Open or opening. It sits in an `Arc` so that a failure can say which one failed.
type Connection = Arc<Shared<BoxFuture<'static, RedisResult<MultiplexedConnection>>>>;

pub(super) struct Link {
    address: Arc<Address>,
    /// The first of these to answer is used. Never empty.
    hosts: Mutex<Vec<HostPort>>,
    timeout: Duration,
    pub runtime: Handle,
    connection: Mutex<Option<Connection>>,
}

impl Link {
    pub fn new(address: Address, timeout: Duration, runtime: Handle) -> Self {
        let hosts = Mutex::new(address.hosts.clone());
        Self { address: Arc::new(address), hosts, timeout, runtime, connection: Mutex::default() }
    }

    /// A link to one member of the same cluster.
    pub fn to(&self, member: HostPort) -> Self {
        Self {
            address: self.address.clone(),
            hosts: Mutex::new(vec![member]),
            timeout: self.timeout,
            runtime: self.runtime.clone(),
            connection: Mutex::default(),
        }
    }

    pub fn first_host(&self) -> HostPort {
        self.hosts.lock()[0].clone()
    }

    /// Lets later connections go to `members` as well as to the hosts in the URL.
    pub fn also_try(&self, members: impl Iterator<Item = HostPort>) {
        let named = &self.address.hosts;
        let others = members.filter(|member| !named.contains(member));
        *self.hosts.lock() = named.iter().cloned().chain(others).collect();
    }

    pub async fn query<T: FromRedisValue>(&self, command: &Cmd) -> RedisResult<T> {
        self.run(|mut connection| async move { command.query_async(&mut connection).await }).await
    }

    pub async fn run<T, F>(&self, work: impl FnOnce(MultiplexedConnection) -> F) -> RedisResult<T>
    where
        F: Future<Output = RedisResult<T>>,
    {
        let used = self.connection.lock().get_or_insert_with(|| self.open()).clone();
        let result = within(self.timeout, async { work(Shared::clone(&used).await?).await }).await;
        // A new connection is the cure for most errors: it finds the new primary after a
        // failover, signs in again, and forgets the commands that a hung server never answered.
        let is_opening = used.peek().is_none();
        if result.as_ref().is_err_and(|error| !is_routine(error)) && !is_opening {
            self.connection.lock().take_if(|current| Arc::ptr_eq(current, &used));
        }
        result
    }

    pub async fn open_to_listen(&self) -> RedisResult<PubSub> {
        let hosts = self.hosts.lock().clone();
        within(self.connect_timeout(), self.address.connect_to_listen(&hosts)).await
    }

    /// Connecting takes several round trips: TCP, TLS, signing in, and asking for the primary.
    pub fn connect_timeout(&self) -> Duration {
        self.timeout * 4
    }

    fn open(&self) -> Connection {
        let (address, hosts, limit) =
            (self.address.clone(), self.hosts.lock().clone(), self.connect_timeout());
        // Spawned, so that the connection belongs to our runtime and outlives an impatient caller.
        let task = self.runtime.spawn(async move { within(limit, address.connect(&hosts)).await });
        Arc::new(async { task.await.map_err(io::Error::other)? }.boxed().shared())
    }
}

/// The server works, but the key has another type, or is on its way to another shard.
pub fn concerns_only_its_key(error: &RedisError) -> bool {
    // Before Redis 7, a script's error has the code only in its text.
    error.code() == Some("WRONGTYPE")
        || error.detail().is_some_and(|detail| detail.contains("WRONGTYPE"))
        || error.kind() == ErrorKind::Server(ServerErrorKind::TryAgain)
}

/// Whether the error says nothing against the connection.
pub(super) fn is_routine(error: &RedisError) -> bool {
    error.kind() == ErrorKind::Server(ServerErrorKind::NoScript)
        || error.redirect_node().is_some()
        || concerns_only_its_key(error)
}

pub(super) async fn within<T>(
    limit: Duration,
    work: impl Future<Output = RedisResult<T>>,
) -> RedisResult<T> {
    tokio::time::timeout(limit, work).await.map_err(io::Error::from)?
}
