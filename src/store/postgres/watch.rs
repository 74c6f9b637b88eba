//! Exchanges the whole pool when it no longer reaches a server that takes writes.
//!
//! The driver pings each connection that comes back, with no time limit and no hook. One that goes
//! silent just then keeps its place until TCP gives up, and only a new pool has that place free.
//! Losing even two is too many: whoever has locked a row then finds no connection to read with, since
//! those who wait for the row have the rest. Such a loss cannot be seen, so any silence counts.

use std::sync::Weak;
use std::time::Duration;

use parking_lot::RwLock;
use sea_orm::DatabaseConnection;
use sea_orm::sqlx::{self, PgPool};
use tokio::time::{sleep, timeout};

use super::connections::Silence;
use crate::store::pool::{CONNECTION_WAIT, Connections};

pub const TAKES_WRITES: &str = "SELECT current_setting('transaction_read_only') = 'off'";
const PAUSE: Duration = Duration::from_secs(2);

/// Ends when the pool is closed or dropped.
pub(super) async fn keep_usable(
    slot: Weak<RwLock<Connections>>,
    mut silence: Silence,
    new_pool: impl Fn() -> (PgPool, Silence),
) {
    loop {
        sleep(PAUSE).await;
        let Some(slot) = slot.upgrade() else { return };
        let pool = slot.read().all.get_postgres_connection_pool().clone();
        let fault = match silence.was_met() {
            true => Some("a connection has gone silent"),
            false => probe(&pool).await,
        };
        if pool.is_closed() {
            return;
        }
        let Some(fault) = fault else { continue };
        tracing::warn!(fault, "dropping the connections to the database");
        let next;
        (next, silence) = new_pool();
        *slot.write() = DatabaseConnection::from(next).into();
        // Statements that are under way go on. Closing would wait for the silent ones too.
        tokio::spawn(async move { timeout(CONNECTION_WAIT, pool.close()).await });
    }
}

/// Why the pool is of no use, if it is not.
async fn probe(pool: &PgPool) -> Option<&'static str> {
    // This is longer than `lock_timeout`, so a pool that only waits for rows is kept.
    match timeout(CONNECTION_WAIT, sqlx::query_scalar(TAKES_WRITES).fetch_one(pool)).await {
        Ok(Ok(false)) => Some("the database is read-only"),
        Err(_) | Ok(Err(sqlx::Error::PoolTimedOut)) => Some("the database does not answer"),
        // The driver replaces a connection that fails outright.
        Ok(Ok(true) | Err(_)) => None,
    }
}

#[cfg(test)]
mod tests {
    use super::{CONNECTION_WAIT, Duration, PAUSE};
    use crate::store::connection::STATEMENT_TIMEOUT;
    use crate::store::postgres::connections::PING_WAIT;

    /// The fault tests show that a node recovers. A loaded machine cannot show how soon.
    #[test]
    fn the_waits_on_silent_connections_end_within_30_seconds() {
        // The probe that is under way may have a silent connection, and so may the next pool.
        let until_a_good_pool = 2 * (PAUSE + CONNECTION_WAIT);
        let until_work_lets_go = STATEMENT_TIMEOUT + PING_WAIT + PAUSE;
        assert!(until_a_good_pool.max(until_work_lets_go) <= Duration::from_secs(30));
    }
}
