//! A batch is one revision, merged against its base like any edit.

use serde_json::json;

use super::rig::{Rig, assert_mentions, paths};
use crate::support::batch::{files, hashes, job_path, png, stickers, zip};
use crate::support::eventually;

on_every_store!(&[] =>
    a_batch_binds_its_files_and_keeps_later_edits,
    many_files_all_arrive_while_edits_all_land,
    a_file_is_one_value_in_the_merge,
    a_theme_file_is_the_whole_config,
    removals_go_in_the_same_revision,
    uploads_take_every_kind_of_base,
    a_retry_wins_its_own_changes_and_no_others,
);

async fn a_batch_binds_its_files_and_keeps_later_edits(rig: Rig) {
    let batch = files([
        ("Background.PNG", png("same")),
        ("icons/send.jpg", png("same")),
        ("animations/gift.svga", b"opaque".to_vec()),
    ]);
    for is_form in [true, false] {
        let id = rig.a.create("chat-room", json!({"background": {"color": "#FFF"}})).await;
        rig.b.edit(&id, 1, json!({"background": {"color": "#F00"}})).await.ok();

        let request = match is_form {
            true => rig.a.upload(&id, "base=1", &batch),
            false => rig.a.upload_zip(&id, "base=1", zip(&batch)),
        };
        let job = rig.b.succeeds(request).await;

        let bytes: usize = batch.iter().map(|(_, bytes)| bytes.len()).sum();
        let counts = ["revision", "files_total", "files_done", "bytes_total", "bytes_done"];
        assert_eq!(json!(counts.map(|name| &job[name])), json!([3, 3, 3, bytes, bytes]));
        let config = json!({
            "background": {"color": "#F00", "image": "asset:Background.PNG"},
            "icons": {"send": "asset:icons/send.jpg"},
            "animations": {"gift": "asset:animations/gift.svga"},
        });
        assert_eq!((rig.b.read(&id).await, rig.b.assets(&id).await), ((3, config), hashes(&batch)));
    }
    assert_eq!(rig.objects("blobs").await.len(), 2, "each content is stored once");
    rig.until_objects("staging", 0).await;

    let plain = rig.a.create("any", json!({})).await;
    rig.a.succeeds(rig.a.upload(&plain, "base=1", &batch)).await;
    assert_eq!(rig.a.read(&plain).await, (2, json!({})));
}

async fn many_files_all_arrive_while_edits_all_land(rig: Rig) {
    let id = rig.a.create("any", json!({})).await;
    let batch = [stickers(300), files([("large.png", png("wide ".repeat(60_000)))])].concat();
    let job = rig.a.upload(&id, "base=1", &batch).await.expect(202);

    let mut edits = 0;
    eventually("the job ends", async || {
        edits += 1;
        rig.b.edit(&id, 1, json!({edits.to_string(): true})).await.ok();
        !rig.b.job(&job).await["finished_at"].is_null()
    })
    .await;

    let (revision, config) = rig.a.read(&id).await;
    assert_eq!((revision, config.as_object().unwrap().len() as i64), (edits + 2, edits));
    assert_eq!(rig.a.assets(&id).await, hashes(&batch));
    assert_mentions(rig.nodes[0].stdout_of(&["verify"]).await, &["301 stored files"]);
}

async fn a_file_is_one_value_in_the_merge(rig: Rig) {
    let id = rig.chat_room().await;
    let send = |base, seed| rig.b.upload(&id, base, &files([("background.png", png(seed))]));
    rig.a.succeeds(rig.a.upload(&id, "base=1", &files([("background.png", png("first"))]))).await;

    let unseen = rig.b.fails(send("base=1", "second"), "edit_conflict").await;
    assert_eq!(paths(&unseen["error"], "conflicts"), ["background.png"]);
    assert_eq!(unseen["error"]["conflicts"][0]["changed_by"], "ops-a");

    let as_wanted = rig.b.succeeds(send("base=1", "first")).await;
    let seen = rig.b.succeeds(send("base=2", "second")).await;
    let restated = rig.b.succeeds(send("base=2", "first")).await;
    assert_eq!([&as_wanted, &seen, &restated].map(|job| &job["revision"]), [2, 3, 3]);
    assert_eq!(rig.a.download(&id, "background.png").await.body, png("second"));
    assert_eq!(rig.a.download(&id, "background.png?revision=2").await.body, png("first"));
}

async fn a_theme_file_is_the_whole_config(rig: Rig) {
    let theme = "\u{feff}{\r\n\"header\": {\"text\": \"#111\"},\r\n\"icons\": {\"like\": \"asset:夜.png\"}}";
    let id = rig.a.create("chat-room", json!({"header": {"text": "#111"}, "colors": {}})).await;
    rig.b.edit(&id, 1, json!({"header": {"text": "#222"}})).await.ok();
    let images = files([("夜.png", png("night")), ("background.png", png(""))]);
    let with = |theme: Vec<u8>| [files([("theme.json", theme)]), images.clone()].concat();

    let dangling = with(br##"{"header": {"text": "#111"}, "icons": {"a": "asset:b.png"}}"##.into());
    let refused = rig.a.fails(rig.a.upload(&id, "base=1", &dangling), "invalid_config").await;
    assert_eq!(paths(&refused["error"], "errors"), ["/icons/a"]);

    let utf16 = theme.encode_utf16().flat_map(u16::to_le_bytes).collect();
    rig.a.succeeds(rig.a.upload(&id, "base=1", &with(utf16))).await;
    let config = json!({"header": {"text": "#222"}, "icons": {"like": "asset:夜.png"}});
    assert_eq!((rig.a.read(&id).await, rig.a.assets(&id).await), ((3, config), hashes(&images)));
}

async fn removals_go_in_the_same_revision(rig: Rig) {
    let id = rig.chat_room().await;
    let old = files([("background.png", png("")), ("a b.png", png("")), ("c.png", png(""))]);
    rig.a.succeeds(rig.a.upload(&id, "base=1", &old)).await;
    let remove = |query: &str, batch| rig.a.upload(&id, &format!("base=2&{query}"), batch);
    let (nothing, renamed) = (vec![], files([("C.png", png("new"))]));

    rig.a.fails(remove("remove=background.png", &nothing), "asset_in_use").await;
    rig.a.fails(remove("remove=C.png&remove=c.png", &renamed), "invalid_batch").await;
    rig.a.fails(remove("", &renamed), "invalid_batch").await;
    remove("remove=../c.png", &nothing).await.problem(400, "invalid_request");

    let job = rig.a.succeeds(remove("remove=a%20b.png&remove=c.png", &renamed)).await;
    assert_eq!(job["revision"], 3);
    assert_eq!(Vec::from_iter(rig.a.assets(&id).await.into_keys()), ["C.png", "background.png"]);
}

async fn uploads_take_every_kind_of_base(rig: Rig) {
    let id = rig.chat_room().await;
    let send = |query, seed| rig.a.upload(&id, query, &files([("a.png", png(seed))]));
    send("", "0").await.problem(428, "base_required");
    send("base=2", "0").await.problem(422, "unknown_base");

    rig.a.succeeds(send("", "1").header("If-Match", "\"1\"")).await;
    send("", "2").header("If-Match", "\"1\"").await.problem(412, "revision_mismatch");
    rig.a.succeeds(send("", "3").header("If-Match", "*")).await;
    assert_eq!(rig.a.download(&id, "a.png").await.body, png("3"));
}

async fn a_retry_wins_its_own_changes_and_no_others(rig: Rig) {
    let id = rig.a.create("any", json!({})).await;
    let version = |config: serde_json::Value, mine, other| {
        let theme = config.to_string().into_bytes();
        files([("theme.json", theme), ("mine.png", png(mine)), ("other.png", png(other))])
    };
    rig.a.succeeds(rig.a.upload(&id, "base=1", &version(json!({"a": 1, "b": 1}), "0", "0"))).await;
    rig.b.succeeds(rig.b.upload(&id, "base=2", &version(json!({"a": 2, "b": 2}), "b", "b"))).await;
    let stale = rig.a.upload(&id, "base=2", &version(json!({"a": 9, "b": 1}), "a", "0"));
    let job = rig.a.fails(stale, "edit_conflict").await;
    assert_eq!(paths(&job["error"], "conflicts"), ["/a", "mine.png"]);
    let retry = |query: &str| rig.a.post(format!("{}/retry{query}", job_path(&job)));

    retry("?seen=9").await.problem(422, "unknown_base");
    rig.a.fails(retry(""), "edit_conflict").await;
    rig.b.edit(&id, 3, json!({"a": 3})).await.ok();
    let unseen = rig.a.fails(retry("?seen=3"), "edit_conflict").await;
    assert_eq!(paths(&unseen["error"], "conflicts"), ["/a"]);

    rig.b.edit(&id, 4, json!({"c": 1})).await.ok();
    assert_eq!(paths(&rig.a.succeeds(retry("?seen=4")).await, "skipped"), ["other.png"]);
    assert_eq!(rig.a.read(&id).await, (6, json!({"a": 9, "b": 2, "c": 1})));
    let expected = files([("mine.png", png("a")), ("other.png", png("b"))]);
    assert_eq!(rig.a.assets(&id).await, hashes(&expected));
    retry("").await.problem(409, "wrong_state");
}
