//! One limited edition: what its clients were told, and what the servers hold after a run.

use chrono::{DateTime, Utc};
use serde::Deserialize;

use super::collect::{every, read};
use super::ledger::{Mark, Outcome, Span};
use crate::support::client::Client;
use crate::support::eventually;

pub const FIRST_STOCK: u64 = 20;

#[derive(Default)]
pub struct SaleLedger {
    /// In the order of their answers.
    pub attempts: Vec<Attempt>,
    /// In the order in which they were sent. One client sends them, each with `If-Match`.
    pub restocks: Vec<Restock>,
}

/// One sending of a claim.
#[derive(Clone, Debug)]
pub struct Attempt {
    pub user: String,
    /// Its `Idempotency-Key`.
    pub key: Option<Mark>,
    pub span: Span,
    /// An answer has the claim's number.
    pub outcome: Outcome,
    /// Whether it got 201.
    pub is_new: bool,
}

#[derive(Clone, Debug)]
pub struct Restock {
    pub stock: u64,
    pub span: Span,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
pub struct Edition {
    pub stock: u64,
    pub claimed: u64,
}

#[derive(Clone, Debug, Deserialize)]
pub struct Claim {
    pub user: String,
    pub number: u64,
    pub claimed_at: DateTime<Utc>,
}

pub struct SaleEvidence {
    pub edition: Edition,
    /// Newest first.
    pub claims: Vec<Claim>,
}

impl SaleEvidence {
    /// `path` is the edition's. A claim that was given up may land meanwhile.
    pub async fn collect(admin: &Client, path: &str) -> Self {
        let mut evidence = None;
        eventually("the edition stands still", async || {
            let edition = read(admin, path).await;
            evidence =
                Some(Self { edition, claims: every(admin, &format!("{path}/claims?")).await });
            edition == read(admin, path).await
        })
        .await;
        evidence.unwrap()
    }
}
