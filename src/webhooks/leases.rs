//! Webhooks as lines of the job runner. A job is one node's turn at sending to one of them.
//!
//! A turn that ends in a setback makes the webhook rest, for longer each time.

use std::fmt;
use std::time::Duration;

use async_trait::async_trait;
use uuid::Uuid;

use crate::cluster::lock::LockKey;
use crate::jobs::{Leases, Next, Setback};
use crate::model::WebhookId;
use crate::store::{Result, Store, Turn};

pub(super) struct Claim(pub Turn);

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "webhook {}", self.0.webhook)
    }
}

pub(super) struct WebhookLeases(pub Store);

#[async_trait]
impl Leases for WebhookLeases {
    type Line = WebhookId;
    type Claim = Claim;

    /// A claim is one short statement, so a lock would spare nothing.
    fn lock_for(_: WebhookId) -> Option<LockKey> {
        None
    }

    fn failures(claim: &Claim) -> usize {
        claim.0.rests
    }

    /// Each is its own caller, and there is a worker for each.
    async fn waiting(&self, _: &[Uuid], _: usize) -> Result<Vec<(WebhookId, Uuid)>> {
        if self.0.count_webhooks().await? == 0 {
            return Ok(Vec::new());
        }
        Ok(self.0.waiting_webhooks().await?.into_iter().map(|id| (id, id.0)).collect())
    }

    async fn claim(&self, webhook: WebhookId, lease: Duration) -> Result<Option<Claim>> {
        Ok(self.0.claim_turn(webhook, lease).await?.map(Claim))
    }

    async fn renew(&self, claim: &Claim, lease: Duration) -> Result<Result<(), Setback>> {
        Ok(self.0.extend_turn(&claim.0, lease).await?.then_some(()).ok_or(Setback::Blocked))
    }

    async fn give_back(&self, claim: &Claim, next: Next) -> Result<bool> {
        match next {
            Next::Queue { failures, pause } => self.0.end_turn(&claim.0, failures, pause).await,
            // Only messages are given up, never their webhook.
            Next::Fail(_) => self.0.end_turn(&claim.0, 0, Duration::ZERO).await,
        }
    }
}
