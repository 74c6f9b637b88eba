//! Orders a removal against those who add to what it removes, where no row stands for both.

use sea_orm::ConnectionTrait;

use super::{Result, Transaction};

impl Transaction {
    /// Waits for every transaction that holds off removals, and keeps new ones waiting.
    pub(super) async fn lock_for_removal(&self) -> Result<()> {
        self.take("pg_advisory_xact_lock").await
    }

    /// What this transaction reads from here on, no takedown or purge changes before it ends.
    pub(super) async fn hold_off_removals(&self) -> Result<()> {
        self.take("pg_advisory_xact_lock_shared").await
    }

    /// On SQLite, a writing transaction has the whole database.
    async fn take(&self, lock: &str) -> Result<()> {
        if self.is_postgres() {
            let sql = format!("SELECT {lock}(hashtext('themekeep removals'))");
            self.execute_unprepared(&sql).await?;
        }
        Ok(())
    }
}
