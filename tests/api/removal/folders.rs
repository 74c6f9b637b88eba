//! `pull` and `push` with a file that is taken down.

use serde_json::json;

use crate::support::batch::{files, png};
use crate::support::node::Setup;
use crate::uploads::desk::Desk;
use crate::uploads::rig::assert_mentions;

const SEND: &str = "icons/send.png";

#[tokio::test]
async fn a_folder_neither_misses_the_file_nor_sends_it_back() {
    let (rig, earlier) = Desk::embedded().await;
    rig.a.take_down(&png("send")).await.ok();
    let later = Desk::of(&rig.a.url, rig.a.token.as_ref().unwrap(), earlier.id.clone()).await;

    for (desk, color, kept) in [(&earlier, "#123", Some(png("send"))), (&later, "#456", None)] {
        assert_mentions(desk.pull().await, &[SEND, "taken down"]);
        desk.set_accent(color);
        let changes = &desk.push(&["--delete"]).await["changes"];
        assert_eq!(json!([changes["changed"], changes["removed"]]), json!([[], []]));
        assert_eq!(desk.read(SEND), kept);
    }

    earlier.write("again.png", png("send"));
    let refusal = earlier.setup.failure_of(&["push", "t"]).await;
    assert_mentions(refusal, &["again.png", "leave the file out"]);
    later.write(SEND, png("ours"));
    assert_eq!(later.push(&[]).await["changes"]["changed"], json!([SEND]));
    earlier.pull().await;
    assert_eq!(earlier.read(SEND), Some(png("ours")));
}

#[tokio::test]
async fn an_older_file_does_not_pass_for_a_change_to_one_that_cannot_be_pulled() {
    let (rig, desk) = Desk::embedded().await;
    rig.b
        .succeeds(rig.b.upload(&desk.id, "base=2&exact_paths=true", &files([(SEND, png("bad"))])))
        .await;
    rig.a.take_down(&png("bad")).await.ok();

    desk.pull().await;

    assert_eq!(desk.read(SEND), None);
    assert!(desk.push(&["--delete"]).await["job"].is_null());
}

#[tokio::test]
async fn a_file_whose_takedown_a_restore_has_undone_is_pulled() {
    pulled_after_a_restore(&[""]).await;
    pulled_after_a_restore(&[SEND, ""]).await;
}

/// Pulls once with each of `skips` as the ignore file.
async fn pulled_after_a_restore(skips: &[&str]) {
    let (rig, first) = Desk::embedded().await;
    let node = &rig.nodes[0];
    node.stdout_of(&["backup", "backup"]).await;
    rig.a.take_down(&png("send")).await.ok();
    let desk = Setup::new(&[("token", rig.a.token.as_ref().unwrap())]);
    desk.stdout_of(&["pull", &first.id, "t", "--url", &node.url()]).await;

    desk.stdout_of(&["restore", node.folder.join("backup").to_str().unwrap()]).await;
    let desk = desk.start().await;
    let ignored = desk.folder.join("t/.themekeepignore");
    for patterns in skips {
        std::fs::write(&ignored, patterns).unwrap();
        desk.stdout_of(&["pull", &first.id, "t", "--url", &desk.url()]).await;
    }

    assert_eq!(std::fs::read(desk.folder.join("t").join(SEND)).unwrap(), png("send"));
}
