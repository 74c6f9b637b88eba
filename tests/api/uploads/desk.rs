//! A designer's machine, with a template pulled into the folder `t`.

use std::fs;

use serde_json::{Value, json};

use super::rig::Rig;
use crate::support::batch::{files, png};
use crate::support::node::Setup;
use crate::support::site::Backend;

pub struct Desk {
    pub setup: Setup,
    pub id: String,
}

impl Desk {
    pub async fn new(rig: &Rig, url: &str) -> Self {
        let config = json!({"header": {"text": "#111"}, "colors": {"accent": "#000"}});
        let id = rig.a.create("chat-room", config).await;
        let batch = files([("icons/send.png", png("send")), ("old/50% #1?.png", png("old"))]);
        rig.a.succeeds(rig.a.upload(&id, "base=1", &batch)).await;
        Self::of(url, rig.a.token.as_ref().unwrap(), id).await
    }

    pub async fn of(url: &str, token: &str, id: String) -> Self {
        let desk = Self { setup: Setup::new(&[("url", url), ("token", token)]), id };
        desk.pull().await;
        desk
    }

    pub async fn pull(&self) -> String {
        self.setup.stdout_of(&["pull", &self.id, "t"]).await
    }

    pub async fn embedded() -> (Rig, Self) {
        let rig = Rig::with_folder(Backend::Sqlite, &[]).await;
        let desk = Self::new(&rig, &rig.a.url).await;
        (rig, desk)
    }

    pub fn path(&self, name: &str) -> std::path::PathBuf {
        self.setup.folder.join("t").join(name)
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> Option<Vec<u8>> {
        fs::read(self.path(name)).ok()
    }

    pub fn config(&self) -> Value {
        themekeep::model::json::parse("It", &self.read("theme.json").unwrap()).unwrap()
    }

    pub fn set_accent(&self, color: &str) {
        let mut config = self.config();
        config["colors"]["accent"] = color.into();
        self.write("theme.json", config.to_string());
    }

    pub async fn push(&self, flags: &[&str]) -> Value {
        let printed = self.setup.stdout_of(&[&["push", "t", "--json"], flags].concat()).await;
        serde_json::from_str(&printed).unwrap()
    }
}
