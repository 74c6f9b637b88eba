//! Opens the database that the settings name, and closes it.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::postgres::{self, Access};
use super::{Connection, Store, sqlite};
use crate::settings::Settings;

impl Store {
    /// Migrates the database if it needs that.
    pub async fn open(settings: &Settings) -> Result<Self> {
        Self::connect(settings, Access::Write).await
    }

    /// For commands that only read: nodes of an older version may be serving from this database,
    /// or it may be a standby.
    pub async fn open_as_it_is(settings: &Settings) -> Result<Self> {
        ensure!(
            settings.database_url.is_some() || sqlite::exists_in(&settings.data_dir),
            "there is no database in {}; give --data-dir or --database-url",
            settings.data_dir.display()
        );
        Self::connect(settings, Access::Read).await
    }

    /// Copies the SQLite database of a folder that no process has open.
    pub fn copy_file(from: &Path, to: &Path) -> Result<()> {
        sqlite::copy_file(from, to)
    }

    /// On SQLite, closing the last connection folds the write-ahead log into the database file.
    pub async fn close(&self) {
        let both = async {
            self.reader.0.current().close().await?;
            self.writer.0.current().close().await
        };
        if !matches!(tokio::time::timeout(Duration::from_secs(3), both).await, Ok(Ok(()))) {
            tracing::warn!("the database connections did not close cleanly");
        }
    }

    async fn connect(settings: &Settings, access: Access) -> Result<Self> {
        let connections = u32::try_from(settings.database_connections).unwrap_or(u32::MAX);
        let Some(url) = &settings.database_url else {
            let folder = &settings.data_dir;
            let opened = Self::open_sqlite(folder, connections, access).await;
            return opened
                .with_context(|| format!("cannot open the database in {}", folder.display()));
        };
        let pool = Connection::new(postgres::open(url.expose(), connections, access).await?);
        Self { reader: pool.clone(), writer: pool, sightings: Default::default() }
            .ready_for(access)
            .await
    }

    async fn open_sqlite(folder: &Path, connections: u32, access: Access) -> Result<Self> {
        let _opening = sqlite::lock_for_opening(folder).await?;
        let writer = Connection::new(sqlite::open(folder, 1, sqlite::SQLITE_WRITER).await?);
        let reader = Connection::new(sqlite::open(folder, connections, sqlite::READER).await?);
        Self { writer, reader, sightings: Default::default() }.ready_for(access).await
    }

    async fn ready_for(self, access: Access) -> Result<Self> {
        match access {
            Access::Write => self.migrate().await?,
            Access::Read => self.ensure_migrated().await?,
        }
        Ok(self)
    }
}
