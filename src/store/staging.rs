//! Which staged batches are still needed. Once one is not, it never is again.

use std::time::Duration;

use super::{Store, Transaction};
use crate::model::{Code, JobId, Result};

/// Of a job: it may still run, and so needs its batch and its pins.
pub(super) const MAY_RUN: &str =
    "(state IN ('queued', 'running') OR (state = 'failed' AND NOT expired))";

impl Store {
    /// Comes before the first byte of a batch is staged.
    pub async fn begin_arrival(&self, id: JobId) -> Result<()> {
        self.writer.run("INSERT INTO arrivals VALUES ($1, {now})", [id.into()]).await.map(drop)
    }

    pub async fn abandon_arrival(&self, id: JobId) -> Result<()> {
        self.writer.run("DELETE FROM arrivals WHERE id = $1", [id.into()]).await.map(drop)
    }

    /// Gives up on the failed jobs, and the arrivals, that are older than `retention`.
    pub async fn expire_staging(&self, retention: Duration) -> Result<()> {
        for sql in [
            "UPDATE jobs SET expired = TRUE WHERE state = 'failed' AND NOT expired AND finished_at < {now} - $1",
            "DELETE FROM arrivals WHERE started_at < {now} - $1",
        ] {
            self.writer.run(sql, [(retention.as_millis() as i64).into()]).await?;
        }
        Ok(())
    }

    /// One statement, so that an arrival which is just becoming a job is seen as one or the other.
    pub async fn needs_staging(&self, id: JobId) -> Result<bool> {
        let sql = format!(
            "SELECT id FROM arrivals WHERE id = $1 UNION ALL SELECT id FROM jobs WHERE id = $1 AND {MAY_RUN}"
        );
        Ok(self.reader.tuple::<JobId>(&sql, [id.into()]).await?.is_some())
    }
}

impl Transaction {
    pub(super) async fn adopt_arrival(&self, id: JobId) -> Result<()> {
        match self.run("DELETE FROM arrivals WHERE id = $1", [id.into()]).await? {
            0 => Err(Code::RequestTimeout.because(
                "The batch took longer than `upload_retention` to arrive. Send it again.",
            )),
            _ => Ok(()),
        }
    }
}
