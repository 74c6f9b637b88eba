//! What the runner needs from a kind of job.

use std::fmt::Display;
use std::time::Duration;

use async_trait::async_trait;
use uuid::Uuid;

use super::lease::Lease;
use super::retry::{Next, Setback};
use crate::cluster::lock::LockKey;
use crate::store::Result;

/// The jobs' rows. They alone decide who runs a job: the lock only spares nodes a vain claim.
#[async_trait]
pub trait Leases: Send + Sync + 'static {
    /// The jobs of one line run in order, one at a time.
    type Line: Copy + Send;
    /// One attempt at one job. It is displayed in the log.
    type Claim: Display + Send + Sync + 'static;

    fn lock_for(line: Self::Line) -> Option<LockKey>;

    /// How many of the job's earlier attempts count against it.
    fn failures(claim: &Self::Claim) -> usize;

    /// The lines where a claim would now succeed, longest waiting first, each with a caller who
    /// waits there and is not among `except`.
    async fn waiting(&self, except: &[Uuid], limit: usize) -> Result<Vec<(Self::Line, Uuid)>>;

    /// Takes the line's next job. A lease that has run out counts as a failure.
    async fn claim(&self, line: Self::Line, lease: Duration) -> Result<Option<Self::Claim>>;

    async fn renew(&self, claim: &Self::Claim, lease: Duration) -> Result<Result<(), Setback>>;

    /// Returns false, and changes nothing, if the attempt was over already.
    async fn give_back(&self, claim: &Self::Claim, next: Next) -> Result<bool>;
}

#[async_trait]
pub trait Work<Claim>: Send + Sync + 'static {
    /// Ends the job in the transaction of its effect.
    async fn attempt(&self, claim: &Claim, lease: &Lease) -> Result<(), Setback>;

    /// Called once the line is free for its next job.
    async fn ended(&self, claim: &Claim, outcome: Outcome, took: Duration);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Succeeded,
    Failed,
    /// Back in the queue, and counted.
    Retried,
    /// Back in the queue through no fault.
    Requeued,
    /// To a cancel or a takeover, or the database was away and the lease will run out.
    Lost,
}

impl Outcome {
    pub const ALL: [Self; 5] =
        [Self::Succeeded, Self::Failed, Self::Retried, Self::Requeued, Self::Lost];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::Succeeded => "succeeded",
            Self::Failed => "failed",
            Self::Retried => "retried",
            Self::Requeued => "requeued",
            Self::Lost => "lost",
        }
    }
}
