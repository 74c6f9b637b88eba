//! What is derived is stored once, left out of backups, made again if lost, and collected.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::published::{Published, has, picture};
use crate::support::batch::{files, whole_png};
use crate::support::client::Client;
use crate::support::eventually;
use crate::support::node::Setup;
use crate::support::site::{Backend, Site};

on_both!(what_is_lost_is_made_again, a_zip_goes_once_its_release_is_replaced);

fn derived(store: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(store.join("derived")).sort_by_file_name();
    let files = entries.into_iter().flatten().filter(|entry| entry.file_type().is_file());
    files.map(|file| file.into_path()).collect()
}

/// One image needs a copy, and the other has no metadata.
async fn two_images(site: &Site) -> Published {
    let batch = files([("a.jpg", picture("photo.jpg")), ("b.png", whole_png([1]))]);
    let live = Published::new(site, &batch, json!({"a": "asset:a.jpg", "b": "asset:b.png"})).await;
    live.fetch(live.url("a")).await.expect(200);
    live
}

async fn what_is_lost_is_made_again(backend: Backend) {
    let mut site = Site::start(backend).await;
    let live = two_images(&site).await;
    let image = async |query| live.fetch(&format!("{}{query}", live.url("a"))).await.body;
    let all = async || (image("").await, image("?w=256").await, live.zip().await.body);
    let (first, objects) = (all().await, derived(&site.store_folder()));
    assert_eq!(objects.len(), 3);

    let harms: [fn(&Path); 3] = [
        |object| fs::remove_file(object).unwrap(),
        |object| fs::write(object, b"short").unwrap(),
        |object| fs::write(object, vec![0; fs::read(object).unwrap().len()]).unwrap(),
    ];
    for harm in harms {
        objects.iter().for_each(|object| harm(object));
        site.nodes[0].stdout_of(&["verify"]).await;
        assert_eq!(all().await, first, "from memory");
        site.nodes.last_mut().unwrap().restart().await;
        assert_eq!(all().await, first);
        assert_eq!(derived(&site.store_folder()), objects);
    }
}

async fn a_zip_goes_once_its_release_is_replaced(backend: Backend) {
    let site = Site::start_with(backend, &[("collect_interval", "50ms")]).await;
    let (live, store) = (two_images(&site).await, site.store_folder());
    let copies = derived(&store);
    live.zip().await.expect(200);
    let old_zip = derived(&store).into_iter().find(|it| !copies.contains(it)).unwrap();

    let next = Published::after_edit(&site, &live.id, json!({"n": 2})).await;
    next.zip().await.expect(200);

    eventually("the old ZIP goes", async || !old_zip.exists()).await;
    assert!(copies[0].exists() && derived(&store).len() == 2);
}

#[tokio::test]
async fn a_copy_goes_when_its_source_has_gone_and_so_does_a_stray() {
    let site = Site::start_with(Backend::Sqlite, &[("collect_interval", "1ms")]).await;
    two_images(&site).await;
    let copy = derived(&site.store_folder()).remove(0);
    let stray = copy.with_extension("0".repeat(64));
    fs::write(&stray, b"left by a crash").unwrap();
    for file in [&copy, &stray] {
        fs::File::open(file).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
    }
    eventually("the stray goes", async || !stray.exists()).await;
    assert!(copy.exists());

    // As in a database that went back to before the upload, but for the copy's own row.
    let file = site.nodes[0].folder.join("data/themekeep.db");
    let database =
        sea_orm::Database::connect(format!("sqlite://{}", file.display())).await.unwrap();
    sea_orm::ConnectionTrait::execute_unprepared(&database, "DELETE FROM blobs").await.unwrap();
    eventually("the copy goes", async || !copy.exists()).await;
}

#[tokio::test]
async fn a_backup_has_no_copies_and_its_urls_work() {
    let site = Site::start(Backend::Sqlite).await;
    let live = two_images(&site).await;
    let backup = site.nodes[0].folder.join("backup");
    site.nodes[0].stdout_of(&["backup", backup.to_str().unwrap()]).await;
    assert!(derived(&backup.join("assets")).is_empty());

    let restored = Setup::new(&[]);
    restored.stdout_of(&["restore", backup.to_str().unwrap()]).await;
    let node = restored.start().await;
    let path = live.url("a").strip_prefix(&live.app.url).unwrap();
    let image = Client::new(node.url(), None).get(path).await;
    assert_eq!(image.body, live.fetch(live.url("a")).await.body);
}

#[tokio::test]
async fn a_theme_is_published_and_served_though_an_image_is_lost() {
    let (site, photo) = (Site::start(Backend::Sqlite).await, picture("photo.jpg"));
    let (id, batch) = (site.a.create("any", json!({})).await, files([("a.jpg", photo.clone())]));
    site.a.succeeds(site.a.upload(&id, "base=1", &batch)).await;
    fs::remove_dir_all(site.store_folder().join("blobs")).unwrap();

    let live = Published::after_edit(&site, &id, json!({"a": "asset:a.jpg"})).await;

    assert_eq!(live.theme["files"][live.url("a")]["size"], photo.len());
    for request in [live.fetch(live.url("a")), live.zip()] {
        request.await.problem(500, "internal");
    }
    site.a.succeeds(site.a.upload(&id, "base=3", &batch)).await;
    let image = live.fetch(live.url("a")).await;
    assert!(image.status == 200 && !has(&image.body, b"SECRET"));
    live.zip().await.expect(200);
}
