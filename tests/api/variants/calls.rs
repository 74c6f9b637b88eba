//! A client's calls for variants.

use serde_json::{Value, json};

use crate::support::batch::Files;
use crate::support::client::{Client, Request};

impl Client {
    pub async fn variant(&self, parent: &str, config: Value) -> String {
        let variant = json!({"name": "Jade", "parent": parent, "config": config});
        self.post("templates").json(variant).await.expect(201)["id"].as_str().unwrap().to_owned()
    }

    pub async fn parent_of(&self, id: &str) -> Value {
        self.get(format!("templates/{id}")).await.ok()["parent"].take()
    }

    pub async fn own(&self, id: &str) -> Value {
        self.parent_of(id).await["own"].take()
    }

    pub fn update_variants(&self, parent: &str, revision: i64) -> Request {
        self.post(format!("templates/{parent}/variants/update")).json(json!({"revision": revision}))
    }

    /// Updates to the parent's head, and returns the items.
    pub async fn pass_on(&self, parent: &str) -> Value {
        self.update_variants(parent, self.read(parent).await.0).await.ok()["items"].take()
    }

    pub fn reset(&self, id: &str, base: i64, paths: &[&str]) -> Request {
        self.post(format!("templates/{id}/reset?base={base}")).json(json!({"paths": paths}))
    }

    pub fn set_parent(&self, id: &str, base: i64, parent: Option<&str>) -> Request {
        self.put(format!("templates/{id}/parent?base={base}")).json(json!({"parent": parent}))
    }

    pub fn undo(&self, id: &str, revision: i64) -> Request {
        self.post(format!("templates/{id}/revisions/{revision}/undo"))
    }

    /// This and the next three write on the head.
    pub async fn change(&self, id: &str, patch: Value) {
        self.edit(id, self.read(id).await.0, patch).await.ok();
    }

    pub async fn add_files(&self, id: &str, files: &Files) {
        let query = format!("base={}&exact_paths=true", self.read(id).await.0);
        self.succeeds(self.upload(id, &query, files)).await;
    }

    pub async fn remove_file(&self, id: &str, path: &str) {
        self.delete(format!("templates/{id}/assets/{path}")).header("If-Match", "*").await.ok();
    }

    pub async fn throw_away(&self, id: &str) {
        self.delete(format!("templates/{id}")).header("If-Match", "*").await.expect(204);
    }
}
