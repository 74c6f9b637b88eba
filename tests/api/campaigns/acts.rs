//! What a publisher does in a campaign.

use futures_util::{StreamExt, stream};
use serde_json::{Value, json};

use crate::support::client::{Client, Request};
use crate::support::site::Backend;

/// Far ahead.
pub fn day(day: u8) -> String {
    format!("2999-01-{day:02}T00:00:00.000Z")
}

pub fn members(items: &[Value], pointer: &str) -> Value {
    items.iter().map(|item| item.pointer(pointer).unwrap().clone()).collect()
}

/// Each of the templates at one revision.
pub fn items<'a>(ids: impl IntoIterator<Item = &'a String>, revision: i64) -> Value {
    ids.into_iter().map(|id| json!({"template": id, "revision": revision})).collect()
}

/// Starts a statement that has a table `numbers` of `n`, from 1 to `count`.
pub fn with_numbers(count: u32) -> String {
    format!(
        "WITH RECURSIVE numbers (n) AS (SELECT CAST(1 AS bigint) UNION ALL SELECT n + 1 FROM numbers WHERE n < {count})"
    )
}

/// In SQL.
pub fn random_id(backend: Backend) -> &'static str {
    if backend == Backend::Sqlite { "randomblob(16)" } else { "gen_random_uuid()" }
}

impl Client {
    /// Themes that the catalogue would list, at revision 1 and in the order of their ids.
    pub async fn drafts(&self, count: usize) -> Vec<String> {
        let config = json!({"listing": {"tags": ["festive"]}, "customizable": ["/colors"]});
        let create = |_| self.create("chat-room", config.clone());
        let mut ids: Vec<String> = stream::iter(0..count).map(create).buffered(16).collect().await;
        ids.sort();
        ids
    }

    pub fn publish_one(&self, id: &str, release: Value) -> Request {
        self.post(format!("templates/{id}/releases")).json(release)
    }

    pub async fn publish_group(&self, request: Value) -> Vec<Value> {
        self.post("releases").json(request).await.expect(201)["items"].as_array().unwrap().clone()
    }

    pub fn on_release(&self, release: &Value, act: &str) -> Request {
        let [template, id] = ["template", "id"].map(|it| release[it].as_str().unwrap());
        match act {
            "cancel" => self.delete(format!("templates/{template}/releases/{id}")),
            _ => self.post(format!("templates/{template}/releases/{id}/{act}")),
        }
    }

    pub fn cancel_group(&self, release: &Value) -> Request {
        self.delete(format!("releases/{}", release["group"].as_str().unwrap()))
    }
}
