//! Stops a node's write inside PostgreSQL, at an exact step.

use sea_orm::sqlx::{self, AssertSqlSafe, Connection, PgConnection};

use crate::support::client::Request;
use crate::support::eventually;
use crate::support::proxy::Proxy;

/// It has no `lock_timeout`, so that a slow machine does not end the wait.
const STALL: &str = "
    SELECT pg_advisory_lock(1);
    CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql SET lock_timeout = 0
        AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN NULL; END'";
const AT_THE_WRITE: &str = "INITIALLY IMMEDIATE";
const AT_THE_COMMIT: &str = "INITIALLY DEFERRED";

pub struct Stall(PgConnection);

impl Stall {
    pub async fn before_commit(database: &str) -> Self {
        Self::start(database, "rooms", AT_THE_WRITE).await
    }

    async fn start(database: &str, table: &str, step: &str) -> Self {
        let trigger = format!(
            "CREATE CONSTRAINT TRIGGER stall AFTER UPDATE ON {table} {step} FOR EACH ROW EXECUTE FUNCTION stall()"
        );
        let mut connection = PgConnection::connect(database).await.unwrap();
        for statement in [STALL, &trigger] {
            sqlx::raw_sql(AssertSqlSafe(statement)).execute(&mut connection).await.unwrap();
        }
        Self(connection)
    }

    pub async fn until_reached(&mut self) {
        let waiting = "SELECT 1 FROM pg_locks JOIN pg_database ON database = oid
            WHERE datname = current_database() AND locktype = 'advisory' AND NOT granted";
        eventually("a write has stalled", async || {
            !sqlx::query(waiting).fetch_all(&mut self.0).await.unwrap().is_empty()
        })
        .await;
    }

    /// Returns once the stalled transaction has ended.
    pub async fn release(mut self) {
        for statement in ["SELECT pg_advisory_unlock(1)", "DROP FUNCTION stall CASCADE"] {
            sqlx::raw_sql(statement).execute(&mut self.0).await.unwrap();
        }
    }
}

/// Cuts a node off while `database` commits its `write` to `table`, which so lands unknown to the node.
pub async fn lose_answer_to_commit(
    (database, to_database): (&str, &Proxy),
    table: &str,
    write: impl Fn() -> Request,
) {
    let mut stall = Stall::start(database, table, AT_THE_COMMIT).await;
    let cut = async {
        stall.until_reached().await;
        to_database.cut();
    };
    // It is refused at first if it meets a connection that an earlier fault has ended.
    let is_in_doubt = async || write().await.json()["code"] == "outcome_unknown";
    tokio::join!(eventually("the write's outcome is unknown", is_in_doubt), cut);
    stall.release().await;
    to_database.restore();
}
