//! Design Tokens files set `tokens`, and lose nobody's edit.

use serde_json::{Value, json};

use super::desk::Desk;
use super::rig::assert_mentions;
use crate::public::published::Published;
use crate::support::batch::{Files, files};
use crate::support::client::Client;
use crate::support::site::{Backend, Site};

on_both!(
    figmas_modes_dress_a_theme_that_comes_out_and_goes_back_in,
    files_are_merged_like_any_edit
);

fn palette(colors: Value) -> Vec<u8> {
    let token = |(name, value): (&String, &Value)| (name.clone(), json!({"$value": value}));
    let mut group = Value::from_iter(colors.as_object().unwrap().iter().map(token));
    group["$type"] = "color".into();
    group.to_string().into()
}

fn brand(colors: Value) -> Files {
    files([("brand.tokens.json", palette(colors))])
}

fn rules(job: &Value) -> Vec<&str> {
    job["warnings"].as_array().unwrap().iter().map(|it| it["rule"].as_str().unwrap()).collect()
}

async fn upload(client: &Client, id: &str, base: i64, batch: &Files) -> (Value, Value) {
    let job = client.succeeds(client.upload(id, &format!("base={base}"), batch)).await;
    (client.read(id).await.1["tokens"].clone(), job)
}

async fn figmas_modes_dress_a_theme_that_comes_out_and_goes_back_in(backend: Backend) {
    let site = Site::start(backend).await;
    let id = site.a.create("chat-room", json!({})).await;
    let red =
        json!({"colorSpace": "srgb", "components": [1, 0, 0], "alpha": 0.5, "hex": "#ff0000"});
    let sizes = json!({"s": {"$type": "dimension", "$value": "4px"}, "m": {"$value": "{s}"}});
    let batch = files([
        ("Brand/Light.tokens.json", palette(json!({"ink": red}))),
        ("Brand/Dark.tokens.json", palette(json!({"ink": "white"}))),
        ("Brand/theme.tokens.json", palette(json!({"accent": "{ink}"}))),
        ("Brand/sizes.tokens.json", format!("\u{feff}// Sizes\r\n{sizes}").into()),
        ("Brand/old/a.tokens.json", palette(json!({"ink": "#000"}))),
    ]);

    let (tokens, job) = upload(&site.b, &id, 1, &batch).await;

    assert_eq!(tokens, json!({"ink": "#FF000080", "accent": "#FF000080"}));
    let bound = json!([
        {"path": "Light.tokens.json", "field": "/tokens"},
        {"path": "theme.tokens.json", "field": "/tokens"},
        {"path": "Dark.tokens.json", "field": "/dark/tokens"},
        {"path": "theme.tokens.json", "field": "/dark/tokens"},
    ]);
    assert_eq!((&job["bound"], rules(&job)), (&bound, vec!["other_tokens", "unread_tokens"]));

    let live =
        Published::after_edit(&site, &id, json!({"colors": {"accent": "{tokens.accent}"}})).await;
    assert_eq!(live.theme["files"], json!({}));
    let out = live.app.get(format!("/themes/{id}.tokens.json")).await;
    assert_eq!(out.ok()["dark"]["colors"]["accent"]["$value"]["hex"], "#FFFFFF");
    let other = site.a.create("chat-room", json!({})).await;
    let (tokens, job) =
        upload(&site.a, &other, 1, &files([("a.tokens.json", out.body.to_vec())])).await;
    assert_eq!(tokens["colors"], json!({"accent": "#FF000080"}));
    assert_eq!((&tokens["dark"]["colors"]["accent"], rules(&job)), (&json!("#FFFFFF"), vec![]));
}

async fn files_are_merged_like_any_edit(backend: Backend) {
    let site = Site::start(backend).await;
    let (a, id) = (&site.a, site.a.create("chat-room", json!({"tokens": {"own": "#999"}})).await);
    let first = brand(json!({"a": "#111", "b": "#222", "c": "#333"}));
    let roles = files([("roles.tokens.json", palette(json!({"accent": "{b}"})))]);
    upload(a, &id, 1, &[first.clone(), roles].concat()).await;
    site.b.edit(&id, 2, json!({"tokens": {"a": "#AAA"}})).await.ok();

    // The same file again, even on a base that has the edit.
    let (tokens, job) = upload(a, &id, 3, &first).await;
    assert_eq!((&tokens["a"], &job["revision"]), (&json!("#AAA"), &json!(3)));
    assert_eq!(rules(&job), ["tokens_edited"]);

    // One token changed and one removed. The alias in the stored file follows.
    let second = brand(json!({"a": "#111", "b": "#BBB"}));
    let wanted = json!({"own": "#999", "a": "#AAA", "b": "#BBB", "accent": "#BBB"});
    for _retry in 0..2 {
        let (tokens, job) = upload(a, &id, 2, &second).await;
        assert_eq!((&tokens, &job["revision"]), (&wanted, &json!(4)));
    }

    site.b.edit(&id, 4, json!({"tokens": {"a": "#CCC", "own": "#888"}})).await.ok();
    let third = brand(json!({"a": "#DDD", "b": "#BBB"}));
    let job = a.fails(a.upload(&id, "base=4", &third), "edit_conflict").await;
    assert_eq!(job["error"]["conflicts"][0]["path"], "/tokens/a");
    a.succeeds(a.post(format!("uploads/{}/retry?seen=5", job["id"].as_str().unwrap()))).await;
    let wanted = json!({"own": "#888", "a": "#DDD", "b": "#BBB", "accent": "#BBB"});
    assert_eq!(a.read(&id).await, (6, json!({"tokens": wanted})));

    let (tokens, _) = upload(a, &id, 2, &first).await;
    assert_eq!(tokens, wanted, "an old folder reverts nothing");
    a.succeeds(a.upload(&id, "base=6&remove=roles.tokens.json", &files([]))).await;
    assert_eq!(a.read(&id).await.1["tokens"], json!({"own": "#888", "a": "#DDD", "b": "#BBB"}));
}

#[tokio::test]
async fn an_alias_that_another_file_has_moved_is_no_edit() {
    let site = Site::start(Backend::Sqlite).await;
    let colors = |red| brand(json!({"red": red, "fixed": "#F00", "blue": "#00F"}));
    let roles = |x| files([("roles.tokens.json", palette(x))]);
    let both = [colors("#F00"), roles(json!({"x": "{red}"}))].concat();
    for (start, first, second, wanted) in [
        (&both, colors("#0E0"), roles(json!({"x": "{fixed}"})), json!("#F00")),
        (&both, colors("#0E0"), roles(json!({"y": "{fixed}"})), Value::Null),
        (&both, colors("#0E0"), roles(json!({"x": "{blue}"})), json!("#00F")),
        (&colors("#F00"), roles(json!({"x": "{red}"})), colors("#0E0"), json!("#0E0")),
    ] {
        let id = site.a.create("chat-room", json!({})).await;
        upload(&site.a, &id, 1, start).await;
        upload(&site.a, &id, 2, &first).await;
        let (tokens, job) = upload(&site.b, &id, 2, &second).await;
        assert_eq!((&tokens["x"], &tokens["red"], rules(&job)), (&wanted, &json!("#0E0"), vec![]));
    }
}

#[tokio::test]
async fn beside_a_theme_json_the_files_fill_in_and_its_own_edits_win() {
    let site = Site::start(Backend::Sqlite).await;
    let (a, id) = (&site.a, site.a.create("chat-room", json!({})).await);
    let theme = json!({"colors": {"accent": "{tokens.a}"}}).to_string().into();
    let folder =
        [files([("theme.json", theme)]), brand(json!({"a": "#111", "b": "#222"}))].concat();
    for (base, warned) in [(1, vec![]), (2, vec!["tokens_kept"])] {
        let (tokens, job) = upload(a, &id, base, &folder).await;
        assert_eq!((tokens, &job["revision"]), (json!({"a": "#111", "b": "#222"}), &json!(2)));
        assert_eq!(rules(&job), warned);
    }

    a.edit(&id, 2, json!({"tokens": {"a": "#AAA"}})).await.ok();
    let export = a.get(format!("templates/{id}/export")).await.body.to_vec();
    a.edit(&id, 3, json!({"tokens": {"b": null}})).await.ok();
    let job = a.succeeds(a.upload_zip(&id, "base=4", export.clone())).await;
    assert_eq!((&job["revision"], rules(&job)), (&json!(4), vec!["older_export"]));

    let other = a.create("chat-room", json!({})).await;
    a.succeeds(a.upload_zip(&other, "base=1", export)).await;
    assert_eq!(a.read(&other).await.1["tokens"], json!({"a": "#AAA", "b": "#222"}));
}

#[tokio::test]
async fn push_sets_what_changed_in_a_file_and_brings_it_into_theme_json() {
    let (rig, desk) = Desk::embedded().await;
    desk.write("brand.tokens.json", palette(json!({"a": "#111", "b": "#222"})));
    desk.set_accent("{tokens.a}");
    let revision = desk.push(&[]).await["revision"].as_i64().unwrap();
    rig.b.edit(&desk.id, revision, json!({"tokens": {"a": "#AAA"}})).await.ok();

    desk.write("brand.tokens.json", palette(json!({"a": "#111", "b": "#BBB"})));
    let printed = desk.setup.stdout_of(&["push", "t"]).await;

    assert_mentions(printed, &["brand.tokens.json to /tokens", "/tokens/a"]);
    assert_eq!(desk.config()["tokens"], json!({"a": "#AAA", "b": "#BBB"}));
    assert_eq!(rig.a.read(&desk.id).await.1, desk.config());
}

#[tokio::test]
async fn a_bad_file_changes_nothing_and_other_schemas_only_keep_it() {
    let site = Site::start(Backend::Sqlite).await;
    let (a, id) = (&site.a, site.a.create("chat-room", json!({})).await);
    upload(a, &id, 1, &brand(json!({"a": "#111"}))).await;
    let other = |bytes: Vec<u8>| files([("other.tokens.json", bytes)]);
    for (batch, code, rule, why) in [
        (brand(json!({"a": "{b}"})), "invalid_batch", "bad_token", "a refers to b"),
        (
            other(palette(json!({"a": "#222"}))),
            "invalid_batch",
            "bad_token",
            "#111 in brand.tokens",
        ),
        (other(b"{\n]".into()), "invalid_batch", "bad_json", "line 2"),
        (other(vec![b' '; (4 << 20) + 1]), "too_large", "too_large", "4 MiB"),
        (other(json!(vec![0; 200_001]).to_string().into()), "too_large", "too_large", "values"),
    ] {
        let fault =
            a.fails(a.upload(&id, "base=2", &batch), code).await["error"]["files"][0].clone();
        assert_eq!((&fault["path"], &fault["rule"]), (&json!(batch[0].0), &json!(rule)));
        assert_mentions(&fault["message"], &[why]);
    }
    assert_eq!(a.read(&id).await.0, 2);

    let plain = a.create("any", json!({})).await;
    assert_eq!(upload(a, &plain, 1, &brand(json!({"a": "{b}"}))).await.0, Value::Null);
    let live = Published::after_edit(&site, &plain, json!({"a": 1})).await;
    live.app.get(format!("/themes/{plain}.tokens.json")).await.problem(404, "not_found");
}
