//! A pool of connections that can be exchanged for a new one while it is in use.

use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::RwLock;
use sea_orm::{
    ConnAcquireErr, ConnectionTrait, DatabaseConnection, DbBackend, DbErr, ExecResult, QueryResult,
    Statement,
};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

/// How long a query waits for a connection.
pub(super) const CONNECTION_WAIT: Duration = Duration::from_secs(10);
/// Each size of a multi-row statement is prepared apart.
pub(super) const CACHED_STATEMENTS: usize = 256;

#[derive(Clone)]
pub struct Pool {
    current: Arc<RwLock<Connections>>,
    backend: DbBackend,
}

pub(super) struct Connections {
    pub all: DatabaseConnection,
    /// On PostgreSQL, transactions leave a quarter of the connections to reads. One that has locked
    /// a row may need to read, which it never could if those that wait for the row had them all.
    transactions: Option<Arc<Semaphore>>,
}

impl From<DatabaseConnection> for Connections {
    fn from(all: DatabaseConnection) -> Self {
        let transactions = (all.get_database_backend() == DbBackend::Postgres).then(|| {
            let size = all.get_postgres_connection_pool().options().get_max_connections() as usize;
            Arc::new(Semaphore::new(size - (size / 4).max(1)))
        });
        Self { all, transactions }
    }
}

impl Pool {
    pub(super) fn new(connections: DatabaseConnection) -> Self {
        let backend = connections.get_database_backend();
        Self { current: Arc::new(RwLock::new(connections.into())), backend }
    }

    pub(super) fn current(&self) -> DatabaseConnection {
        self.current.read().all.clone()
    }

    /// Waits until another transaction may begin. It keeps the permit for as long as it lasts.
    pub(super) async fn turn(&self) -> Result<Option<OwnedSemaphorePermit>, DbErr> {
        let Some(turns) = self.current.read().transactions.clone() else { return Ok(None) };
        let turn = tokio::time::timeout(CONNECTION_WAIT, turns.acquire_owned()).await;
        turn.map(Result::ok).map_err(|_| DbErr::ConnectionAcquire(ConnAcquireErr::Timeout))
    }

    /// Where a new pool is put. It does not keep the connections open.
    pub(super) fn slot(&self) -> Weak<RwLock<Connections>> {
        Arc::downgrade(&self.current)
    }
}

#[async_trait::async_trait]
impl ConnectionTrait for Pool {
    fn get_database_backend(&self) -> DbBackend {
        self.backend
    }

    async fn execute_raw(&self, statement: Statement) -> Result<ExecResult, DbErr> {
        self.current().execute_raw(statement).await
    }

    async fn execute_unprepared(&self, sql: &str) -> Result<ExecResult, DbErr> {
        self.current().execute_unprepared(sql).await
    }

    async fn query_one_raw(&self, statement: Statement) -> Result<Option<QueryResult>, DbErr> {
        self.current().query_one_raw(statement).await
    }

    async fn query_all_raw(&self, statement: Statement) -> Result<Vec<QueryResult>, DbErr> {
        self.current().query_all_raw(statement).await
    }
}
