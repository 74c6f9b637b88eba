//! A site whose object store a test can look into, and on S3 also stop.

use std::ops::{Deref, DerefMut};
use std::path::PathBuf;

use serde_json::{Value, json};
use tokio::sync::OnceCell;
use uuid::Uuid;

use crate::support::batch::Files;
use crate::support::eventually;
use crate::support::gate::Gate;
use crate::support::s3::{BUCKET, S3};
use crate::support::site::{Backend, Site};

static SERVER: OnceCell<S3> = OnceCell::const_new();

pub struct Rig {
    site: Site,
    store: Store,
}

enum Store {
    Folder(PathBuf),
    Bucket { server: &'static S3, prefix: String, gate: Gate },
}

impl Rig {
    pub async fn with_folder(backend: Backend, settings: &[(&str, &str)]) -> Self {
        let site = Site::start_with(backend, settings).await;
        let folder = site.store_folder();
        Self { site, store: Store::Folder(folder) }
    }

    pub async fn with_s3(backend: Backend, settings: &[(&str, &str)]) -> Self {
        let server = SERVER.get_or_init(S3::start).await;
        let (prefix, gate) = (Uuid::new_v4().to_string(), Gate::start(server.port.address()).await);
        let variables = S3::variables(gate.port.address(), &prefix);
        let variables = variables.iter().map(|(name, value)| (*name, value.as_str()));
        let settings: Vec<_> = variables.chain(settings.iter().copied()).collect();
        let site = Site::start_with(backend, &settings).await;
        Self { site, store: Store::Bucket { server, prefix, gate } }
    }

    pub async fn chat_room(&self) -> String {
        self.a.create("chat-room", json!({})).await
    }

    /// The names of the objects in `blobs` or `staging`, half-written files included.
    pub async fn objects(&self, kind: &str) -> Vec<String> {
        match &self.store {
            Store::Folder(_) => self.files(kind).iter().map(|f| f.display().to_string()).collect(),
            Store::Bucket { server, prefix, .. } => {
                let prefix = format!("{prefix}/{kind}");
                [server.objects(&prefix).await, server.open_uploads(&prefix).await].concat()
            }
        }
    }

    pub async fn until_objects(&self, kind: &str, count: usize) {
        let what = format!("the store has {count} in {kind}");
        eventually(&what, async || self.objects(kind).await.len() == count).await;
    }

    pub fn folder(&self) -> &PathBuf {
        let Store::Folder(folder) = &self.store else { panic!("this store is no folder") };
        folder
    }

    pub fn files(&self, kind: &str) -> Vec<PathBuf> {
        let entries = walkdir::WalkDir::new(self.folder().join(kind)).into_iter().flatten();
        entries.filter(|entry| entry.file_type().is_file()).map(|file| file.into_path()).collect()
    }

    /// Stands between the nodes and S3.
    pub fn gate(&self) -> &Gate {
        let Store::Bucket { gate, .. } = &self.store else { panic!("only S3 has a gate") };
        gate
    }

    /// Lets `passes` files be stored, and keeps the rest waiting. Reads go on.
    pub fn hold_blob_writes(&self, passes: usize) {
        self.hold_blobs("PUT", passes);
    }

    pub fn hold_blob_reads(&self) {
        self.hold_blobs("GET", 0);
    }

    fn hold_blobs(&self, method: &str, passes: usize) {
        let Store::Bucket { prefix, gate, .. } = &self.store else { panic!("only S3 has a gate") };
        gate.hold(&format!("{method} /{BUCKET}/{prefix}/blobs/"), passes);
    }

    /// Uploads on base 1, and returns the running job once it has stored `stored` of the files.
    /// It gets no further until the gate is opened.
    pub async fn paused_job(&self, id: &str, options: &str, files: &Files, stored: usize) -> Value {
        self.hold_blob_writes(stored);
        let job = self.a.upload(id, &format!("base=1{options}"), files).await.expect(202);
        self.gate().until_stopped(1).await;
        self.a.job_when(&job, |job| job["files_total"] != 0 && job["files_done"] == stored).await
    }

    pub async fn assert_untouched(&self, id: &str) {
        assert_eq!((self.a.read(id).await.0, self.a.assets(id).await.len()), (1, 0));
    }
}

impl Deref for Rig {
    type Target = Site;

    fn deref(&self) -> &Site {
        &self.site
    }
}

impl DerefMut for Rig {
    fn deref_mut(&mut self) -> &mut Site {
        &mut self.site
    }
}

/// The paths that a problem or a job lists under `member`.
pub fn paths<'a>(object: &'a Value, member: &str) -> Vec<&'a str> {
    let items = object[member].as_array().unwrap_or_else(|| panic!("no {member} in {object}"));
    items.iter().map(|item| item["path"].as_str().unwrap()).collect()
}

#[track_caller]
pub fn assert_mentions(text: impl ToString, wanted: &[&str]) {
    let text = text.to_string();
    for wanted in wanted {
        assert!(text.contains(wanted), "no {wanted:?} in {text}");
    }
}

/// Changes every `old` in `bytes` to `new`, which is as long.
pub fn replaced(mut bytes: Vec<u8>, old: &[u8], new: &[u8]) -> Vec<u8> {
    let places: Vec<usize> = (0..bytes.len()).filter(|at| bytes[*at..].starts_with(old)).collect();
    assert!(!places.is_empty());
    places.into_iter().for_each(|at| bytes[at..at + old.len()].copy_from_slice(new));
    bytes
}
