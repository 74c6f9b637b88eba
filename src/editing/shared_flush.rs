//! Lets the groups of different templates share a transaction, and so a disk flush.

use crate::groups::{Queue, Worker};
use crate::store::{Commit, Error, Landing, Result, Store};

/// One transaction is written while another is flushed.
const WORKERS_ON_POSTGRES: usize = 2;

pub struct SharedFlush(Queue<Flush>);

impl SharedFlush {
    pub fn start(store: Store) -> Self {
        let workers = if store.is_embedded() { 1 } else { WORKERS_ON_POSTGRES };
        Self(Queue::start(Flush::LARGEST_GROUP, (0..workers).map(|_| Flush(store.clone()))))
    }

    pub async fn commit(&self, commit: Commit) -> Result<Landing> {
        self.0.ask(commit).await.unwrap_or(Err(Error::OutcomeUnknown))
    }
}

struct Flush(Store);

impl Worker for Flush {
    type Job = Commit;
    type Answer = Result<Landing>;
    /// With more, everything ends up in one transaction, and the planners idle while it is written.
    const LARGEST_GROUP: usize = 128;

    async fn answer(&mut self, commits: &[Commit]) -> Vec<Result<Landing>> {
        match self.0.commit_together(commits).await {
            Ok(landings) => landings.into_iter().map(Ok).collect(),
            // The database refused one of them. After a miss each is tried alone, and only that one fails.
            Err(Error::Fault(_)) => vec![Ok(Landing::Missed); commits.len()],
            Err(error) => vec![Err(error); commits.len()],
        }
    }
}
