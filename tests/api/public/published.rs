//! A live theme, as an app sees it.

use std::collections::BTreeMap;
use std::io::{Cursor, Read};

use serde_json::{Value, json};
use themekeep::model::Sha256;

use crate::support::batch::Files;
use crate::support::client::{Client, Request};
use crate::support::eventually;
use crate::support::site::Site;

/// One of those that `tests/pictures/make.py` describes.
pub fn picture(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/pictures/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub fn has(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

pub fn lottie(image: &str) -> Vec<u8> {
    let assets = json!([{"u": "images/", "p": image}]);
    json!({"fr": 30, "w": 9, "h": 9, "layers": [], "assets": assets}).to_string().into()
}

pub struct Published {
    pub id: String,
    pub theme: Value,
    pub app: Client,
    /// The release's path in the API.
    pub release: String,
}

impl Published {
    pub async fn new(site: &Site, files: &Files, config: Value) -> Self {
        let id = site.a.create("any", json!({})).await;
        site.a.succeeds(site.a.upload(&id, "base=1&exact_paths=true", files)).await;
        Self::after_edit(site, &id, config).await
    }

    /// Publishes the template with this patch.
    pub async fn after_edit(site: &Site, id: &str, patch: Value) -> Self {
        let edited = site.a.edit(id, site.a.read(id).await.0, patch).await.ok();
        let (releases, revision) = (format!("templates/{id}/releases"), &edited["revision"]);
        let release = site.a.post(&releases).json(json!({"revision": revision})).await.expect(201);
        let (app, mut theme) = (site.anonymous(), Value::Null);
        eventually("apps get it", async || {
            theme = app.get(format!("/themes/{id}")).await.json();
            theme["revision"] == *revision
        })
        .await;
        let release = format!("{releases}/{}", release["id"].as_str().unwrap());
        Self { id: id.to_owned(), theme, app, release }
    }

    /// What stands for this member of the config.
    pub fn url(&self, key: &str) -> &str {
        self.theme["config"][key].as_str().unwrap()
    }

    pub fn fetch(&self, url: &str) -> Request {
        self.app.get(url.strip_prefix(&self.app.url).unwrap())
    }

    /// Asks at the URL that version 0.1.0 gave every file.
    pub fn fetch_by_path(&self, path: &str, beside: &[u8]) -> Request {
        self.app.get(format!("/themes/{}/files/{}/{path}", self.id, Sha256::of(beside)))
    }

    pub fn zip(&self) -> Request {
        self.app.get(format!("/themes/{}.zip", self.id))
    }
}

pub fn unzip(archive: &[u8]) -> BTreeMap<String, Vec<u8>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(archive)).unwrap();
    let count = archive.len();
    let read = |index| {
        let (mut file, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (String::from_utf8(file.name_raw().to_vec()).unwrap(), bytes)
    };
    (0..count).map(read).collect()
}
