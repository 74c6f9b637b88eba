//! The object store loses files, damages them, or is not there at all.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;
use themekeep::model::Sha256;

use crate::support::batch::{Files, files, stickers};
use crate::support::client::Client;
use crate::support::gate::Gate;
use crate::support::mount::Mount;
use crate::support::node::{Node, Setup};
use crate::support::postgres::fresh_database;
use crate::support::s3::S3;

/// A template with a file that is read in one piece, and one that is not.
struct Stored {
    node: Node,
    admin: Client,
    id: String,
    files: Files,
    mount: Mount,
}

impl Stored {
    async fn start() -> Self {
        let mount = Mount::create();
        let node = Node::start(&[("storage_url", &mount.url())]).await;
        let admin = node.client("ops", "admin").await;
        let id = admin.create("any", json!({})).await;
        let bytes = |size: u32| (0..size).map(|at| (at % 251) as u8).collect();
        let files = files([("small.bin", bytes(1000)), ("large.bin", bytes(1_200_000))]);
        admin.succeeds(admin.upload(&id, "base=1", &files)).await;
        Self { node, admin, id, files, mount }
    }

    fn address_of(&self, name: &str) -> String {
        format!("templates/{}/assets/{name}", self.id)
    }

    async fn upload_again(&self) {
        self.admin.succeeds(self.admin.upload(&self.id, "base=2", &self.files)).await;
        for (name, bytes) in &self.files {
            assert!(self.admin.download(&self.id, name).await.body == bytes, "{name}");
        }
    }
}

fn object_with(bytes: &[u8], store: &Path) -> Option<PathBuf> {
    let hash = Sha256::of(bytes).to_string();
    let mut paths = walkdir::WalkDir::new(store).into_iter().map(|file| file.unwrap().into_path());
    paths.find(|path| path.to_string_lossy().contains(&hash))
}

/// Cut short, emptied, made longer, and altered.
fn damaged(bytes: &[u8]) -> [Vec<u8>; 4] {
    [bytes[..bytes.len() / 2].into(), vec![], [bytes, b"x"].concat(), [b"x", &bytes[1..]].concat()]
}

#[tokio::test]
async fn a_damaged_file_is_an_error_in_downloads_ranges_and_zips_until_it_is_uploaded_again() {
    let stored = Stored::start().await;
    let Stored { admin, id, .. } = &stored;
    for (name, bytes) in &stored.files {
        let download = || admin.get(stored.address_of(name));
        let range = || download().header("Range", "bytes=0-9");
        let export = || admin.get(format!("templates/{id}/export"));
        for wrong in damaged(bytes) {
            assert_eq!(
                (range().await.body, export().await.status),
                (bytes[..10].to_vec().into(), 200)
            );
            fs::write(object_with(bytes, &stored.mount.path()).unwrap(), &wrong).unwrap();

            let refusal = range().await.problem(500, "internal");
            assert!(refusal["detail"].as_str().unwrap().contains("damaged"), "{refusal}");
            match name == "large.bin" && wrong.len() == bytes.len() {
                true => assert!(download().try_send().await.is_err(), "it arrived whole"),
                false => drop(download().await.problem(500, "internal")),
            }
            assert!(export().try_send().await.is_err(), "the ZIP arrived whole");
            stored.upload_again().await;
        }
    }
    stored.node.stdout_of(&["verify"]).await;
}

#[tokio::test]
async fn no_public_zip_is_made_of_a_file_that_is_cut_short() {
    let stored = Stored::start().await;
    let Stored { admin, id, files, mount, .. } = &stored;
    admin.edit(id, 2, json!({"a": "asset:small.bin", "b": "asset:large.bin"})).await.ok();
    admin.post(format!("templates/{id}/releases")).json(json!({"revision": 3})).await.expect(201);
    for (_, bytes) in files {
        fs::write(object_with(bytes, &mount.path()).unwrap(), &damaged(bytes)[0]).unwrap();
        admin.get(format!("/themes/{id}.zip")).await.problem(500, "internal");
        stored.upload_again().await;
    }
    admin.get(format!("/themes/{id}.zip")).await.expect(200);
}

#[tokio::test]
async fn a_backup_leaves_out_a_damaged_file_and_names_it() {
    let Stored { node, files, mount, .. } = &Stored::start().await;
    let [(_, whole), (name, lost)] = &files[..] else { panic!() };
    fs::write(object_with(lost, &mount.path()).unwrap(), &damaged(lost)[3]).unwrap();

    let printed = node.failure_of(&["backup", "backup"]).await;

    assert!(printed.contains(name), "{printed}");
    let copy_of = |bytes| object_with(bytes, &node.folder.join("backup"));
    assert_eq!((copy_of(lost), &fs::read(copy_of(whole).unwrap()).unwrap()), (None, whole));
}

#[tokio::test]
async fn a_missing_file_is_mended_by_uploading_it_again_though_nobody_has_missed_it() {
    let stored = Stored::start().await;
    fs::remove_dir_all(stored.mount.path().join("blobs")).unwrap();
    stored.upload_again().await;
    stored.node.stdout_of(&["verify"]).await;
}

#[tokio::test]
async fn a_lost_mount_refuses_files_and_is_not_ready_until_it_is_back() {
    let stored = Stored::start().await;
    let Stored { admin, id, mount, .. } = &stored;

    mount.lose();
    for request in [
        admin.upload(id, "base=2", &stickers(1)),
        admin.get(stored.address_of("small.bin")),
        admin.get("/readyz"),
    ] {
        let refusal = request.await.problem(503, "unavailable");
        assert!(refusal["detail"].as_str().unwrap().contains("mount"), "{refusal}");
    }
    assert_eq!(fs::read_dir(mount.path()).unwrap().count(), 0);

    mount.restore();
    admin.get("/readyz").await.ok();
    admin.succeeds(admin.upload(id, "base=2", &stickers(1))).await;
    stored.node.stdout_of(&["verify"]).await;
}

fn on_s3(endpoint: std::net::SocketAddr, more: &[(&str, &str)]) -> Setup {
    let variables = S3::variables(endpoint, "files");
    let variables = variables.iter().map(|(name, value)| (*name, value.as_str()));
    Setup::new(&variables.chain(more.iter().copied()).collect::<Vec<_>>())
}

#[tokio::test]
async fn a_start_that_the_store_fails_names_the_store_and_the_cause() {
    let s3 = S3::start().await;
    let mistyped = on_s3(s3.port.address(), &[("storage_url", "s3://thmes/files")]);
    let printed = mistyped.failure_of(&["serve"]).await;
    assert!(printed.contains("s3://thmes/files: The object store has no such bucket"), "{printed}");

    let gate = Gate::start(s3.port.address()).await;
    gate.hold("themekeep-store", 0);
    let silent = on_s3(gate.port.address(), &[("stall_timeout", "200ms")]);
    let printed = silent.failure_of(&["serve"]).await;
    assert!(printed.contains("s3://themes/files: The object store made no progress"), "{printed}");
}

#[tokio::test]
async fn nodes_start_though_the_stores_first_answer_is_slow() {
    let (s3, database) = (S3::start().await, fresh_database().await);
    let gate = Gate::start(s3.port.address()).await;
    gate.hold("themekeep-store", 0);
    let start = || on_s3(gate.port.address(), &[("database_url", &database)]).start();
    let slow_answer = async {
        gate.until_stopped(1).await;
        // Longer than our transactions may otherwise stand idle, or wait for a lock.
        tokio::time::sleep(std::time::Duration::from_secs(9)).await;
        gate.open();
    };
    let (first, second, ()) = tokio::join!(start(), start(), slow_answer);
    for node in [first, second] {
        node.anonymous().get("/readyz").await.ok();
    }
}
