//! What is no part of a theme never reaches the server's files, by a batch or by a push.

use std::fs;
use std::os::unix::fs::symlink;

use serde_json::json;

use super::desk::Desk;
use super::rig::{Rig, assert_mentions, paths};
use crate::public::published::unzip;
use crate::support::batch::{Files, files, hashes, png, zip};
use crate::support::client::Client;
use crate::support::node::Setup;
use crate::support::site::Backend;

fn private() -> Files {
    files([
        (".env", b"KEY=secret".into()),
        (".idea/workspace.xml", vec![1]),
        (".themekeepignore", b"*.psd\r\n/quotes/\r\n".into()),
        ("art/Background.PSD", vec![2]),
        ("banner.png:Zone.Identifier", vec![3]),
        ("icons/send.svg~", vec![4]),
        ("node_modules/left-pad/index.js", vec![5]),
        ("quotes/2027.pdf", vec![6]),
    ])
}

#[tokio::test]
async fn a_batch_skips_and_lists_what_is_private() {
    let rig = Rig::with_folder(Backend::Sqlite, &[("max_file_size", "1KiB")]).await;
    let kept = files([("background.png", png("")), ("art/quotes/a.txt", vec![])]);
    let large = files([("t/tools/.git/pack", vec![0; 2000])]);
    let wrapped =
        [private(), kept.clone()].concat().into_iter().map(|(p, b)| (format!("t/{p}"), b));
    let batch = [wrapped.collect(), large].concat();
    for is_form in [true, false] {
        let id = rig.chat_room().await;
        let request = match is_form {
            true => rig.a.upload(&id, "base=1", &batch),
            false => rig.a.upload_zip(&id, "base=1", zip(&batch)),
        };
        let job = rig.a.succeeds(request).await;

        assert_eq!(rig.a.assets(&id).await, hashes(&kept));
        let listed = private().into_iter().map(|(path, _)| format!("t/{path}"));
        let listed = Vec::from_iter(listed.chain(["t/tools/.git/pack".into()]));
        assert_eq!(paths(&job, "skipped"), listed);
        assert_eq!([0, 3].map(|n| &job["skipped"][n]["rule"]), ["system_file", "ignored"]);
    }
}

#[tokio::test]
async fn an_ignore_file_that_cannot_be_followed_stops_the_batch_and_the_push() {
    let (rig, desk) = Desk::embedded().await;
    let batch = files([(".themekeepignore", b"a\nquote[z-a]".into()), ("quote.pdf", vec![])]);
    let job = rig.a.fails(rig.a.upload(&desk.id, "base=2", &batch), "invalid_batch").await;
    assert_mentions(&job["error"]["files"], &[".themekeepignore", "line 2", "bad_ignore_file"]);

    batch.iter().for_each(|(path, bytes)| desk.write(path, bytes));
    assert_mentions(desk.setup.failure_of(&["push", "t"]).await, &[".themekeepignore", "line 2"]);
    assert_eq!(rig.a.read(&desk.id).await.0, 2);
}

#[tokio::test]
async fn a_push_skips_the_same_and_links_stop_nothing() {
    let (rig, desk) = Desk::embedded().await;
    let before = rig.a.assets(&desk.id).await;
    private().iter().for_each(|(path, bytes)| desk.write(path, bytes));
    fs::create_dir(desk.path("node_modules/.bin")).unwrap();
    symlink("../left-pad/index.js", desk.path("node_modules/.bin/pad")).unwrap();
    let elsewhere = desk.setup.folder.join("elsewhere");
    fs::rename(desk.path("old"), &elsewhere).unwrap();
    symlink(&elsewhere, desk.path("old")).unwrap();
    desk.set_accent("#123");

    let printed = desk.setup.stdout_of(&["push", "t", "--delete"]).await;

    let listed = [".env (", "node_modules (", "art/Background.PSD (", "quotes (", "old (a link"];
    assert_mentions(printed, &listed);
    assert_eq!((rig.a.read(&desk.id).await.0, rig.a.assets(&desk.id).await), (3, before));
    rig.b.succeeds(rig.b.upload(&desk.id, "base=3", &files([("old/new.png", png(""))]))).await;
    assert_mentions(desk.pull().await, &["skip    old/new.png"]);
    assert!(!elsewhere.join("new.png").exists(), "nothing is written through a link");
}

#[tokio::test]
async fn nothing_private_in_a_pushed_folder_is_in_the_public_zip() {
    let (rig, desk) = Desk::embedded().await;
    desk.write(".env", "KEY=secret");
    desk.write("background.psd", b"8BPS\0\x01\0\0\0\0\0\0");
    desk.write("quote.txt", "4,000 euros");
    let release = json!({"revision": desk.push(&[]).await["revision"]});
    rig.a.post(format!("templates/{}/releases", desk.id)).json(release).await.expect(201);

    let public = unzip(&rig.a.get(format!("/themes/{}.zip", desk.id)).await.body);

    assert_eq!(Vec::from_iter(public.into_keys()), ["icons/send.png", "theme.json"]);
    assert_eq!(rig.a.download(&desk.id, "quote.txt").await.text(), "4,000 euros");
}

#[tokio::test]
async fn a_file_that_stops_being_ignored_reverts_nothing() {
    let (rig, desk) = Desk::embedded().await;
    desk.write(".themekeepignore", "icons");
    let theirs = files([("icons/send.png", png("theirs")), ("icons/new.png", png("new"))]);
    rig.b.succeeds(rig.b.upload(&desk.id, "base=2", &theirs)).await;
    desk.pull().await;
    desk.set_accent("#123");
    desk.push(&["--delete"]).await;
    assert_eq!(desk.read("icons/send.png"), Some(png("send")));

    desk.write(".themekeepignore", "");
    let refusal = desk.setup.failure_of(&["push", "t", "--delete"]).await;
    assert_mentions(refusal, &["icons/new.png", "themekeep pull"]);
    desk.pull().await;

    assert_eq!(desk.push(&["--delete"]).await["job"], json!(null));
    for (path, bytes) in theirs {
        assert_eq!(rig.a.download(&desk.id, &path).await.body, bytes);
        assert_eq!(desk.read(&path), Some(bytes));
    }
}

#[tokio::test]
async fn what_the_first_version_stored_under_such_names_stays() {
    const ODD_FILES: &str = "01a2cf73-16a3-730e-acfd-492c0dbeb272";
    let fixture = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/0.1.0");
    let expected = fs::read(format!("{fixture}/postgres/expected.json")).unwrap();
    let expected: serde_json::Value = serde_json::from_slice(&expected).unwrap();
    let (server, token) = (Setup::new(&[]), expected["token"].as_str().unwrap());
    server.stdout_of(&["restore", &format!("{fixture}/backup")]).await;
    let node = server.start().await;
    let admin = Client::new(node.url(), Some(token.into()));
    let before = admin.assets(ODD_FILES).await;
    assert!([".env", ".config/look.txt", "notes.txt~"].iter().all(|it| before.contains_key(*it)));

    let desk = Desk::of(&node.url(), token, ODD_FILES.into()).await;
    desk.write(".env", "mine");
    desk.set_accent("#123");
    desk.push(&["--delete"]).await;
    desk.pull().await;
    let export = admin.get(format!("templates/{ODD_FILES}/export")).await.body;
    let entries = zip::ZipArchive::new(std::io::Cursor::new(export)).unwrap();

    assert!(entries.index_for_name(".env").is_some());
    assert_eq!(admin.assets(ODD_FILES).await, before);
    let (base, config) = admin.read(ODD_FILES).await;
    assert_eq!(config["colors"]["accent"], "#123");
    assert_eq!(config["icons"]["send@2x"], "asset:icons/send@2x.png");
    admin.succeeds(admin.upload(ODD_FILES, &format!("base={base}&remove=.env"), &vec![])).await;
    desk.pull().await;
    assert!(!admin.assets(ODD_FILES).await.contains_key(".env"));
    assert_eq!(desk.read(".env"), Some(b"mine".into()));
}
