//! A template that leaves as an export or by `pull` comes back without harm to anybody's work.

use std::io::{Cursor, Read};

use serde_json::json;

use super::desk::Desk;
use super::rig::{Rig, assert_mentions, paths};
use crate::support::batch::{Files, files, png, stickers, zip};
use crate::support::site::Backend;

on_every_store!(&[] => an_export_dropped_back_reverts_nothing);

/// The export's files, as after unzipping it into a folder.
async fn exported(rig: &Rig, id: &str) -> Files {
    let export = rig.a.get(format!("templates/{id}/export")).await.body;
    let mut archive = zip::ZipArchive::new(Cursor::new(export)).unwrap();
    let read = |index| {
        let (mut file, mut bytes) = (archive.by_index(index).unwrap(), Vec::new());
        file.read_to_end(&mut bytes).unwrap();
        (format!("Lantern/{}", str::from_utf8(file.name_raw()).unwrap()), bytes)
    };
    let count = rig.a.assets(id).await.len() + 2;
    (0..count).map(read).collect()
}

fn with(mut folder: Files, path: &str, bytes: impl Into<Vec<u8>>) -> Files {
    folder.iter_mut().find(|(name, _)| name.ends_with(path)).unwrap().1 = bytes.into();
    folder
}

async fn an_export_dropped_back_reverts_nothing(rig: Rig) {
    let id = rig.a.create("chat-room", json!({"colors": {"accent": "#111"}})).await;
    let icons = files([("icons/a.png", png("a")), ("icons/b.png", png("b"))]);
    rig.a.succeeds(rig.a.upload(&id, "base=1", &icons)).await;
    let folder = exported(&rig, &id).await;
    rig.b.edit(&id, 2, json!({"colors": {"accent": "#222"}})).await.ok();
    rig.b.succeeds(rig.b.upload(&id, "base=3", &files([("icons/b.png", png("theirs"))]))).await;

    let mine = with(folder.clone(), "icons/a.png", png("mine"));
    let job = rig.a.succeeds(rig.a.upload(&id, "base=4", &mine)).await;
    rig.a.succeeds(rig.a.upload_zip(&id, "", zip(&mine)).header("If-Match", "*")).await;

    let (revision, config) = rig.a.read(&id).await;
    assert_eq!((revision, &config["colors"]["accent"]), (5, &json!("#222")));
    assert_eq!(rig.a.download(&id, "icons/a.png").await.body, png("mine"));
    assert_eq!(rig.a.download(&id, "icons/b.png").await.body, png("theirs"));
    assert_mentions(&job["warnings"], &[".themekeep/export.json", "revision 2"]);

    let clash = rig.a.upload(&id, "base=5", &with(folder.clone(), "icons/b.png", png("mine")));
    assert_eq!(
        paths(&rig.a.fails(clash, "edit_conflict").await["error"], "conflicts"),
        ["icons/b.png"]
    );
    let lost = json!({"template": id, "revision": 99}).to_string();
    for (record, code) in [(&*lost, "unknown_base"), ("{", "invalid_batch")] {
        let upload = rig.a.upload(&id, "base=5", &with(folder.clone(), "export.json", record));
        assert_mentions(&rig.a.fails(upload, code).await["error"], &[".themekeep", "own base"]);
    }
}

#[tokio::test]
async fn an_export_of_more_files_than_a_batch_may_have_uploads_back() {
    let rig = Rig::with_folder(Backend::Sqlite, &[("max_batch_files", "4")]).await;
    let (id, copy) = (rig.chat_room().await, rig.chat_room().await);
    for base in ["base=1", "base=2"] {
        let folder = stickers(3).into_iter().map(|(path, bytes)| (format!("{base}/{path}"), bytes));
        rig.a.succeeds(rig.a.upload(&id, base, &folder.collect())).await;
    }
    let folder = exported(&rig, &id).await;

    rig.a.succeeds(rig.a.upload_zip(&id, "base=3", zip(&folder))).await;
    rig.a.succeeds(rig.a.upload(&copy, "base=1", &folder)).await;
    assert_eq!(rig.a.assets(&copy).await, rig.a.assets(&id).await);

    let more = stickers(5).into_iter().map(|(path, bytes)| (format!("Lantern/{path}"), bytes));
    rig.a.fails(rig.a.upload(&id, "base=3", &[folder, more.collect()].concat()), "too_large").await;
}

#[tokio::test]
async fn pull_and_push_keep_a_theme_files_comments_and_layout() {
    let (rig, desk) = Desk::embedded().await;
    let saved = "// Lantern\r\n{\r\n\t\"$schema\": \"./schema.json\",\r\n\t\"header\": {\"text\": \"#111\"}, // ink\r\n\t\"colors\": {\r\n\t\t/* brand */ \"accent\": \"#123\",\r\n\t},\r\n\t\"icons\": {\"send\": \"asset:icons/send.png\"},\r\n}\r\n";
    desk.write("theme.json", saved);
    desk.push(&[]).await;
    let (revision, config) = rig.a.read(&desk.id).await;
    assert_eq!((config.get("$schema"), &config["colors"]["accent"]), (None, &json!("#123")));

    let theirs = json!({"header": {"text": "#222"}, "colors": {"link": "#333"}});
    rig.b.edit(&desk.id, revision, theirs).await.ok();
    desk.pull().await;

    let wanted =
        saved.replace("#111", "#222").replace("\"#123\",", "\"#123\",\r\n\t\t\"link\": \"#333\",");
    assert_eq!(String::from_utf8(desk.read("theme.json").unwrap()).unwrap(), wanted);
    assert_eq!(desk.push(&[]).await["job"], json!(null));
}

#[tokio::test]
async fn a_config_that_has_a_schema_key_keeps_it() {
    let rig = Rig::with_folder(Backend::Sqlite, &[]).await;
    let id = rig.a.create("any", json!({"$schema": "ours", "colors": {}})).await;
    rig.a.succeeds(rig.a.upload(&id, "base=1", &exported(&rig, &id).await)).await;
    let desk = Desk::of(&rig.a.url, rig.a.token.as_ref().unwrap(), id).await;
    desk.set_accent("#123");
    desk.push(&[]).await;
    let config = json!({"$schema": "ours", "colors": {"accent": "#123"}});
    assert_eq!(rig.a.read(&desk.id).await, (2, config));
}

#[tokio::test]
async fn a_pulled_folder_that_is_uploaded_as_a_batch_reverts_nothing() {
    let (rig, desk) = Desk::embedded().await;
    desk.set_accent("#111");
    desk.push(&[]).await;
    let (base, _) = rig.a.read(&desk.id).await;
    rig.b.edit(&desk.id, base, json!({"colors": {"accent": "#222"}})).await.ok();
    let kept = ["theme.json", ".themekeep/export.json"];
    let folder = files(kept.map(|path| (path, desk.read(path).unwrap())));

    rig.a.succeeds(rig.a.upload(&desk.id, &format!("base={}", base + 1), &folder)).await;

    assert_eq!(rig.a.read(&desk.id).await.1["colors"]["accent"], "#222");
}

#[tokio::test]
async fn if_match_holds_for_an_export_until_its_commit() {
    let rig = Rig::with_s3(Backend::Sqlite, &[]).await;
    let id = rig.chat_room().await;
    let folder = [exported(&rig, &id).await, files([("Lantern/a.png", png("a"))])].concat();
    rig.hold_blob_writes(0);
    let upload = rig.a.upload_zip(&id, "", zip(&folder)).header("If-Match", "\"1\"");
    tokio::join!(rig.a.fails(upload, "revision_mismatch"), async {
        rig.gate().until_stopped(1).await;
        rig.b.edit(&id, 1, json!({"colors": {"accent": "#222"}})).await.ok();
        rig.gate().open();
    });
}
