//! The embedded database: one file in the data directory, flushed at every commit.

use std::fs::{DirBuilder, File};
use std::path::Path;

use anyhow::{Result, ensure};
use libsqlite3_sys::{SQLITE_DBCONFIG_ENABLE_QPSG, sqlite3_db_config};
use sea_orm::sqlx::sqlite::{
    SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous,
};
use sea_orm::sqlx::{self, ConnectOptions, SqliteConnection};

use super::pool::{CACHED_STATEMENTS, CONNECTION_WAIT, Pool};

const FILE: &str = "themekeep.db";

/// With the defaults, a commit to hundreds of templates overflows the cache, spills its statement
/// journals to disk, and sets off a checkpoint each time. None of these affects durability.
pub const SQLITE_WRITER: &[(&str, &str)] = &[
    ("cache_size", "-12000"),
    ("temp_store", "MEMORY"),
    ("wal_autocheckpoint", "10000"),
    ("journal_size_limit", "67108864"),
];

/// Any commit empties a reader's cache, and the system has the pages anyway.
pub(super) const READER: &[(&str, &str)] = &[("cache_size", "-512")];

pub(super) fn exists_in(folder: &Path) -> bool {
    folder.join(FILE).is_file()
}

/// Makes the folder, and keeps other processes from opening it until the result is dropped.
/// SQLite does not wait for another process while it switches a new file to WAL.
pub(super) async fn lock_for_opening(folder: &Path) -> Result<File> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    let lock = File::create(folder.join("opening.lock"))?;
    Ok(tokio::task::spawn_blocking(move || lock.lock().map(|()| lock)).await??)
}

pub(super) async fn open(
    folder: &Path,
    connections: u32,
    pragmas: &'static [(&str, &str)],
) -> Result<Pool> {
    let options = pragmas
        .iter()
        .fold(SqliteConnectOptions::new(), |options, (name, value)| options.pragma(*name, *value))
        .filename(folder.join(FILE))
        .create_if_missing(true)
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Full)
        // On macOS, a plain `fsync` leaves the bytes in the disk's cache.
        .pragma("fullfsync", "ON")
        .busy_timeout(CONNECTION_WAIT)
        .statement_cache_capacity(CACHED_STATEMENTS)
        .disable_statement_logging();
    let pool = SqlitePoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(CONNECTION_WAIT)
        .test_before_acquire(false)
        .after_connect(|connection, _| Box::pin(keep_plans(connection)));
    Ok(Pool::new(pool.connect_with(options).await?.into()))
}

/// Otherwise SQLite prepares a statement again whenever a value, such as its `LIMIT`, is bound.
#[allow(unsafe_code, reason = "no pragma sets this, and the driver has no safe binding for it")]
async fn keep_plans(connection: &mut SqliteConnection) -> sqlx::Result<()> {
    let (mut locked, mut is_on) = (connection.lock_handle().await?, 0);
    let handle = locked.as_raw_handle().as_ptr();
    // SAFETY: the handle is open and locked, and this option takes an `int` and an `int *`.
    unsafe { sqlite3_db_config(handle, SQLITE_DBCONFIG_ENABLE_QPSG, 1, &raw mut is_on) };
    (is_on == 1)
        .then_some(())
        .ok_or_else(|| sqlx::Error::Configuration("SQLite cannot keep its plans".into()))
}

pub(super) fn copy_file(from: &Path, to: &Path) -> Result<()> {
    ensure!(exists_in(from), "there is no backup in {}", from.display());
    let log = std::fs::metadata(from.join(format!("{FILE}-wal")));
    ensure!(
        !log.is_ok_and(|log| log.len() > 0),
        "{} is in use, or was not closed; run `themekeep backup` on it, and restore that",
        from.display()
    );
    // Not `fs::copy`, which would keep a backup's read-only permissions.
    std::io::copy(&mut File::open(from.join(FILE))?, &mut File::create(to.join(FILE))?)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use sea_orm::sqlx;

    #[tokio::test]
    async fn every_commit_is_flushed_through_the_disks_cache() {
        let folder = tempfile::tempdir().unwrap();
        let pool = super::open(folder.path(), 1, super::SQLITE_WRITER).await.unwrap().current();
        for (pragma, full) in [("PRAGMA synchronous", 2), ("PRAGMA fullfsync", 1)] {
            let value = sqlx::query_scalar::<_, i64>(pragma);
            assert_eq!(value.fetch_one(pool.get_sqlite_connection_pool()).await.unwrap(), full);
        }
    }
}
