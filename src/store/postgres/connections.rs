//! The driver's pool, with our settings on every session and a limit on every wait that it offers
//! a hook for.

use std::io::ErrorKind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use sea_orm::sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sea_orm::sqlx::{self, Connection, PgConnection, PgPool, Row};

use crate::store::pool::CONNECTION_WAIT;

const PING_IF_IDLE_FOR: Duration = Duration::from_millis(500);
pub(super) const PING_WAIT: Duration = Duration::from_secs(3);

/// Without the time limits, a frozen node would keep a template's row locked for ever. The guards
/// lock a row and then read what others have committed, which a stricter isolation level refuses.
///
/// These are statements because a pooler refuses or drops the options of a connection.
const SESSION: &str = "SET idle_in_transaction_session_timeout = '5s'; SET lock_timeout = '8s';
    SET default_transaction_isolation = 'read committed'; SELECT pg_is_in_recovery()";

#[derive(Clone, Copy, PartialEq)]
pub enum Access {
    Write,
    /// A standby will do.
    Read,
}

/// Whether any connection of one pool has failed to answer.
#[derive(Clone, Default)]
pub(super) struct Silence(Arc<AtomicBool>);

impl Silence {
    pub fn was_met(&self) -> bool {
        self.0.load(Relaxed)
    }

    /// An error and not `false`, after which the driver would take its leave, and wait again.
    async fn answers(self, exchange: impl Future<Output = sqlx::Result<()>>) -> sqlx::Result<bool> {
        let Ok(answer) = tokio::time::timeout(PING_WAIT, exchange).await else {
            self.0.store(true, Relaxed);
            return Err(sqlx::Error::Io(ErrorKind::TimedOut.into()));
        };
        answer.map(|()| true)
    }
}

/// Opens its connections as they are needed.
pub(super) fn pool(
    options: PgConnectOptions,
    connections: u32,
    access: Access,
) -> (PgPool, Silence) {
    let silence = Silence::default();
    let (before, after) = (silence.clone(), silence.clone());
    let pool = PgPoolOptions::new()
        .max_connections(connections)
        .acquire_timeout(CONNECTION_WAIT)
        .test_before_acquire(false)
        .after_connect(move |connection, _| Box::pin(set_up(connection, access)))
        .before_acquire(move |connection, known| {
            let (is_fresh, silence) = (known.idle_for < PING_IF_IDLE_FOR, before.clone());
            Box::pin(async move { Ok(is_fresh || silence.answers(connection.ping()).await?) })
        })
        // The driver would wait with no limit for the rest of a statement that was given up.
        // After any other, there is nothing to flush, and this costs no round trip.
        .after_release(move |connection, _| Box::pin(after.clone().answers(connection.flush())))
        .connect_lazy_with(options);
    (pool, silence)
}

/// On an error, the driver closes the connection and tries another.
async fn set_up(connection: &mut PgConnection, access: Access) -> sqlx::Result<()> {
    let is_standby: bool = sqlx::raw_sql(SESSION).fetch_one(connection).await?.try_get(0)?;
    match is_standby && access == Access::Write {
        true => Err(sqlx::Error::Configuration("the database is a standby".into())),
        false => Ok(()),
    }
}
