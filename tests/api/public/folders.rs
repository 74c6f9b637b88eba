//! `asset:FOLDER/` names all that is in a folder.

use serde_json::json;

use super::published::{Published, unzip};
use crate::support::batch::{files, whole_png};
use crate::support::site::{Backend, Site};

on_both!(a_named_folder_is_public_and_cannot_be_empty);

async fn a_named_folder_is_public_and_cannot_be_empty(backend: Backend) {
    let site = Site::start(backend).await;
    let batch = files([
        ("stickers-old/a.png", whole_png([1])),
        ("stickers/a.png", whole_png([2])),
        ("stickers/cats/b.txt", b"meow".to_vec()),
    ]);
    let live = Published::new(&site, &batch, json!({"pack": "asset:stickers/"})).await;
    let (id, pack) = (&live.id, live.url("pack"));

    for (name, bytes) in [("a.png", &batch[1].1), ("cats/b.txt", &batch[2].1)] {
        let redirect = live.fetch(&format!("{pack}{name}")).await;
        assert_eq!(live.fetch(redirect.header("location")).await.body, bytes);
        let described = &live.theme["files"][redirect.header("location")];
        assert_eq!(described["paths"], json!([format!("stickers/{name}")]));
    }
    live.fetch(&pack.replace("stickers/", "stickers-old/a.png")).await.expect(404);
    let zipped = Vec::from_iter(unzip(&live.zip().await.body).into_keys());
    assert_eq!(zipped, ["stickers/a.png", "stickers/cats/b.txt", "theme.json"]);
    assert!(live.app.get(format!("/themes/{id}.css")).await.text().contains(pack));

    for dangling in ["asset:sticker/", "asset:stickers", "asset:/", "asset:stickers/cats/c/"] {
        let refusal =
            site.b.edit(id, 3, json!({"b": dangling})).await.problem(422, "invalid_config");
        assert_eq!(refusal["errors"][0]["rule"], "missing_file", "{dangling}");
    }
    site.a.post("templates").json(json!({"name": "Copy", "from": id})).await.expect(201);
    site.b.edit(id, 3, json!({"as_ever": "asset:stickers-old/a.png/"})).await.ok();
    let remove =
        |path: &str, base: i64| site.b.delete(format!("templates/{id}/assets/{path}?base={base}"));
    remove("stickers/a.png", 4).await.ok();
    for last in ["stickers/cats/b.txt", "stickers-old/a.png"] {
        remove(last, 5).await.problem(409, "asset_in_use");
    }
    site.nodes[0].stdout_of(&["verify"]).await;
}
