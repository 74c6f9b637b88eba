//! Lets the groups of different templates share a transaction, and so a disk flush.
//!
//! Nothing waits for company: a transaction takes whatever arrived while the last one ran.

use tokio::sync::{mpsc, oneshot};

use crate::store::{Commit, Error, Landing, Result, Store};

/// With more, everything ends up in one transaction, and the planners idle while it is written.
const MAX_SHARING: usize = 128;

type Waiting = (Commit, oneshot::Sender<Result<Landing>>);

pub struct SharedFlush(mpsc::Sender<Waiting>);

impl SharedFlush {
    /// Its task ends when it is dropped.
    pub fn start(store: Store) -> Self {
        let (sender, mut receiver) = mpsc::channel::<Waiting>(MAX_SHARING);
        tokio::spawn(async move {
            let mut waiting = Vec::new();
            while receiver.recv_many(&mut waiting, MAX_SHARING).await > 0 {
                let (commits, replies): (Vec<_>, Vec<_>) = waiting.drain(..).unzip();
                for (reply, landing) in replies.into_iter().zip(flush(&store, &commits).await) {
                    let _ = reply.send(landing);
                }
            }
        });
        Self(sender)
    }

    pub async fn commit(&self, commit: Commit) -> Result<Landing> {
        let (reply, landing) = oneshot::channel();
        self.0.send((commit, reply)).await.map_err(|_| Error::Unreachable)?;
        landing.await.unwrap_or(Err(Error::OutcomeUnknown))
    }
}

async fn flush(store: &Store, commits: &[Commit]) -> Vec<Result<Landing>> {
    match store.commit_together(commits).await {
        Ok(landings) => landings.into_iter().map(Ok).collect(),
        // The database refused one of them. After a miss each is tried alone, and only that one fails.
        Err(Error::Fault(_)) => vec![Ok(Landing::Missed); commits.len()],
        Err(error) => vec![Err(error); commits.len()],
    }
}
