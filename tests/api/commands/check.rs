//! `themekeep check` says what the server says, with no server.

use serde_json::{Value, json};
use themekeep::client::{Standard, check};
use themekeep::model::Sha256;

use crate::support::batch::{Files, files, png, zip};
use crate::support::node::Setup;
use crate::support::site::{Backend, Site};
use crate::uploads::rig::{assert_mentions, paths};

const VOICE_ROOM: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/docs/examples/voice-room.schema.json");
const POINTER: &str = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n";

fn theme(config: Value) -> (&'static str, Vec<u8>) {
    ("theme.json", config.to_string().into())
}

fn tokens(color: &str) -> (&'static str, Vec<u8>) {
    ("a.tokens.json", json!({"brand": {"$type": "color", "$value": color}}).to_string().into())
}

fn lottie(image: &str) -> Vec<u8> {
    json!({"fr": 30, "layers": [], "assets": [{"u": "", "p": image}]}).to_string().into()
}

fn cut_png() -> Vec<u8> {
    png("")[..45].to_vec()
}

/// Each with its schema, and the code that refuses it.
fn folders() -> Vec<(&'static str, Option<&'static str>, Files)> {
    let saved = "\u{feff}{\"$schema\": \"x\", // ours\r\n\"colors\": {\"accent\": \"{tokens.brand}\"},
        \"header\": {\"background\": \"#FFF\", \"text\": \"#EEE\"}, \"icons\": {\"a\": \"asset:a.png\"},}";
    let with_config = files([
        ("theme.json", saved.into()),
        tokens("#123456"),
        ("a.png", png("a")),
        ("icons/unnamed.png", png("b")),
        (".themekeepignore", "*.psd".into()),
        ("draft.psd", "8BPS".into()),
    ]);
    let by_name = files([
        tokens("#123456"),
        ("background.png", png("")),
        ("icons/send@2x.png", png("")),
        ("icons/deep/er.png", png("")),
        ("animations/gift.json", lottie("../background.png")),
    ]);
    let bad_files = files([
        ("theme.json", "{\"a\": 1,\n\"a\": 2}".into()),
        tokens("no colour"),
        ("cut.png", cut_png()),
        ("lfs.png", POINTER.into()),
        ("animations/lfs.json", POINTER.into()),
        ("animations/gift.json", lottie("gone.png")),
        ("huge.bin", vec![0; 3000]),
    ]);
    let rivals = files([("background.png", png("")), ("Background.apng", png(""))]);
    let bad_fields = json!({"colours": {}, "header": {"text": 1}, "icons": {"a": "asset:no.png"}});
    let seats =
        || files([theme(json!({"seats": {"host": {"background": "#FFF", "name": "#EEE"}}}))]);
    let deep = (0..70).fold(json!(1), |inner, _| json!({"a": inner}));
    vec![
        ("chat-room", None, with_config),
        ("chat-room", None, by_name.clone()),
        ("any", None, by_name),
        ("voice-room", None, seats()),
        ("chat-room", Some("invalid_config"), seats()),
        ("chat-room", Some("too_large"), bad_files),
        ("chat-room", Some("invalid_batch"), rivals),
        ("chat-room", Some("invalid_batch"), files([(".themekeepignore", "[z-a]".into())])),
        ("chat-room", Some("invalid_batch"), files([(".env", "".into())])),
        ("chat-room", Some("invalid_config"), files([theme(bad_fields)])),
        ("chat-room", Some("invalid_config"), files([theme(json!({"colors": {"text": "{a.b}"}}))])),
        ("any", Some("invalid_config"), files([theme(json!([]))])),
        ("any", Some("too_large"), files([theme(deep)])),
    ]
}

#[tokio::test]
async fn check_and_the_server_agree() {
    let limit = [("max_file_size", "2KiB")];
    let (site, offline) = (Site::start_with(Backend::Sqlite, &limit).await, Setup::new(&limit));
    let schema = std::fs::read(VOICE_ROOM).unwrap();
    offline.write_folder(".", &files([("voice-room", schema.clone())]));
    site.a.put("schemas/voice-room").body("application/json", schema).await.expect(201);

    for (number, (schema, refusal, batch)) in folders().into_iter().enumerate() {
        offline.write_folder(&number.to_string(), &batch);
        let command = format!("check {number} --schema {schema}");
        let ours = offline.reports(if refusal.is_some() { 4 } else { 0 }, &command).await;
        let id = site.a.create(schema, json!({})).await;
        let upload = site.a.upload_zip(&id, "base=1&exact_paths=true", zip(&batch));
        let Some(code) = refusal else {
            let job = site.a.succeeds(upload).await;
            let checks = site.a.get(format!("templates/{id}/checks")).await.ok();
            for (list, theirs) in
                [("skipped", &job), ("bound", &job), ("warnings", &job), ("findings", &checks)]
            {
                assert_eq!(ours[list], theirs[list], "{list} of folder {number}");
            }
            assert_ne!(ours["findings"], json!([]), "folder {number}");
            continue;
        };
        let (ours, theirs) = (&ours["error"], &site.a.fails(upload, code).await["error"]);
        assert_eq!((&ours["code"], &ours["files"]), (&theirs["code"], &theirs["files"]));
        assert_eq!(places(ours), places(theirs), "folder {number}");
    }
}

fn places(problem: &Value) -> Vec<[&Value; 2]> {
    let errors = problem["errors"].as_array().into_iter().flatten();
    errors.map(|error| [&error["path"], &error["rule"]]).collect()
}

#[tokio::test]
async fn one_run_names_each_fault_once_with_its_cause() {
    let offline = Setup::new(&[]);
    let icons = json!({"cut": "asset:cut.png", "case": "asset:Send.png", "out": "asset:.old.png"});
    let config = json!({"icons": icons, "colors": {"accent": "{tokens.brand}"}});
    let batch = files([
        theme(config),
        tokens("no colour"),
        ("cut.png", cut_png()),
        ("send.png", png("")),
        (".old.png", png("")),
        ("font.woff2", POINTER.into()),
        ("lfs.png", POINTER.into()),
        ("\u{1b}[2J.png", png("")),
    ]);
    offline.write_folder("t", &batch);

    let error = &offline.reports(4, "check t").await["error"];
    let bad = ["\u{1b}[2J.png", "a.tokens.json", "cut.png", "font.woff2", "lfs.png"];
    assert_eq!(paths(error, "files"), bad);
    assert_eq!(paths(error, "errors"), ["/icons/case", "/icons/out"]);
    let printed = offline.exits(4, "check t").await;
    let causes = ["font.woff2: it is a Git LFS", "lfs.png: it is a Git LFS", "has send.png, not"];
    assert_mentions(&printed, &[&causes[..], &["starts with a dot", "7 faults"]].concat());
    assert!(!printed.contains('\u{1b}'));

    let valid = files([("background.png", png("")), tokens("#123"), ("notes.txt", "".into())]);
    offline.write_folder("u", &valid);
    assert_mentions(
        offline.exits(0, "check u").await,
        &["bind ", "finding notes.txt", "no theme.json"],
    );
    assert_eq!(paths(&offline.reports(4, "check u --strict").await, "findings"), ["notes.txt"]);
    offline.write_folder("u", &files([(".themekeepignore", "*.txt".into())]));
    offline.exits(0, "check u --strict").await;
    for wrong in ["nowhere", "t/theme.json", "u --schema t/cut.png", "u --max-file-size much"] {
        offline.reports(2, &format!("check {wrong}")).await;
    }
    let on_disk = walkdir::WalkDir::new(offline.folder.path()).min_depth(1).into_iter().count();
    assert_eq!(on_disk, batch.len() + valid.len() + 3, "nothing is written");
}

#[tokio::test]
async fn for_a_server_it_leaves_limits_and_stored_pixels_alone() {
    let desk = Setup::new(&[]);
    let large = theme(json!({"text": "a".repeat(3 << 20)}));
    desk.write_folder("t", &files([large, ("old.png", cut_png()), ("new.png", cut_png())]));
    let stored = [("old.png".parse().unwrap(), Sha256::of(&cut_png()))];
    let standard = Standard::for_server("{}", false, stored.into()).unwrap();

    let checked = check(&desk.folder.join("t"), standard).await.unwrap();

    assert_eq!(paths(&json!(checked.refusal), "files"), ["new.png"]);
}
