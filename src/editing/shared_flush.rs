//! Lets the groups of different templates share a transaction, and so a disk flush.
//!
//! Nothing waits for company: a transaction takes whatever arrived while the last one ran.

use tokio::sync::{mpsc, oneshot};

use crate::model::{Problem, Result};
use crate::store::{Commit, Store};

/// With more, everything ends up in one transaction, and the planners idle while it is written.
const MAX_SHARING: usize = 128;

type Waiting = (Commit, oneshot::Sender<Result<bool>>);

pub(super) struct Committer(mpsc::Sender<Waiting>);

impl Committer {
    /// Its task ends when it is dropped.
    pub fn start(store: Store) -> Self {
        let (sender, mut receiver) = mpsc::channel::<Waiting>(MAX_SHARING);
        tokio::spawn(async move {
            let mut waiting = Vec::new();
            while receiver.recv_many(&mut waiting, MAX_SHARING).await > 0 {
                let (commits, replies): (Vec<_>, Vec<_>) = waiting.drain(..).unzip();
                let outcome = store.commit_together(commits).await;
                for (index, reply) in replies.into_iter().enumerate() {
                    let _ = reply
                        .send(outcome.as_ref().map(|landed| landed[index]).map_err(Problem::clone));
                }
            }
        });
        Self(sender)
    }

    /// Returns false if a guard missed.
    pub async fn commit(&self, commit: Commit) -> Result<bool> {
        let (reply, outcome) = oneshot::channel();
        self.0
            .send((commit, reply))
            .await
            .map_err(|_| Problem::internal("the committer has stopped"))?;
        outcome.await.unwrap_or_else(|_| Err(Problem::outcome_unknown()))
    }
}
