//! `themekeep list`

use futures_util::{StreamExt, stream};
use serde_json::json;

use super::machine;
use crate::support::site::{Backend, Site};

#[tokio::test]
async fn it_lists_every_page_and_shows_names_as_text() {
    let site = Site::start(Backend::Sqlite).await;
    site.a.put("collections/agency").json(json!({})).await.expect(201);
    let make = async |new| drop(site.a.post("templates").json(new).await.expect(201));
    make(json!({"name": "灯笼 \u{202E}evil", "slug": "lanterns", "collection": "agency"})).await;
    make(json!({"name": "Pitch", "slug": "p", "collection": "agency"})).await;
    site.a.release_head("lanterns").await;
    let filler = (0..1000).map(|_| json!({"name": "More", "schema": "any"}));
    stream::iter(filler).for_each_concurrent(16, make).await;
    let ci = machine(&site.b);

    let table = ci.exits(0, "list --collection agency").await;

    let lines = [
        "TEMPLATE  COLLECTION  REVISION  LIVE  WAITING  NAME",
        "p         agency      1         -     -        Pitch",
        "lanterns  agency      1         1     -        灯笼 \\u{202e}evil",
    ];
    assert_eq!(Vec::from_iter(table.lines()), lines);
    let all = ci.reports(0, "list").await;
    assert_eq!(all["items"].as_array().unwrap().len(), 1002);
    let live = ci.reports(0, "list --status live").await;
    assert_eq!(live["items"], json!([all["items"][1001]]));
    assert_eq!(ci.exits(0, "list PITCH --status live").await, "No templates.\n");

    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert!(ci.command(&["list", "Pitch"]).stdout(writer).status().unwrap().success());
}
