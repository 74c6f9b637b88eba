//! A pool of connections that can be exchanged for a new one while it is in use.

use std::sync::{Arc, Weak};
use std::time::Duration;

use parking_lot::RwLock;
use sea_orm::{
    ConnectionTrait, DatabaseConnection, DbBackend, DbErr, ExecResult, QueryResult, Statement,
};

/// How long a query waits for a connection.
pub(super) const CONNECTION_WAIT: Duration = Duration::from_secs(10);
/// Each size of a multi-row statement is prepared apart.
pub(super) const CACHED_STATEMENTS: usize = 256;

#[derive(Clone)]
pub struct Pool {
    current: Arc<RwLock<DatabaseConnection>>,
    backend: DbBackend,
}

impl Pool {
    pub(super) fn new(connections: DatabaseConnection) -> Self {
        let backend = connections.get_database_backend();
        Self { current: Arc::new(RwLock::new(connections)), backend }
    }

    pub(super) fn current(&self) -> DatabaseConnection {
        self.current.read().clone()
    }

    /// Where a new pool is put. It does not keep the connections open.
    pub(super) fn slot(&self) -> Weak<RwLock<DatabaseConnection>> {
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
