//! A batch that a person would expect to change the look does so, or says why not.

use serde_json::{Value, json};

use super::desk::Desk;
use super::rig::{Rig, assert_mentions, paths};
use crate::support::batch::{Files, files, hashes, png, zip};
use crate::support::site::Backend;

on_every_store!(&[] => content_decides_what_binds);

const THEME: &[u8] = br##"{"colors": {"accent": "#E53935"}}"##;
const LOTTIE: &[u8] = br#"{"v":"5.7.0","fr":30,"w":8,"h":6,"layers":[]}"#;
const PSD: &[u8] = b"8BPS\0\x01\0\0\0\0\0\0";

/// The job and the config that a batch gives a new template.
async fn outcome(rig: &Rig, batch: &Files) -> (Value, Value) {
    let id = rig.chat_room().await;
    (rig.a.succeeds(rig.a.upload(&id, "base=1", batch)).await, rig.a.read(&id).await.1)
}

async fn content_decides_what_binds(rig: Rig) {
    let exports = files([
        ("animations/enter.mp4", b"\0\0\0\x18ftypisom\0\0\0\0isommp41".into()),
        ("animations/gift/data.json", LOTTIE.into()),
        ("animations/like.pag", b"PAG\x01".into()),
        ("background.png", png("")),
    ]);
    let sources = files([("animations/gift.aep", b"RIFX".into()), ("background.psd", PSD.into())]);
    let unshown = files([
        ("animations/poster.png", png("")),
        ("animations/tokens.json", b"{}".into()),
        ("icons/bare.svg", b"<svg/>".into()),
        ("icons/packed.svgz", b"\x1f\x8b\x08\0".into()),
        ("icons/photo.heic", b"\0\0\0\x18ftypheix\0\0\0\0mif1heix".into()),
    ]);
    let note = files([("icons/README.md", b"Icons".into())]);
    let batch = [exports.clone(), sources.clone(), unshown.clone(), note].concat();
    let id = rig.chat_room().await;

    let job = rig.b.succeeds(rig.a.upload(&id, "base=1", &batch)).await;

    let config = json!({
        "animations": {
            "enter": "asset:animations/enter.mp4",
            "gift": "asset:animations/gift/data.json",
            "like": "asset:animations/like.pag",
        },
        "background": {"image": "asset:background.png"},
    });
    assert_eq!((&rig.a.read(&id).await.1, rig.a.assets(&id).await), (&config, hashes(&batch)));
    assert_eq!(paths(&job, "bound"), Vec::from_iter(hashes(&exports).into_keys()));
    assert_eq!(job["bound"][3], json!({"path": "background.png", "field": "/background/image"}));
    assert_eq!(paths(&job, "warnings"), Vec::from_iter(hashes(&unshown).into_keys()));

    let alone = rig.a.succeeds(rig.a.upload(&id, "base=2", &sources)).await;
    assert_eq!((rig.a.read(&id).await.1, &alone["bound"]), (config, &json!([])));
    assert_eq!(paths(&alone, "warnings"), ["animations/gift.aep", "background.psd"]);
}

#[tokio::test]
async fn densities_share_a_slot() {
    let rig = Rig::with_folder(Backend::Sqlite, &[]).await;
    let names = [
        "icons/send.png",
        "icons/send@2x.png",
        "icons/mic@2x.png",
        "icons/mic@3x.png",
        "icons/drawable-xxhdpi/like.png",
        "icons/bubble.9.png",
    ];
    let id = rig.chat_room().await;
    let batch = Vec::from_iter(names.map(|name| (name.to_owned(), png(name))));
    let job = rig.a.succeeds(rig.a.upload(&id, "base=1", &batch)).await;
    let icons = json!({
        "bubble": "asset:icons/bubble.9.png",
        "like": "asset:icons/drawable-xxhdpi/like.png",
        "mic": "asset:icons/mic@3x.png",
        "send": "asset:icons/send.png",
    });
    assert_eq!((&rig.a.read(&id).await.1["icons"], &job["warnings"]), (&icons, &json!([])));

    let denser = files([("icons/send@3x.png", png("3"))]);
    let job = rig.a.succeeds(rig.a.upload(&id, "base=2", &denser)).await;
    assert_eq!(rig.a.read(&id).await.1["icons"], icons);
    assert_mentions(&job["warnings"], &["send@3x.png", "another density of icons/send.png"]);
    rig.a.succeeds(rig.a.upload(&id, "base=3&remove=icons/send.png", &denser)).await;
    assert_eq!(rig.a.read(&id).await.1["icons"]["send"], "asset:icons/send@3x.png");
}

#[tokio::test]
async fn a_binding_that_the_merge_leaves_out_is_not_claimed() {
    let (rig, desk) = Desk::embedded().await;
    rig.b.edit(&desk.id, 2, json!({"icons": {"send": null}})).await.ok();
    let stale = rig.a.upload(&desk.id, "base=2", &files([("icons/send.png", png("new"))]));
    let job = rig.a.succeeds(stale).await;
    assert_eq!(job["bound"], json!([]));
    assert_mentions(&job["warnings"], &["icons/send.png", "changed /icons/send after your base"]);
}

#[tokio::test]
async fn a_theme_is_found_however_it_is_wrapped() {
    let rig = Rig::with_folder(Backend::Sqlite, &[("max_file_size", "1KiB")]).await;
    let padding = ["a.txt", "b.txt"].map(|name| (name, vec![b'a'; 1000]));
    let archive = zip(&[files([("t/theme.json", THEME.into())]), files(padding)].concat());
    let commented =
        b"/* A tool's */ {\"$schema\": \"x\",\n// Brand\n\"colors\": {\"accent\": \"#E53935\",},}";
    for batch in [
        files([("lantern-main/lantern/theme.json", THEME.into())]),
        files([("README.txt", vec![]), ("lantern/theme.json", THEME.into())]),
        files([("Lantern.ZIP", archive)]),
        files([("theme.json", commented.into())]),
    ] {
        let (job, config) = outcome(&rig, &batch).await;
        assert_eq!(
            (config, &job["warnings"]),
            (json!({"colors": {"accent": "#E53935"}}), &json!([]))
        );
    }

    let id = rig.chat_room().await;
    let pack = files([("pack.zip", zip(&files([("theme.json", THEME.into())])))]);
    rig.a.fails(rig.a.upload(&id, "base=1", &files([("a.zip", vec![1])])), "invalid_batch").await;
    rig.a.succeeds(rig.a.upload(&id, "base=1&exact_paths=true", &pack)).await;
    let nested = rig.a.succeeds(rig.a.upload_zip(&id, "base=2", zip(&pack))).await;
    assert_eq!((rig.a.read(&id).await.1, rig.a.assets(&id).await), (json!({}), hashes(&pack)));
    assert_mentions(&nested["warnings"], &["pack.zip", "not unpacked"]);
}

#[tokio::test]
async fn a_batch_that_changes_nothing_of_the_look_says_why() {
    let rig = Rig::with_folder(Backend::Sqlite, &[]).await;
    let beside = |name: &str| (name.to_owned(), png(""));
    for (batch, why) in [
        (files([("theme.json.txt", THEME.into())]), "exactly theme.json"),
        (vec![("a/theme.json".into(), THEME.into()), beside("preview.png")], "not at the top"),
        (files([("Night.attheme", b"chat_wallpaper=-1".into())]), "Telegram"),
        (vec![beside("res/drawable-xxhdpi/send.png")], "density folder"),
        (vec![beside("icons/outline/send.png")], "move it up"),
        (vec![beside("wallpaper.png"), beside("zebra.png")], "background.EXT"),
        (vec![beside("icons/a.png"), ("theme.json".into(), b"{}".into())], "set /icons/a to"),
        (vec![beside("aux.png")], "device"),
        (vec![beside("why?.png")], "`?`"),
        (vec![beside("old./a.png")], "end in a dot"),
    ] {
        let (job, config) = outcome(&rig, &batch).await;
        assert_eq!((config, paths(&job, "warnings")), (json!({}), vec![&*batch[0].0]));
        assert_mentions(&job["warnings"][0]["message"], &[why]);
    }
    let theme = br#"{"dark": {"icons": {"a": "asset:icons/b.png", "c": "asset:icons/d/e.png"}}}"#;
    let named = ["icons/b.png", "icons/b@2x.png", "icons/d/e.png", "auxiliary.png"].map(beside);
    let (job, _) =
        outcome(&rig, &[files([("theme.json", theme.into())]), named.into()].concat()).await;
    assert_eq!(job["warnings"], json!([]));
}

#[tokio::test]
async fn a_push_fills_empty_slots_beside_an_edit_and_says_what_it_left() {
    let (rig, desk) = Desk::embedded().await;
    desk.set_accent("#123");
    desk.write("icons/like@2x.png", png("like"));
    desk.write("icons/like.psd", PSD);
    desk.write("icons/send.webp", png("rival"));
    desk.write("background.psd", PSD);

    let printed = desk.setup.stdout_of(&["push", "t"]).await;

    let (_, config) = rig.a.read(&desk.id).await;
    let icons = json!({"send": "asset:icons/send.png", "like": "asset:icons/like@2x.png"});
    assert_eq!([&config["icons"], &config["background"]], [&icons, &Value::Null]);
    assert_eq!(desk.config(), config);
    let said = [
        "bind    icons/like@2x.png to /icons/like",
        "warning icons/send.webp",
        "warning background.psd",
    ];
    assert_mentions(printed, &said);
}

#[tokio::test]
async fn a_folder_that_the_template_has_is_updated_in_place() {
    let rig = Rig::with_folder(Backend::Sqlite, &[]).await;
    let id = rig.a.create("chat-room", json!({})).await;
    let cats = |text| files([("stickers/cats/background.png", png(text))]);
    rig.a.succeeds(rig.a.upload(&id, "base=1&exact_paths=true", &cats("old"))).await;
    rig.a.succeeds(rig.a.upload(&id, "base=2", &cats("new"))).await;
    assert_eq!(rig.a.assets(&id).await, hashes(&cats("new")));
}

#[tokio::test]
async fn a_config_that_would_be_ignored_refuses_the_batch() {
    let rig = Rig::with_folder(Backend::Sqlite, &[]).await;
    let id = rig.chat_room().await;
    let ignoring = (".themekeepignore", b"*.json".into());
    let batch = files([ignoring, ("theme.json", THEME.into()), ("a.png", png(""))]);
    let job = rig.a.fails(rig.a.upload(&id, "base=1", &batch), "invalid_batch").await;
    assert_mentions(&job["error"], &["theme.json", ".themekeepignore"]);
}
