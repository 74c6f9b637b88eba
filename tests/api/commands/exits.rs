//! One failure has one exit code, whichever command meets it.

use serde_json::json;

use super::machine;
use crate::support::batch::files;
use crate::support::site::{Backend, Site};

#[tokio::test]
async fn each_kind_of_failure_has_its_code() {
    let site = Site::start(Backend::Sqlite).await;
    let id = site.a.create("chat-room", json!({"colors": {"accent": "#000"}})).await;
    let editor = machine(&site.b);
    let save = |text: &str| editor.write_folder("t", &files([("theme.json", text.into())]));
    let (pull, publish) = (format!("pull {id} t"), format!("publish {id}"));
    editor.exits(0, &pull).await;

    editor.reports(1, "publish no-such-slug").await;
    editor.reports(2, "list --url ftp://127.0.0.1").await;
    editor.reports(2, "list --token=").await;
    editor.reports(2, &format!("list --url {}/api/v1/", site.a.url)).await;
    editor.reports(1, &format!("list --url {}/admin/", site.a.url)).await;
    editor.exits(2, &format!("{publish} --at 2099-01-01")).await;
    editor.reports(6, &publish).await;
    editor.reports(6, "push t --token wrong").await;
    editor.exits(6, &format!("{pull} --token wrong")).await;

    save("{");
    editor.exits(4, &pull).await;
    save(r#"{"colors": {"accent": 1}}"#);
    editor.reports(4, "push t").await;

    save(r##"{"colors": {"accent": "#111"}}"##);
    site.a.edit(&id, 1, json!({"colors": {"accent": "#222"}})).await.ok();
    editor.reports(3, "push t").await;
    editor.exits(3, &pull).await;

    site.a.hold(&id).await;
    editor.reports(5, "push t").await;
}
