//! A folder that is ahead of a restored server has the last copy of its work, and keeps it.

use std::fs;

use serde_json::json;

use super::rig::assert_mentions;
use crate::support::batch::{files, hashes, png};
use crate::support::node::Setup;
use crate::support::site::{Backend, Site};

#[tokio::test]
async fn pull_after_a_restore_stops_and_offers_to_keep_the_folders_work() {
    // With the numbers kept, the colleague's edit is given the number of the folder's base.
    for flags in [&[][..], &["--keep-numbers"]] {
        let site = Site::start(Backend::Sqlite).await;
        let (node, id) = (&site.nodes[0], site.a.create("any", json!({"n": 1})).await);
        node.stdout_of(&["backup", "backup"]).await;
        let desk = Setup::new(&[("token", site.a.token.as_ref().unwrap())]);
        for folder in ["theme", "idle"] {
            desk.stdout_of(&["pull", &id, folder, "--url", &node.url()]).await;
        }
        let (image, theme) =
            (desk.folder.join("theme/new.png"), desk.folder.join("theme/theme.json"));
        fs::write(&image, png("last copy")).unwrap();
        fs::write(&theme, r#"{"n": 2, "mine": true}"#).unwrap();
        desk.stdout_of(&["push", "theme", "--url", &node.url()]).await;

        let backup = node.folder.join("backup");
        desk.stdout_of(&[&["restore", backup.to_str().unwrap()], flags].concat()).await;
        let desk = desk.start().await;
        let (colleague, url) = (site.b.at(desk.url()), desk.url());
        colleague.edit(&id, 1, json!({"theirs": true})).await.ok();
        let (push, pull) =
            (["push", "theme", "--url", &url], ["pull", &id, "theme", "--url", &url]);

        assert_mentions(desk.failure_of(&push).await, &["`themekeep pull` first"]);
        let offer = desk.failure_of(&pull).await;
        assert_mentions(offer, &["new.png (only in", "/mine (only in", "  /n\n", "--prefer mine"]);
        assert_eq!(fs::read(&image).unwrap(), png("last copy"));
        assert_eq!(fs::read_to_string(&theme).unwrap(), r#"{"n": 2, "mine": true}"#);

        desk.stdout_of(&[&pull[..], &["--prefer", "mine"]].concat()).await;
        desk.stdout_of(&push).await;
        assert_eq!(colleague.read(&id).await.1, json!({"n": 2, "theirs": true, "mine": true}));
        assert_eq!(colleague.assets(&id).await, hashes(&files([("new.png", png("last copy"))])));
        desk.stdout_of(&["pull", &id, "idle", "--url", &url]).await;
    }
}
