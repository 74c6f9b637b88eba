//! A variant's files follow its parent as its fields do.

use std::fs;

use serde_json::json;

use crate::support::batch::{files, hashes, png};
use crate::support::node::Setup;
use crate::support::site::Site;

pub async fn files_follow_the_rules_of_fields(Site { a, b, .. }: &Site) {
    let parent = &a.create("any", json!({})).await;
    let all = |seed| ["f/a.png", "f/b.png", "f/c.png", "f/d.png"].map(|path| (path, png(seed)));
    a.add_files(parent, &files(all("first"))).await;
    let id = &a.variant(parent, json!({})).await;
    b.add_files(id, &files([("f/a.png", png("second")), ("f/mine.png", png("mine"))])).await;
    b.remove_file(id, "f/b.png").await;
    assert_eq!(a.own(id).await, json!(["f/a.png", "f/b.png", "f/mine.png"]));

    a.add_files(parent, &files(all("second"))).await;
    a.pass_on(parent).await;
    a.add_files(parent, &files(all("third"))).await;
    a.remove_file(parent, "f/d.png").await;
    let item = &b.pass_on(parent).await[0];
    let told = json!([["f/c.png", "f/d.png"], ["f/a.png", "f/b.png"]]);
    assert_eq!(json!([item["changed"], item["kept"]]), told);
    let expected =
        [("f/a.png", png("second")), ("f/c.png", png("third")), ("f/mine.png", png("mine"))];
    assert_eq!(a.assets(id).await, hashes(&files(expected)));

    b.add_files(id, &files([("f/a.png", png("unseen"))])).await;
    let clash = &a.reset(id, 5, &["f/"]).await.problem(409, "edit_conflict")["conflicts"][0];
    assert_eq!(
        json!([clash["kind"], clash["path"], clash["changed_in"]]),
        json!(["file", "f/a.png", 6])
    );
    a.reset(id, 6, &["f/"]).await.ok();
    assert_eq!((b.assets(id).await, b.own(id).await), (b.assets(parent).await, json!([])));
    b.undo(id, 7).await.ok();
    assert_eq!(a.own(id).await, json!(["f/a.png", "f/b.png", "f/mine.png"]));

    let banned = files([("f/c.png", png("banned"))]);
    a.add_files(parent, &banned).await;
    let takedown = a.delete(format!("blobs/{}", hashes(&banned)["f/c.png"]));
    takedown.json(json!({"reason": "Not ours"})).await.ok();
    b.pass_on(parent).await;
    b.get(format!("templates/{id}/assets/f/c.png")).await.problem(410, "taken_down");

    a.add_files(parent, &files([("f/MINE.png", png("theirs"))])).await;
    let refusal = b.update_variants(parent, 7).await.problem(409, "wrong_state");
    assert_eq!(
        json!([refusal["template"], refusal["files"][0]["path"]]),
        json!([id, "f/MINE.png"])
    );
}

pub async fn no_variant_names_a_file_that_it_lacks(Site { a, b, .. }: &Site) {
    let parent = &a.create("any", json!({})).await;
    let going = ["named.png", "shown.png", "set/1.png", "unused.png"];
    let all = [&going[..], &["wall.png", "spare.png"]].concat();
    a.add_files(parent, &all.iter().map(|path| (path.to_string(), png(path))).collect()).await;
    a.change(parent, json!({"wall": "asset:wall.png"})).await;
    let mine = json!({"wall": "asset:named.png", "set": "asset:set/"});
    let id = &a.variant(parent, mine).await;
    let lottie = json!({"fr": 30, "w": 9, "h": 9, "layers": [], "assets": [{"p": "shown.png"}]});
    b.add_files(id, &files([("gift.json", lottie.to_string().into())])).await;
    b.remove_file(id, "wall.png").await;
    b.remove_file(id, "spare.png").await;

    for path in going {
        a.remove_file(parent, path).await;
    }
    let item = &b.pass_on(parent).await[0];
    let told = json!([["unused.png"], ["named.png", "set/1.png", "shown.png"]]);
    assert_eq!(json!([item["changed"], item["kept"]]), told);
    for path in ["named.png", "shown.png"] {
        b.reset(id, 5, &[path]).await.problem(409, "asset_in_use");
    }
    b.reset(id, 5, &["/wall", "named.png"]).await.ok();
    assert_eq!(b.download(id, "wall.png").await.body, png("wall.png"));
    assert_eq!(
        a.own(id).await,
        json!(["/set", "gift.json", "set/1.png", "shown.png", "spare.png"])
    );

    a.change(parent, json!({"logo": "asset:spare.png"})).await;
    let refusal = b.update_variants(parent, 8).await.problem(422, "invalid_config");
    assert_eq!(json!([refusal["template"], refusal["errors"][0]["path"]]), json!([id, "/logo"]));
}

pub async fn an_uploaded_picture_outlasts_the_parents(Site { a, b, .. }: &Site) {
    let parent = &a.create("any", json!({})).await;
    let wall = |seed| files([("wall.png", png(seed))]);
    a.add_files(parent, &wall("red")).await;
    a.change(parent, json!({"wall": "asset:wall.png", "all": ["asset:wall.png"]})).await;
    let id = &a.variant(parent, json!({})).await;
    a.add_files(parent, &wall("jade")).await;
    a.pass_on(parent).await;
    b.succeeds(b.upload(id, "base=1", &wall("jade"))).await;
    assert_eq!(a.own(id).await, json!(["wall.png"]), "though the update brought the same bytes");

    a.add_files(parent, &files([("new.png", png("gold"))])).await;
    a.change(parent, json!({"wall": "asset:new.png", "all": ["asset:new.png"]})).await;
    assert_eq!(a.pass_on(parent).await[0]["kept"], json!(["/wall"]));
    assert_eq!(b.read(id).await.1, json!({"wall": "asset:wall.png", "all": ["asset:new.png"]}));
    b.reset(id, 4, &["/wall"]).await.ok();
    assert_eq!(a.pass_on(parent).await[0]["revision"], 5);
    assert_eq!(b.read(id).await.1["wall"], "asset:new.png");
}

/// An old export, or a pulled folder, restates what was inherited without making it own.
pub async fn a_variant_leaves_and_comes_back(Site { a, b, .. }: &Site) {
    let parent =
        &a.create("chat-room", json!({"colors": {"accent": "#111", "link": "#111"}})).await;
    a.add_files(parent, &files([("icons/send.png", png("old"))])).await;
    let id = &a.variant(parent, json!({})).await;
    let export = b.get(format!("templates/{id}/export")).await.body;
    let desk = Setup::new(&[("url", &b.url), ("token", b.token.as_ref().unwrap())]);
    desk.stdout_of(&["pull", id, "t"]).await;
    a.add_files(parent, &files([("icons/send.png", png("new"))])).await;
    a.change(parent, json!({"colors": {"link": "#222"}})).await;
    a.pass_on(parent).await;

    b.succeeds(b.upload_zip(id, "base=2", export.to_vec())).await;
    let theme = desk.folder.join("t/theme.json");
    fs::write(&theme, fs::read_to_string(&theme).unwrap().replacen("#111", "#333", 1)).unwrap();
    fs::write(desk.folder.join("t/icons/like.png"), png("like")).unwrap();
    desk.stdout_of(&["push", "t"]).await;
    assert_eq!(a.own(id).await, json!(["/colors/accent", "/icons/like", "icons/like.png"]));
    assert_eq!(a.read(id).await.1["colors"], json!({"accent": "#333", "link": "#222"}));
    assert_eq!(a.download(id, "icons/send.png").await.body, png("new"));
}
