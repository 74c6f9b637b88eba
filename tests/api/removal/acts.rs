//! What an admin does to remove something, and a look behind the API.

use sea_orm::{ConnectionTrait, Database, DatabaseConnection, Statement};
use serde_json::{Value, json};
use themekeep::model::Sha256;

use crate::support::batch::Files;
use crate::support::client::{Client, Request};
use crate::support::metrics;
use crate::support::postgres::fresh_database;
use crate::support::site::Backend;
use crate::uploads::rig::Rig;

pub fn blob(bytes: &[u8]) -> String {
    format!("blobs/{}", Sha256::of(bytes))
}

impl Client {
    pub fn take_down(&self, bytes: &[u8]) -> Request {
        self.delete(blob(bytes)).json(json!({"reason": "Not ours"}))
    }

    pub async fn trash(&self, id: &str) {
        self.delete(format!("templates/{id}")).header("If-Match", "*").await.expect(204);
    }

    pub fn purge(&self, id: &str) -> Request {
        self.post(format!("templates/{id}/purge"))
    }

    /// A template at revision 2.
    pub async fn template_with(&self, files: &Files) -> String {
        let id = self.create("any", json!({})).await;
        self.succeeds(self.upload(&id, "base=1&exact_paths=true", files)).await;
        id
    }

    pub fn copy(&self, id: &str) -> Request {
        self.post("templates").json(json!({"name": "Copy", "from": id}))
    }

    pub async fn audited(&self, action: &str) -> Vec<Value> {
        self.get(format!("audit?action={action}")).await.ok()["items"].as_array().unwrap().clone()
    }

    pub async fn stored_bytes(&self, kind: &str) -> Option<usize> {
        let (text, label) = (self.get("/metrics").await.text(), format!("kind=\"{kind}\""));
        text.contains("stored_bytes{")
            .then(|| metrics::sum(&text, "stored_bytes", &[&label]) as usize)
    }
}

/// How many objects in `blobs` or `derived` are these bytes, or were made from them.
pub async fn objects_of(rig: &Rig, kind: &str, bytes: &[u8]) -> usize {
    let name = format!("/{}.", Sha256::of(bytes));
    rig.objects(kind).await.iter().filter(|object| object.contains(&name)).count()
}

/// A site's database.
pub struct Tables(pub DatabaseConnection);

impl Tables {
    pub async fn with_site(backend: Backend, settings: &[(&str, &str)]) -> (Rig, Self) {
        let (rig, url) = match backend {
            Backend::Sqlite => {
                let rig = Rig::with_folder(backend, settings).await;
                let file = rig.nodes[0].folder.join("data/themekeep.db");
                (rig, format!("sqlite://{}", file.display()))
            }
            Backend::Postgres => {
                let url = fresh_database().await;
                let named = format!("{url}?application_name=node");
                let settings = [settings, &[("database_url", &named)]].concat();
                (Rig::with_folder(backend, &settings).await, url)
            }
        };
        (rig, Self(Database::connect(url).await.unwrap()))
    }

    pub async fn run(&self, sql: &str) {
        self.0.execute_unprepared(sql).await.unwrap();
    }

    /// `rows` is a table, with a condition if need be.
    pub async fn count(&self, rows: &str) -> i64 {
        self.number(&format!("SELECT count(*) FROM {rows}")).await
    }

    pub async fn number(&self, sql: &str) -> i64 {
        let query = Statement::from_string(self.0.get_database_backend(), sql);
        self.0.query_one_raw(query).await.unwrap().unwrap().try_get_by_index(0).unwrap()
    }
}
