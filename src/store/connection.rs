//! A connection or transaction on which no statement waits for ever, with helpers for plain SQL.
//!
//! Plain SQL numbers its parameters (`$1`), and may say `{now}` for the database's clock and
//! `{for_update}` to lock the rows that it selects.

use std::sync::Arc;
use std::time::Duration;

use sea_orm::sea_query::{Expr, Query, SelectStatement};
use sea_orm::{
    ConnAcquireErr, ConnectionTrait, DatabaseTransaction, DbBackend, DbErr, EntityTrait,
    ExecResult, QueryResult, QuerySelect, QueryTrait, Select, Statement, Value,
};
use tokio::sync::OwnedSemaphorePermit;

use super::error::{self, Error};
use super::subscribers::Subscribers;
use crate::model::Timestamp;

/// The longest that a connection which has gone silent holds up its work.
pub(super) const STATEMENT_TIMEOUT: Duration = Duration::from_secs(25);
/// Enough to spread a round trip thinly, and few enough sizes to keep each one prepared.
pub(super) const ROWS_PER_STATEMENT: usize = 64;

#[derive(Clone)]
pub struct Connection<C>(
    pub(super) C,
    /// A transaction's turn at the pool.
    #[expect(dead_code, reason = "it is kept only to be dropped")]
    Option<Arc<OwnedSemaphorePermit>>,
    Arc<Subscribers>,
);

impl<C> Connection<C> {
    pub(super) fn new(inner: C) -> Self {
        Self(inner, None, Arc::default())
    }

    /// For a transaction that was begun on this connection.
    pub(super) fn wrap<T>(&self, transaction: T) -> Connection<T> {
        Connection(transaction, None, self.2.clone())
    }

    pub(super) fn subscribers(&self) -> &Subscribers {
        &self.2
    }

    pub(super) fn during(self, turn: Option<OwnedSemaphorePermit>) -> Self {
        Self(self.0, turn.map(Arc::new), self.2)
    }
}

/// Dropping it rolls it back.
pub type Transaction = Connection<DatabaseTransaction>;

/// The list for an `IN`, padded to a power of two so that few sizes need preparing.
pub(super) fn padded<T: Clone>(items: &[T]) -> impl Iterator<Item = T> {
    items.iter().cycle().take(items.len().next_power_of_two()).cloned()
}

/// For `EXISTS`.
pub(super) fn any(rows: Select<impl EntityTrait>) -> SelectStatement {
    rows.select_only().expr(Expr::val(1)).into_query()
}

pub(super) async fn in_time<T>(work: impl Future<Output = Result<T, DbErr>>) -> Result<T, DbErr> {
    let outcome = tokio::time::timeout(STATEMENT_TIMEOUT, work).await;
    outcome.unwrap_or(Err(DbErr::ConnectionAcquire(ConnAcquireErr::Timeout)))
}

impl<C: ConnectionTrait + Send> Connection<C> {
    pub(super) fn is_postgres(&self) -> bool {
        self.0.get_database_backend() == DbBackend::Postgres
    }

    fn clock_sql(&self) -> &'static str {
        // PostgreSQL's `now()` would be the start of the transaction.
        match self.is_postgres() {
            true => "CAST(extract(epoch FROM clock_timestamp()) * 1000 AS bigint)",
            false => "CAST(unixepoch('subsec') * 1000 AS integer)",
        }
    }

    /// The database's clock, for use in a query.
    pub(super) fn clock(&self) -> Expr {
        Expr::cust(self.clock_sql())
    }

    /// What the database's clock reads.
    pub async fn now(&self) -> error::Result<Timestamp> {
        let row = self.query_one(Query::select().expr(self.clock())).await?;
        Ok(row.ok_or(Error::Unreachable)?.try_get_by_index(0)?)
    }

    /// Plain SQL, for what the builder cannot say or says too slowly.
    pub(super) fn statement(
        &self,
        sql: &str,
        values: impl IntoIterator<Item = Value>,
    ) -> Statement {
        // SQLite has no row locks: there, a writing transaction has the whole database.
        let for_update = if self.is_postgres() { "FOR NO KEY UPDATE" } else { "" };
        let sql = sql.replace("{now}", self.clock_sql()).replace("{for_update}", for_update);
        Statement::from_sql_and_values(self.0.get_database_backend(), sql, values)
    }
}

impl Transaction {
    /// For a transaction that waits on the object store, which PostgreSQL would soon end as idle.
    pub(super) async fn allow_pauses(&self, longest: Duration) -> error::Result<()> {
        if self.is_postgres() {
            let seconds = longest.as_secs();
            let sql = format!("SET LOCAL idle_in_transaction_session_timeout = '{seconds}s'");
            self.execute_unprepared(&sql).await?;
        }
        Ok(())
    }

    /// Unlike a drop, this returns only once its rows are free again.
    pub(super) async fn roll_back(self) -> error::Result<()> {
        Ok(in_time(self.0.rollback()).await?)
    }

    pub async fn commit(self) -> error::Result<()> {
        let embedded = !self.is_postgres();
        in_time(self.0.commit()).await.map_err(|error| {
            // A full disk is the one failure after which nothing can have been written.
            if embedded && error::is_disk_full(&error) {
                return error.into();
            }
            tracing::error!(%error, "the database failed during a commit");
            Error::OutcomeUnknown
        })
    }
}

#[async_trait::async_trait]
impl<C: ConnectionTrait + Send> ConnectionTrait for Connection<C> {
    fn get_database_backend(&self) -> DbBackend {
        self.0.get_database_backend()
    }

    async fn execute_raw(&self, statement: Statement) -> Result<ExecResult, DbErr> {
        in_time(self.0.execute_raw(statement)).await
    }

    async fn execute_unprepared(&self, sql: &str) -> Result<ExecResult, DbErr> {
        in_time(self.0.execute_unprepared(sql)).await
    }

    async fn query_one_raw(&self, statement: Statement) -> Result<Option<QueryResult>, DbErr> {
        in_time(self.0.query_one_raw(statement)).await
    }

    async fn query_all_raw(&self, statement: Statement) -> Result<Vec<QueryResult>, DbErr> {
        in_time(self.0.query_all_raw(statement)).await
    }
}
