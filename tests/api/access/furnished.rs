//! A template with one of everything that a route can name.

use serde_json::{Value, json};

use crate::campaigns::acts::day;
use crate::support::batch::{files, png};
use crate::support::site::Site;

/// What stands for each parameter in a route's path.
#[derive(Clone)]
pub struct Names(pub Vec<(&'static str, String)>);

impl Names {
    /// The template's name and slug, and its collection's name, are all `name`.
    pub async fn furnish(site: &Site, name: &str) -> Self {
        // Not the maker of the members' tokens, who could then approve nothing of theirs.
        let admin = &site.nodes[0].client("author", "admin").await;
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        admin.add_collection(name).await;
        let id = admin.create_in(name, json!({"name": name, "slug": name})).await;
        let post = async |path: &str, body: Value| {
            admin.post(format!("templates/{id}/{path}")).json(body).await.expect(201)
        };
        let job = admin.succeeds(admin.upload(&id, "base=1", &files([("a.png", png("a"))]))).await;
        post("releases", json!({"revision": 1})).await;
        let later = json!({"items": [{"template": id, "revision": 2}], "publish_at": day(1)});
        let group = admin.post("releases").json(later).await.expect(201);
        admin.put(format!("collections/{name}")).json(json!({"require_review": true})).await.ok();
        let release = post("releases", json!({"revision": 2})).await;
        let preview = post("previews", json!({"revision": 2})).await;
        admin.put(format!("templates/{id}/edition")).json(json!({"stock": 5})).await.expect(201);
        post("edition/claims", json!({"user": "u1"})).await;
        admin.hold(&id).await;
        Self(vec![
            ("id", id),
            ("job", text(&job["id"])),
            ("release", text(&release["id"])),
            ("group", text(&group["items"][0]["group"])),
            ("preview", text(&preview["id"])),
            ("name", name.to_owned()),
        ])
    }

    /// Of things that do not exist.
    pub fn unknown(&self) -> Self {
        let other = |(place, (parameter, _)): (usize, &(&'static str, String))| match *parameter {
            "name" => ("name", "unknown".to_owned()),
            _ => (*parameter, format!("01900000-0000-7000-8000-00000000010{place}")),
        };
        Self(self.0.iter().enumerate().map(other).collect())
    }

    pub fn get(&self, parameter: &str) -> &str {
        &self.0.iter().find(|(known, _)| *known == parameter).unwrap().1
    }

    pub fn with_template(&self, template: &str) -> Self {
        let mut names = self.clone();
        names.0[0].1 = template.to_owned();
        names
    }

    pub fn fill(&self, text: &str) -> String {
        let text = text.replace("{path}", "a.png");
        self.0.iter().fold(text, |text, (name, value)| text.replace(&format!("{{{name}}}"), value))
    }

    /// Puts the parameters back in an answer, in place of the values that `sent` has.
    pub fn blank(&self, answer: String, sent: &str) -> String {
        let sent = self.0.iter().filter(|(_, value)| sent.contains(value.as_str()));
        sent.fold(answer, |answer, (_, value)| answer.replace(value, "{}"))
    }
}
