//! Opens and migrates the database. Several processes may do so at the same moment.

use std::fs::{DirBuilder, File};
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use sea_orm::sqlx::sqlite::{SqliteJournalMode, SqliteSynchronous};
use sea_orm::{ConnectOptions, ConnectionTrait, Database};
use sea_orm_migration::MigratorTrait;
use uuid::Uuid;

use super::migrations::Migrator;
use super::{Connection, Store};
use crate::settings::Settings;

const SQLITE_FILE: &str = "themekeep.db";
const CONNECTION_WAIT: Duration = Duration::from_secs(10);
/// Each size of a multi-row statement is prepared apart.
const CACHED_STATEMENTS: usize = 256;

/// With the defaults, a commit to hundreds of templates overflows the cache, spills its statement
/// journals to disk, and sets off a checkpoint each time. None of these affects durability.
pub const SQLITE_WRITER: &[(&str, &str)] = &[
    ("cache_size", "-12000"),
    ("temp_store", "MEMORY"),
    ("wal_autocheckpoint", "10000"),
    ("journal_size_limit", "67108864"),
];

#[derive(Clone, Copy, PartialEq)]
enum Migrate {
    IfNeeded,
    Never,
}

impl Store {
    pub async fn open(settings: &Settings) -> Result<Self> {
        Self::connect(settings, Migrate::IfNeeded).await
    }

    /// For commands that only read: nodes of an older version may be serving from this database.
    pub async fn open_as_it_is(settings: &Settings) -> Result<Self> {
        ensure!(
            settings.database_url.is_some() || Self::exists_in(&settings.data_dir),
            "there is no database in {}; give --data-dir or --database-url",
            settings.data_dir.display()
        );
        Self::connect(settings, Migrate::Never).await
    }

    async fn connect(settings: &Settings, migrate: Migrate) -> Result<Self> {
        match &settings.database_url {
            Some(url) => {
                Self::open_postgres(url.expose(), settings.database_connections, migrate).await
            }
            None => Self::open_sqlite(&settings.data_dir, settings.database_connections, migrate)
                .await
                .with_context(|| {
                    format!("cannot open the database in {}", settings.data_dir.display())
                }),
        }
    }

    fn exists_in(folder: &Path) -> bool {
        folder.join(SQLITE_FILE).is_file()
    }

    /// Copies the SQLite database of a folder that no process has open.
    pub fn copy_file(from: &Path, to: &Path) -> Result<()> {
        ensure!(Self::exists_in(from), "there is no backup in {}", from.display());
        let log = std::fs::metadata(from.join(format!("{SQLITE_FILE}-wal")));
        ensure!(
            !log.is_ok_and(|log| log.len() > 0),
            "{} is in use, or was not closed; run `themekeep backup` on it, and restore that",
            from.display()
        );
        // Not `fs::copy`, which would keep a backup's read-only permissions.
        std::io::copy(
            &mut File::open(from.join(SQLITE_FILE))?,
            &mut File::create(to.join(SQLITE_FILE))?,
        )?;
        Ok(())
    }

    async fn open_postgres(url: &str, connections: usize, migrate: Migrate) -> Result<Self> {
        // Checked here because the driver would quote the URL, password and all.
        ensure!(
            url::Url::parse(url).is_ok_and(|url| matches!(url.scheme(), "postgres" | "postgresql")),
            "`database_url` must look like postgres://user:password@host/database, with special characters percent-encoded"
        );
        let mut options = pool_options(url, connections);
        // Without these, a frozen node would keep a template's row locked for ever.
        options.map_sqlx_postgres_opts(|postgres| {
            let limits = [("idle_in_transaction_session_timeout", "5s"), ("lock_timeout", "8s")];
            postgres.options(limits).statement_cache_capacity(CACHED_STATEMENTS)
        });
        let pool =
            Connection(Database::connect(options).await.context("cannot connect to PostgreSQL")?);
        let store = Self { reader: pool.clone(), writer: pool };
        store.migrate(migrate).await?;
        Ok(store)
    }

    async fn open_sqlite(folder: &Path, connections: usize, migrate: Migrate) -> Result<Self> {
        let mut builder = DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder)?;

        // SQLite does not wait for another process while it switches a new file to WAL.
        let opening = File::create(folder.join("opening.lock"))?;
        let _opening =
            tokio::task::spawn_blocking(move || opening.lock().map(|()| opening)).await??;

        let connect = |connections, pragmas: &'static [(&str, &str)]| {
            let file = folder.join(SQLITE_FILE);
            let mut options = pool_options("sqlite://", connections);
            options.map_sqlx_sqlite_opts(move |sqlite| {
                pragmas
                    .iter()
                    .fold(sqlite, |sqlite, (name, value)| sqlite.pragma(*name, *value))
                    .filename(&file)
                    .create_if_missing(true)
                    .journal_mode(SqliteJournalMode::Wal)
                    .synchronous(SqliteSynchronous::Full)
                    .busy_timeout(CONNECTION_WAIT)
                    .statement_cache_capacity(CACHED_STATEMENTS)
            });
            Database::connect(options)
        };
        let writer = Connection(connect(1, SQLITE_WRITER).await?);
        let store = Self { writer, reader: Connection(connect(connections, &[]).await?) };
        store.migrate(migrate).await?;
        Ok(store)
    }

    async fn migrate(&self, migrate: Migrate) -> Result<()> {
        let transaction = self.begin().await?;
        let unhurried = &transaction.0;
        if !self.is_embedded() {
            const ONE_AT_A_TIME: &str = "SET LOCAL lock_timeout = '10min'; SELECT pg_advisory_xact_lock(hashtext('themekeep migrations'))";
            unhurried.execute_unprepared(ONE_AT_A_TIME).await?;
        }
        Migrator::install(unhurried).await?;
        let known = Migrator::migrations();
        let applied = Migrator::get_migration_models(unhurried).await?;
        for applied in &applied {
            ensure!(
                known.iter().any(|migration| migration.name() == applied.version),
                "a newer version of Themekeep has written this database (migration {}); run that version or a later one",
                applied.version
            );
        }
        ensure!(
            migrate == Migrate::IfNeeded || applied.len() == known.len(),
            "this database is empty or from an older version of Themekeep; use that version, or start this one's server to migrate it"
        );
        Migrator::up(unhurried, None).await.context("cannot migrate the database")?;
        let name_it = "INSERT INTO deployment (id, store_marked) SELECT $1, FALSE WHERE NOT EXISTS (SELECT 1 FROM deployment)";
        transaction.run(name_it, [Uuid::new_v4().into()]).await?;
        Ok(transaction.commit().await?)
    }

    /// On SQLite, closing the last connection folds the write-ahead log into the database file.
    pub async fn close(&self) {
        let both = async {
            self.reader.0.close_by_ref().await?;
            self.writer.0.close_by_ref().await
        };
        if !matches!(tokio::time::timeout(Duration::from_secs(3), both).await, Ok(Ok(()))) {
            tracing::warn!("the database connections did not close cleanly");
        }
    }
}

fn pool_options(url: &str, connections: usize) -> ConnectOptions {
    let mut options = ConnectOptions::new(url);
    options
        .max_connections(u32::try_from(connections).unwrap_or(u32::MAX))
        .acquire_timeout(CONNECTION_WAIT)
        .test_before_acquire_if_idle_for(Duration::from_millis(500))
        .sqlx_logging(false);
    options
}
