//! `themekeep pull` and `push`: neither loses work, on the server or in the folder.

use std::fs;

use serde_json::{Value, json};

use super::desk::Desk;
use super::rig::{Rig, assert_mentions};
use crate::support::batch::{files, hashes, png};
use crate::support::eventually;
use crate::support::process::Process;
use crate::support::proxy::Proxy;
use crate::support::site::Backend;

on_every_store!(&[] => a_push_merges_with_work_done_in_the_editor);

async fn a_push_merges_with_work_done_in_the_editor(rig: Rig) {
    let desk = Desk::new(&rig, &rig.a.url).await;
    let id = &desk.id;
    rig.b.edit(id, 2, json!({"header": {"text": "#EEE"}})).await.ok();
    let theirs = files([("theirs.png", png("theirs"))]);
    rig.b.succeeds(rig.b.upload(id, "base=3&remove=old/50%25%20%231%3F.png", &theirs)).await;
    desk.set_accent("#123");
    desk.write("cafe\u{301} \"x\".png", png("mine"));
    desk.write(".git/config", "not for the server");

    let report = desk.push(&[]).await;

    assert_eq!([&report["revision"], &report["job"]["files_total"]], [5, 2], "{report}");
    let (_, config) = rig.b.read(id).await;
    assert_eq!([&config["header"]["text"], &config["colors"]["accent"]], ["#EEE", "#123"]);
    let kept = files([("café \"x\".png", png("mine")), ("icons/send.png", png("send"))]);
    assert_eq!(rig.b.assets(id).await, hashes(&[kept, theirs].concat()));
    assert_eq!((desk.config(), desk.read("theirs.png")), (config, Some(png("theirs"))));
    assert!(!desk.path("old").exists());

    desk.set_accent("#456");
    assert_eq!(desk.push(&[]).await["revision"], 6, "its own last push is no conflict");
    assert_eq!(desk.push(&[]).await["job"], json!(null));
}

#[tokio::test]
async fn a_conflict_is_printed_and_settled_by_a_choice() {
    let (rig, desk) = Desk::embedded().await;
    let theirs = json!({"colors": {"accent": "#BBB"}, "extensions": {"\u{1b}[2J": 1}});
    rig.b.edit(&desk.id, 2, theirs).await.ok();
    rig.b.succeeds(rig.b.upload(&desk.id, "base=3", &files([("icons/send.png", png("b"))]))).await;
    let mine = json!({"colors": {"accent": "#AAA"}, "extensions": {"\u{1b}[2J": 2}});
    desk.write("theme.json", mine.to_string());
    desk.write("icons/send.png", png("a"));

    let refusal = desk.setup.failure_of(&["push", "t"]).await;
    assert_mentions(
        &refusal,
        &["/colors/accent", "#000", "#BBB", "#AAA", "ops-b", "icons/send.png"],
    );
    assert!(!refusal.contains('\u{1b}'));
    assert_mentions(desk.setup.failure_of(&["pull", &desk.id, "t"]).await, &["#BBB", "--prefer"]);
    assert_eq!((desk.config(), desk.read("icons/send.png")), (mine.clone(), Some(png("a"))));

    desk.setup.stdout_of(&["pull", &desk.id, "t", "--prefer", "mine"]).await;
    desk.push(&[]).await;
    assert_eq!(rig.b.read(&desk.id).await, (5, mine));
    assert_eq!(rig.b.download(&desk.id, "icons/send.png").await.body, png("a"));

    rig.b.edit(&desk.id, 5, json!({"colors": {"accent": "#CCC"}})).await.ok();
    desk.set_accent("#DDD");
    desk.write("new.png", png("unpushed"));
    desk.setup.stdout_of(&["pull", &desk.id, "t", "--prefer", "theirs"]).await;
    assert_eq!(desk.config()["colors"]["accent"], "#CCC");
    assert_eq!(desk.read("new.png"), Some(png("unpushed")));
}

#[tokio::test]
async fn a_push_with_bad_files_applies_nothing_and_names_them_all() {
    let (rig, desk) = Desk::embedded().await;
    desk.set_accent("#123");
    for (name, bytes) in [("good.png", png("")), ("bad.png", vec![1]), ("worse.svg", vec![])] {
        desk.write(name, bytes);
    }

    assert_mentions(desk.setup.failure_of(&["push", "t"]).await, &["  bad.png: ", "  worse.svg: "]);
    let output = desk.setup.run(&["push", "t", "--json"]).await;
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (output.status.code(), &report["error"]["code"]),
        (Some(4), &json!("invalid_batch"))
    );
    assert_eq!(rig.a.read(&desk.id).await.0, 2);

    desk.write("theme.json", "{\n  brand\n}");
    desk.write("tab\t.png", png(""));
    let refusal = desk.setup.failure_of(&["push", "t"]).await;
    assert_mentions(refusal, &["theme.json", "line 2 column 3", "tab", "control"]);
    assert_mentions(desk.setup.failure_of(&["push", "."]).await, &["themekeep pull"]);
    let other = rig.chat_room().await;
    assert_mentions(desk.setup.failure_of(&["pull", &other, "t"]).await, &["another folder"]);
}

#[tokio::test]
async fn only_changes_are_sent_and_deletions_only_when_asked() {
    let (rig, desk) = Desk::embedded().await;
    let text = String::from_utf8(desk.read("theme.json").unwrap()).unwrap().replace('\n', "\r\n");
    let utf16: Vec<u8> =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    desk.write("theme.json", &utf16);
    fs::remove_dir_all(desk.path("old")).unwrap();

    let report = desk.push(&[]).await;
    assert_eq!(
        [&report["job"], &report["changes"]["missing"]],
        [&json!(null), &json!(["old/50% #1?.png"])]
    );
    assert_eq!(desk.read("theme.json"), Some(utf16));

    // Alone in a batch, this would lose its folder and become the background.
    desk.write("drafts/background.png", png("draft"));
    let plan = desk.setup.stdout_of(&["push", "t", "--dry-run", "--delete"]).await;
    assert_mentions(plan, &["add     drafts/background.png", "remove  old/50% #1?.png"]);
    assert_eq!(rig.a.read(&desk.id).await.0, 2);
    desk.push(&[]).await;

    desk.write("icons/like.png", png("like"));
    desk.push(&["--delete"]).await;
    let names = Vec::from_iter(rig.a.assets(&desk.id).await.into_keys());
    assert_eq!(names, ["drafts/background.png", "icons/like.png", "icons/send.png"]);
    assert_eq!(desk.config()["icons"]["like"], "asset:icons/like.png");
    assert_eq!(rig.a.read(&desk.id).await, (4, desk.config()));
}

#[tokio::test]
async fn a_slug_names_the_template_and_a_push_prints_what_was_skipped() {
    let (rig, desk) = Desk::embedded().await;
    let slug =
        rig.a.patch(format!("templates/{}?base=2", desk.id)).json(json!({"slug": "lantern"}));
    slug.await.ok();
    assert_mentions(desk.setup.stdout_of(&["pull", "lantern", "t"]).await, &["revision 3"]);
    assert_mentions(desk.setup.failure_of(&["pull", "../t", "t"]).await, &["id or a slug"]);

    rig.b.succeeds(rig.b.upload(&desk.id, "base=3&remove=old/50%25%20%231%3F.png", &vec![])).await;
    fs::remove_dir_all(desk.path("old")).unwrap();

    let printed = desk.setup.stdout_of(&["push", "t", "--delete"]).await;
    assert_mentions(printed, &["skip    old/50% #1?.png (there is no such file"]);
}

#[tokio::test]
async fn a_push_whose_answer_is_lost_makes_one_job() {
    let rig = Rig::with_s3(Backend::Sqlite, &[]).await;
    let proxy = Proxy::start(rig.nodes[0].port.address()).await;
    let desk = Desk::new(&rig, &format!("http://{}", proxy.address())).await;

    for (revision, is_killed) in [(3, false), (4, true)] {
        desk.set_accent(&format!("#00{revision}"));
        rig.gate().hold("/staging/", 0);
        let log = desk.setup.folder.join("log");
        let mut push = Process::spawn(&mut desk.setup.command(&["push", "t"]), &log);
        rig.gate().until_stopped(1).await;
        proxy.drop_replies();
        rig.gate().open();
        eventually("the push lands", async || rig.a.read(&desk.id).await.0 == revision).await;

        if is_killed {
            push.kill();
            proxy.restore();
            desk.push(&[]).await;
        } else {
            proxy.restore();
            eventually("the push ends", async || push.status().is_some()).await;
            assert!(push.status().unwrap().success(), "{}", push.log());
        }
        assert_eq!(rig.a.every("uploads").await.len() as i64, revision - 1);
        assert_eq!(desk.push(&[]).await["revision"], revision);
    }
}
