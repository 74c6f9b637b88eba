//! A client's calls for collections.

use serde_json::{Value, json};

use crate::support::client::{Client, Request};
use crate::support::eventually;
use crate::support::site::Site;

impl Client {
    pub async fn add_collection(&self, name: &str) {
        self.put(format!("collections/{name}")).await.expect(201);
    }

    /// Returns the new template's id. `fields` are added to the request.
    pub async fn create_in(&self, collection: &str, mut fields: Value) -> String {
        fields["collection"] = collection.into();
        fields.as_object_mut().unwrap().entry("name").or_insert("Pitch".into());
        self.post("templates").json(fields).await.expect(201)["id"].as_str().unwrap().to_owned()
    }

    pub fn move_to(&self, id: &str, collection: &str) -> Request {
        self.put(format!("templates/{id}/collection")).json(json!({"collection": collection}))
    }

    pub async fn loses_sight_of(&self, id: &str) {
        let path = format!("templates/{id}");
        eventually("the template is hidden", async || self.get(&path).await.status == 404).await;
    }
}

impl Site {
    /// A token with only these grants, on the last node.
    pub async fn member(&self, grants: Value) -> Client {
        self.member_with("none", grants).await
    }

    pub async fn member_with(&self, role: &str, grants: Value) -> Client {
        let token = json!({"name": "member", "role": role, "grants": grants});
        let token = self.a.post("tokens").json(token).await.expect(201);
        let mut member = self.b.clone();
        member.token = token["token"].as_str().map(str::to_owned);
        member
    }
}
