//! Finds the server behind an address, and opens a connection to it. Callers set the time limit.

use std::time::Duration;

use futures_util::future::select_ok;
use redis::aio::{MultiplexedConnection, PubSub};
use redis::cluster::ClusterClient;
use redis::cluster_async::ClusterConnection;
use redis::{AsyncConnectionConfig, Client, Cmd, ErrorKind, FromRedisValue, RedisResult, Role};

use super::address::{self, Address, HostPort, Topology};

#[derive(Clone)]
pub(super) enum Connection {
    Direct(MultiplexedConnection),
    Cluster(ClusterConnection),
}

impl Connection {
    pub async fn query<T: FromRedisValue>(&mut self, command: &Cmd) -> RedisResult<T> {
        match self {
            Self::Direct(connection) => command.query_async(connection).await,
            Self::Cluster(connection) => command.query_async(connection).await,
        }
    }
}

impl Address {
    /// `timeout` is how long one member of a cluster may hold up the others.
    pub async fn connect(&self, timeout: Duration) -> RedisResult<Connection> {
        match self.topology {
            Topology::Cluster => self.connect_to_cluster(timeout).await.map(Connection::Cluster),
            _ => self.ask_every_host(open).await.map(Connection::Direct),
        }
    }

    /// A cluster passes every message to every member, so any of them will do.
    pub async fn connect_to_listen(&self) -> RedisResult<PubSub> {
        self.ask_every_host(|client| async move {
            let mut connection = client.get_async_pubsub().await?;
            connection.ping::<()>().await?;
            Ok(connection)
        })
        .await
    }

    /// Tries all hosts at once, so that one that hangs does not hide the others.
    async fn ask_every_host<T, F>(&self, connect: impl Fn(Client) -> F) -> RedisResult<T>
    where
        F: Future<Output = RedisResult<T>>,
    {
        let connect = &connect;
        let attempt = |host| Box::pin(async move { connect(self.resolve(host).await?).await });
        Ok(select_ok(self.hosts.iter().map(attempt).collect::<Vec<_>>()).await?.0)
    }

    async fn resolve(&self, host: &HostPort) -> RedisResult<Client> {
        let Topology::Sentinel { master, login } = &self.topology else {
            return self.client(host, &self.login);
        };
        let mut sentinel = open(self.client(host, login)?).await?;
        let primary: Option<HostPort> = redis::cmd("SENTINEL")
            .arg("GET-MASTER-ADDR-BY-NAME")
            .arg(master)
            .query_async(&mut sentinel)
            .await?;
        let primary =
            primary.ok_or((ErrorKind::Client, "Sentinel knows no master of that name"))?;
        let client = self.client(&primary, &self.login)?;
        // A sentinel that missed a failover still names the old primary.
        match redis::cmd("ROLE").query_async(&mut open(client.clone()).await?).await? {
            Role::Primary { .. } => Ok(client),
            _ => Err((ErrorKind::Client, "Sentinel named a server that is not a primary").into()),
        }
    }

    async fn connect_to_cluster(&self, timeout: Duration) -> RedisResult<ClusterConnection> {
        // The client would wait for every member that it is given, so it gets one that answers.
        let member = self
            .ask_every_host(|client| async move {
                redis::cmd("PING").exec_async(&mut open(client.clone()).await?).await?;
                Ok(client.get_connection_info().clone())
            })
            .await?;
        // Enough retries to follow a redirection. Outages are for the caller to wait out.
        let mut cluster = ClusterClient::builder([member])
            .tcp_settings(address::tcp())
            .connection_timeout(timeout)
            .response_timeout(timeout)
            .retries(3)
            .min_retry_wait(5)
            .max_retry_wait(50);
        if let Some(certificates) = &self.tls {
            cluster = cluster.certs(certificates.clone());
        }
        cluster.build()?.get_async_connection().await
    }
}

async fn open(client: Client) -> RedisResult<MultiplexedConnection> {
    let config =
        AsyncConnectionConfig::new().set_connection_timeout(None).set_response_timeout(None);
    client.get_multiplexed_async_connection_with_config(&config).await
}
