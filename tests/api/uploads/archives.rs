//! Batches as people's tools make them give what a clean one gives.

use std::collections::BTreeMap;
use std::fs;
use std::process::Command;

use serde_json::{Value, json};

use super::rig::{Rig, assert_mentions, paths, replaced};
use crate::support::batch::{Files, files, hashes, png, zip};
use crate::support::client::Request;
use crate::support::process::{Folder, run};
use crate::support::site::Backend;

on_every_store!(&[] => names_and_junk_make_no_difference, names_from_chinese_windows_are_never_garbled);

fn clean() -> Files {
    files([
        ("background.png", png("wide ".repeat(40_000))),
        ("icons/发送.png", png("1")),
        ("icons/café 2.png", png("2")),
        ("שלום/10.30\u{202f}AM.png", png("3")),
        ("empty.txt", vec![]),
    ])
}

fn clean_outcome() -> (Value, BTreeMap<String, String>) {
    let config = json!({
        "background": {"image": "asset:background.png"},
        "icons": {"发送": "asset:icons/发送.png", "café 2": "asset:icons/café 2.png"},
    });
    (config, hashes(&clean()))
}

/// Uploads to a new template, checks that it is as after [`clean`], and returns the job.
async fn assert_clean(rig: &Rig, case: &str, send: impl FnOnce(&str) -> Request) -> Value {
    let id = rig.chat_room().await;
    let job = rig.a.succeeds(send(&id)).await;
    assert_eq!((rig.a.read(&id).await.1, rig.a.assets(&id).await), clean_outcome(), "{case}");
    job
}

/// A folder as a designer has it, and a command to run beside it.
fn on_disk(script: &str) -> (Folder, Command) {
    let folder = Folder::create();
    for (path, bytes) in clean() {
        let file = folder.join("春节 theme").join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, bytes).unwrap();
    }
    let mut shell = Command::new("sh");
    shell.args(["-ec", script]).current_dir(folder.path()).env("LC_ALL", "C.UTF-8");
    (folder, shell)
}

async fn archive_from(script: &str) -> Vec<u8> {
    let (folder, command) = on_disk(script);
    run(command).await;
    fs::read(folder.join("out.zip")).unwrap()
}

async fn names_and_junk_make_no_difference(rig: Rig) {
    let renamed = |rename: fn(&str) -> String| -> Files {
        clean().into_iter().map(|(path, bytes)| (rename(&path), bytes)).collect()
    };
    let junk = ["__MACOSX/t/._background.png", "t/.DS_Store", "t/desktop.ini", "t/icons/Thumbs.db"];
    let finder = [renamed(|path| format!("t/{path}")), files(junk.map(|path| (path, vec![0])))];
    for (case, batch, skipped) in [
        ("reversed", clean().into_iter().rev().collect(), &[][..]),
        ("decomposed", renamed(|path| path.replace('é', "e\u{301}")), &[]),
        ("backslashes", renamed(|path| path.replace('/', "\\")), &[]),
        ("dotted", renamed(|path| format!("./{path}")), &[]),
        ("wrapped, with junk", finder.concat(), &junk),
    ] {
        let as_form = assert_clean(&rig, case, |id| rig.a.upload(id, "base=1", &batch)).await;
        let as_zip =
            assert_clean(&rig, case, |id| rig.a.upload_zip(id, "base=1", zip(&batch))).await;
        assert_eq!([paths(&as_form, "skipped"), paths(&as_zip, "skipped")], [skipped; 2]);
    }
}

async fn names_from_chinese_windows_are_never_garbled(rig: Rig) {
    // The second byte of 昞 is a backslash.
    let archive = zip(&files([("icons/WXYZ.png", png("1")), ("QQ", vec![]), ("夜.png", png("2"))]));
    let archive = replaced(replaced(archive, b"WXYZ", b"\xb7\xa2\xcb\xcd"), b"QQ", b"\x95\\");
    let id = rig.chat_room().await;
    let send = |query| rig.a.upload_zip(&id, query, archive.clone());

    assert_mentions(rig.a.fails(send("base=1"), "invalid_batch").await, &["`encoding=gbk`"]);
    send("base=1&encoding=klingon").await.problem(400, "invalid_request");

    rig.a.succeeds(send("base=1&encoding=GB2312")).await;
    let names = Vec::from_iter(rig.a.assets(&id).await.into_keys());
    assert_eq!(names, ["icons/发送.png", "夜.png", "昞"]);
}

#[tokio::test]
async fn names_from_western_windows_are_read_in_its_code_pages() {
    let rig = Rig::with_folder(Backend::Sqlite, &[]).await;
    let archive = replaced(zip(&files([("cafXY.png", png(""))])), b"cafXY", b"caf\x82\x9b");
    for (encoding, name) in [("cp437", "café¢.png"), ("CP850", "caféø.png")] {
        let id = rig.chat_room().await;
        let send = |query: &str| rig.a.upload_zip(&id, query, archive.clone());
        assert_mentions(rig.a.fails(send("base=1"), "invalid_batch").await, &["`encoding=cp850`"]);
        rig.a.succeeds(send(&format!("base=1&encoding={encoding}"))).await;
        assert_eq!(Vec::from_iter(rig.a.assets(&id).await.into_keys()), [name]);
    }
}

#[tokio::test]
async fn archives_from_real_tools_give_what_a_clean_one_gives() {
    const PYTHON_ZIP64: &str = r#"python3 -c '
import pathlib, zipfile
zipfile.ZIP_FILECOUNT_LIMIT = 0
with zipfile.ZipFile("out.zip", "w", zipfile.ZIP_DEFLATED) as archive:
    for path in pathlib.Path("春节 theme").rglob("*"):
        if path.is_file():
            with archive.open(str(path), "w", force_zip64=True) as entry:
                entry.write(path.read_bytes())'"#;
    let rig = Rig::with_folder(Backend::Sqlite, &[]).await;
    for script in [
        "zip -qr out.zip *",
        "cd *theme; zip -qr ../out.zip .",
        "zip -qr -fz out.zip *",
        "zip -qr - *theme | cat > out.zip",
        "zip -qr -Z bzip2 out.zip *",
        "7z a out.zip *",
        "7z a -mm=Deflate64 out.zip *",
        "7z a -mm=LZMA out.zip *",
        "python3 -m zipfile -c out.zip *",
        PYTHON_ZIP64,
    ] {
        let archive = archive_from(script).await;
        assert_clean(&rig, script, |id| rig.a.upload_zip(id, "base=1", archive)).await;
    }
}

#[tokio::test]
async fn a_link_in_an_archive_is_skipped_and_listed() {
    let rig = Rig::with_folder(Backend::Sqlite, &[]).await;
    let archive = archive_from("cd *theme; ln -s empty.txt alias; zip -qry ../out.zip .").await;
    let job = assert_clean(&rig, "a link", |id| rig.a.upload_zip(id, "base=1", archive)).await;
    assert_eq!(paths(&job, "skipped"), ["alias"]);
}

#[tokio::test]
async fn archives_that_cannot_be_used_say_why() {
    let rig = Rig::with_folder(Backend::Sqlite, &[]).await;
    let id = rig.chat_room().await;
    for (script, wanted) in [
        ("zip -qr -P secret out.zip *", ["background.png", "password"]),
        ("7z a -psecret -mem=AES256 out.zip *", ["background.png", "password"]),
        ("7z a -mm=PPMd out.zip *", ["background.png", "Deflate"]),
        ("7z a out.7z *; mv out.7z out.zip", ["not a ZIP", "again"]),
    ] {
        let upload = rig.a.upload_zip(&id, "base=1", archive_from(script).await);
        assert_mentions(&rig.a.fails(upload, "invalid_batch").await["error"], &wanted);
    }
    rig.assert_untouched(&id).await;
}
