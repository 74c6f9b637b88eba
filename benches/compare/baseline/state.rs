//! The baseline's connections, with Themekeep's own database settings.

use std::time::Duration;

use sea_orm::sqlx::sqlite::{SqliteJournalMode, SqliteSynchronous};
use sea_orm::{ConnectOptions, Database, DatabaseConnection, Statement};
use themekeep::cluster::redis::Server;
use themekeep::store::SQLITE_WRITER;

use crate::textbook::{Textbook, redis_at};

pub struct State {
    pub reader: DatabaseConnection,
    pub writer: DatabaseConnection,
    pub redis: Server,
    pub lock: Textbook,
}

impl State {
    pub async fn open(database_url: &str, redis_url: &str) -> Self {
        let reader = connect(database_url, 10).await;
        let writer = match database_url.starts_with("sqlite") {
            true => connect(database_url, 1).await,
            false => reader.clone(),
        };
        let lock = Textbook::new(redis_url, Duration::from_secs(5));
        Self { reader, writer, redis: redis_at(redis_url), lock }
    }

    pub fn sql<const N: usize>(&self, sql: &str, values: [sea_orm::Value; N]) -> Statement {
        Statement::from_sql_and_values(self.reader.get_database_backend(), sql, values)
    }
}

async fn connect(url: &str, connections: u32) -> DatabaseConnection {
    let mut options = ConnectOptions::new(url);
    options.max_connections(connections).sqlx_logging(false).test_before_acquire(false);
    options.map_sqlx_sqlite_opts(|sqlite| {
        let sqlite =
            SQLITE_WRITER.iter().fold(sqlite, |sqlite, (name, value)| sqlite.pragma(*name, *value));
        sqlite.journal_mode(SqliteJournalMode::Wal).synchronous(SqliteSynchronous::Full)
    });
    Database::connect(options).await.unwrap()
}
