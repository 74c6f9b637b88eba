//! A site with a live theme that rooms may customise, and an app's token.

use serde_json::{Value, json};

use crate::support::client::{Client, Request};
use crate::support::eventually;
use crate::support::site::{Backend, Site};

pub struct Rig {
    pub site: Site,
    /// The app's server, at the first node.
    pub app: Client,
    pub theme: String,
}

pub fn theme() -> Value {
    json!({
        "customizable": ["/colors/accent", "/colors/names", "/background"],
        "colors": {"accent": "#E53935", "on_accent": "auto", "link": "#111111"},
        "bubbles": {"outgoing": {"background": "{colors.accent}"}},
    })
}

pub fn accent(color: &str) -> Value {
    json!({"overrides": {"colors": {"accent": color}}})
}

impl Rig {
    pub async fn start(backend: Backend) -> Self {
        Self::start_with(backend, &[]).await
    }

    pub async fn start_with(backend: Backend, settings: &[(&str, &str)]) -> Self {
        let site = Site::start_with(backend, settings).await;
        let token = site.a.post("tokens").json(json!({"name": "chat", "role": "app"}));
        let app = with_token(&site.a, token.await.expect(201));
        Self { theme: site.a.live_theme(theme()).await, site, app }
    }

    /// A room at revision 1, with the theme and no overrides.
    pub async fn room(&self, room: &str) -> Value {
        self.app.edit_room(room, 0, json!({"theme": self.theme})).await.ok()
    }

    /// The holder of a pass, at the last node.
    pub async fn host(&self, room: &str, user: &str) -> Client {
        let pass = self.app.post(format!("rooms/{room}/passes")).json(json!({"user": user}));
        with_token(&self.site.b, pass.await.expect(201))
    }

    /// Fetches one of a room's addresses as nobody, at the last node.
    pub fn fetch(&self, url: &Value, suffix: &str) -> Request {
        let path = url::Url::parse(url.as_str().unwrap()).unwrap().path().to_owned();
        self.site.anonymous().get(path + suffix)
    }

    /// Waits for a look of the room whose config is as wanted.
    pub async fn look_where(&self, room: &Value, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let mut look = Value::Null;
        eventually("the look changes", async || {
            look = self.fetch(&room["url"], "").await.ok();
            is_wanted(&look["config"])
        })
        .await;
        look
    }
}

pub fn with_token(at: &Client, answer: Value) -> Client {
    let mut client = at.clone();
    client.token = Some(answer["token"].as_str().unwrap().to_owned());
    client
}
