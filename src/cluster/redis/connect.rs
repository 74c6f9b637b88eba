//! Finds the server behind some hosts, and opens a connection to it. Callers set the time limit.

use futures_util::future::select_ok;
use redis::aio::{MultiplexedConnection, PubSub};
use redis::{AsyncConnectionConfig, Client, ErrorKind, RedisResult, Role};

use super::address::{Address, HostPort, Topology};

impl Address {
    pub async fn connect(&self, hosts: &[HostPort]) -> RedisResult<MultiplexedConnection> {
        self.ask_every_host(hosts, |client| async move {
            let mut connection = open(client).await?;
            redis::cmd("PING").exec_async(&mut connection).await?;
            Ok(connection)
        })
        .await
    }

    /// A cluster passes every message to every member, so any of them will do.
    pub async fn connect_to_listen(&self, hosts: &[HostPort]) -> RedisResult<PubSub> {
        self.ask_every_host(hosts, |client| async move {
            let mut connection = client.get_async_pubsub().await?;
            connection.ping::<()>().await?;
            Ok(connection)
        })
        .await
    }

    /// Tries all hosts at once, so that one that hangs does not hide the others.
    async fn ask_every_host<T, F>(
        &self,
        hosts: &[HostPort],
        connect: impl Fn(Client) -> F,
    ) -> RedisResult<T>
    where
        F: Future<Output = RedisResult<T>>,
    {
        let connect = &connect;
        let attempt = |host| Box::pin(async move { connect(self.resolve(host).await?).await });
        Ok(select_ok(hosts.iter().map(attempt).collect::<Vec<_>>()).await?.0)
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
}

async fn open(client: Client) -> RedisResult<MultiplexedConnection> {
    let config =
        AsyncConnectionConfig::new().set_connection_timeout(None).set_response_timeout(None);
    client.get_multiplexed_async_connection_with_config(&config).await
}
