//! Finds at the start what would otherwise fail some writes, obscurely, much later.
//!
//! Nothing here is a prepared statement, which a pooler of the wrong kind could not run.

use std::io::ErrorKind;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use sea_orm::sqlx::postgres::PgConnectOptions;
use sea_orm::sqlx::{self, AssertSqlSafe, ConnectOptions, Connection, PgConnection, Row};
use tokio::time::{Instant, sleep, timeout};
use uuid::Uuid;

use super::connections::Access;
use crate::store::pool::CONNECTION_WAIT;

const RETRY_PAUSE: Duration = Duration::from_millis(200);

pub(super) async fn check(options: &PgConnectOptions, access: Access) -> Result<()> {
    let mut sessions = [connect(options).await?, connect(options).await?];
    let checks = async {
        check_sessions_are_kept(&mut sessions).await?;
        if access == Access::Write { check_writes(&mut sessions[0]).await } else { Ok(()) }
    };
    timeout(CONNECTION_WAIT, checks).await.context("PostgreSQL does not answer")??;
    for session in sessions {
        session.close().await?;
    }
    Ok(())
}

/// Waits for a server that is still starting, as the pool would.
async fn connect(options: &PgConnectOptions) -> Result<PgConnection> {
    let is_starting = |error: &sqlx::Error| match error {
        sqlx::Error::Io(error) => error.kind() == ErrorKind::ConnectionRefused,
        sqlx::Error::Database(error) => error.is_transient_in_connect_phase(),
        _ => false,
    };
    let deadline = Instant::now() + CONNECTION_WAIT;
    loop {
        match timeout(CONNECTION_WAIT, options.connect())
            .await
            .context("PostgreSQL does not answer")?
        {
            Err(error) if is_starting(&error) && Instant::now() < deadline => {
                sleep(RETRY_PAUSE).await
            }
            outcome => return outcome.context("cannot connect to PostgreSQL"),
        }
    }
}

/// A pooler that shares sessions hands out either the one that was used last, or each in turn.
/// The second client shows the first kind, and the second reading the other.
async fn check_sessions_are_kept(sessions: &mut [PgConnection; 2]) -> Result<()> {
    let names = [(); 2].map(|()| Uuid::new_v4().to_string());
    for (session, name) in sessions.iter_mut().zip(&names) {
        text_of(session, &format!("set_config('themekeep.session', '{name}', false)")).await?;
    }
    for (session, name) in sessions.iter_mut().zip(&names) {
        for _ in 0..2 {
            ensure!(
                text_of(session, "current_setting('themekeep.session', true)").await? == *name,
                "`database_url` leads to a pooler in transaction mode, which loses a session's time limits and prepared statements; set PgBouncer's `pool_mode = session` for this database, or connect directly"
            );
        }
    }
    Ok(())
}

async fn check_writes(session: &mut PgConnection) -> Result<()> {
    let encoding = text_of(session, "current_setting('server_encoding')").await?;
    // SQL_ASCII converts nothing, so it keeps any text.
    ensure!(
        matches!(&*encoding, "UTF8" | "SQL_ASCII"),
        "the database's encoding is {encoding}, which cannot hold all text; make one with `createdb --encoding=UTF8 --template=template0`, and restore a backup into it if this one has data"
    );
    ensure!(
        text_of(session, "current_setting('transaction_read_only')").await? == "off",
        "the database is a standby, or read-only; set `database_url` to the primary"
    );
    Ok(())
}

async fn text_of(session: &mut PgConnection, expression: &str) -> Result<String> {
    let row =
        sqlx::raw_sql(AssertSqlSafe(format!("SELECT {expression}"))).fetch_one(session).await?;
    Ok(row.try_get::<Option<String>, _>(0)?.unwrap_or_default())
}
