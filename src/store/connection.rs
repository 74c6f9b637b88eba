//! A connection or transaction on which no statement waits for ever, with helpers for plain SQL.
//!
//! Plain SQL numbers its parameters (`$1`), and may say `{now}` for the database's clock and
//! `{for_update}` to lock the rows that it selects.

use std::time::Duration;

use sea_orm::{
    ActiveModelTrait, ConnAcquireErr, ConnectionTrait, DatabaseTransaction, DbBackend, DbErr,
    EntityTrait, ExecResult, FromQueryResult, IntoActiveModel, QueryResult, Statement,
    TryGetableMany, Value,
};

use crate::model::{Problem, Result};

const STATEMENT_TIMEOUT: Duration = Duration::from_secs(30);
/// Enough to spread a round trip thinly, and few enough sizes to keep each one prepared.
pub(super) const ROWS_PER_STATEMENT: usize = 64;

#[derive(Clone)]
pub(super) struct Connection<C>(pub C);

pub(super) type Transaction = Connection<DatabaseTransaction>;

pub(super) async fn in_time<T>(work: impl Future<Output = Result<T, DbErr>>) -> Result<T, DbErr> {
    let outcome = tokio::time::timeout(STATEMENT_TIMEOUT, work).await;
    outcome.unwrap_or(Err(DbErr::ConnectionAcquire(ConnAcquireErr::Timeout)))
}

impl<C: ConnectionTrait + Send> Connection<C> {
    fn is_postgres(&self) -> bool {
        self.0.get_database_backend() == DbBackend::Postgres
    }

    fn statement(&self, sql: &str, values: impl IntoIterator<Item = Value>) -> Statement {
        // PostgreSQL's `now()` would be the start of the transaction. SQLite has no row locks:
        // there, a writing transaction has the whole database.
        let (now, for_update) = match self.is_postgres() {
            true => (
                "CAST(extract(epoch FROM clock_timestamp()) * 1000 AS bigint)",
                "FOR NO KEY UPDATE",
            ),
            false => ("CAST(unixepoch('subsec') * 1000 AS integer)", ""),
        };
        let sql = sql.replace("{now}", now).replace("{for_update}", for_update);
        Statement::from_sql_and_values(self.0.get_database_backend(), sql, values)
    }

    /// Returns how many rows the statement changed.
    pub async fn run(&self, sql: &str, values: impl IntoIterator<Item = Value>) -> Result<u64> {
        Ok(self.execute_raw(self.statement(sql, values)).await?.rows_affected())
    }

    pub async fn rows<T: FromQueryResult>(
        &self,
        sql: &str,
        values: impl IntoIterator<Item = Value>,
    ) -> Result<Vec<T>> {
        let rows = self.query_all_raw(self.statement(sql, values)).await?;
        rows.iter().map(|row| Ok(T::from_query_result(row, "")?)).collect()
    }

    pub async fn row<T: FromQueryResult>(
        &self,
        sql: &str,
        values: impl IntoIterator<Item = Value>,
    ) -> Result<Option<T>> {
        Ok(self.rows(sql, values).await?.pop())
    }

    /// Reads each row as a single value or a tuple.
    pub async fn tuples<T: TryGetableMany>(
        &self,
        sql: &str,
        values: impl IntoIterator<Item = Value>,
    ) -> Result<Vec<T>> {
        let rows = self.query_all_raw(self.statement(sql, values)).await?;
        rows.iter().map(|row| Ok(row.try_get_many_by_index()?)).collect()
    }

    pub async fn tuple<T: TryGetableMany>(
        &self,
        sql: &str,
        values: impl IntoIterator<Item = Value>,
    ) -> Result<Option<T>> {
        Ok(self.tuples(sql, values).await?.pop())
    }

    pub async fn insert_all<A: ActiveModelTrait + Send>(
        &self,
        rows: Vec<<A::Entity as EntityTrait>::Model>,
    ) -> Result<(), DbErr>
    where
        <A::Entity as EntityTrait>::Model: IntoActiveModel<A>,
    {
        let mut rows = rows.into_iter();
        while rows.len() > 0 {
            let chunk =
                rows.by_ref().take(ROWS_PER_STATEMENT).map(IntoActiveModel::into_active_model);
            let insert = A::Entity::insert_many(chunk);
            insert.exec_without_returning(self).await?;
        }
        Ok(())
    }

    /// `($1, $2), ($3, $4)` and so on, numbered from `first`. They must be a statement's last parameters.
    pub fn placeholders(&self, first: usize, rows: usize, columns: usize) -> String {
        // SQLite finds a numbered parameter by a linear search, and a bare one at once.
        let one = |number: usize| {
            if self.is_postgres() || first > 1 { format!("${number}") } else { "?".to_owned() }
        };
        let row = |row: usize| {
            let cells: Vec<String> =
                (0..columns).map(|column| one(first + row * columns + column)).collect();
            format!("({})", cells.join(", "))
        };
        (0..rows).map(row).collect::<Vec<_>>().join(", ")
    }

    /// The list for an `IN`, padded to a power of two so that few sizes need preparing.
    pub fn list<T: Clone + Into<Value>>(&self, first: usize, items: &[T]) -> (String, Vec<Value>) {
        let padded = items.iter().cycle().take(items.len().next_power_of_two());
        let values: Vec<Value> = padded.cloned().map(Into::into).collect();
        (self.placeholders(first, 1, values.len()), values)
    }
}

impl Transaction {
    pub async fn commit(self) -> Result<()> {
        let embedded = !self.is_postgres();
        in_time(self.0.commit()).await.map_err(|error| {
            // A full disk is the one failure after which nothing can have been written.
            if embedded && super::error::is_disk_full(&error) {
                return error.into();
            }
            tracing::error!(%error, "the database failed during a commit");
            Problem::outcome_unknown()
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
