//! Requests to an edition.

use serde_json::{Value, json};

use crate::support::client::{Client, Request};
use crate::support::metrics;

pub const PAST: &str = "2020-01-01T00:00:00.000Z";
pub const FUTURE: &str = "2999-01-01T00:00:00.000Z";

impl Client {
    pub fn put_edition(&self, id: &str, terms: Value) -> Request {
        self.put(format!("templates/{id}/edition")).json(terms)
    }

    pub fn change_edition(&self, id: &str, terms: Value) -> Request {
        self.put_edition(id, terms).header("If-Match", "*")
    }

    /// A live theme with this stock.
    pub async fn limited_theme(&self, stock: u64) -> String {
        let id = self.live_theme(json!({})).await;
        self.put_edition(&id, json!({"stock": stock})).await.expect(201);
        id
    }

    pub fn claim(&self, id: &str, user: &str) -> Request {
        self.post(format!("templates/{id}/edition/claims")).json(json!({"user": user}))
    }

    /// How many claims this node has taken to the database.
    pub async fn claims_queried(&self) -> f64 {
        metrics::sum(&self.get("/metrics").await.text(), "claim_group_size_sum", &[])
    }
}
