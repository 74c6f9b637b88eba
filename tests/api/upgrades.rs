//! Data that any version stored opens whole in this one.

use serde_json::Value;

use crate::support::client::Client;
use crate::support::node::Setup;
use crate::support::postgres::fresh_database;
use crate::support::process::copy_folder;

/// Whether `now` has all that `then` had. An object may have gained members.
fn keeps(now: &Value, then: &Value) -> bool {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter().all(|(key, then)| now.get(key).is_some_and(|now| keeps(now, then)))
        }
        (Value::Array(now), Value::Array(then)) => {
            now.len() == then.len() && now.iter().zip(then).all(|(now, then)| keeps(now, then))
        }
        _ => now == then,
    }
}

#[tokio::test]
async fn every_kept_data_directory_opens_and_restores() {
    let folders =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures")).unwrap();
    let versions: Vec<_> =
        folders.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect();
    assert!(!versions.is_empty());
    for version in versions {
        let expected: Value =
            serde_json::from_slice(&std::fs::read(version.join("expected.json")).unwrap()).unwrap();
        let (in_place, on_postgres) =
            (Setup::new(&[]), Setup::new(&[("database_url", &fresh_database().await)]));
        copy_folder(version.join("data"), in_place.folder.path()).await;
        on_postgres.stdout_of(&["restore", version.join("data").to_str().unwrap()]).await;

        for (setup, has_jobs) in [(in_place, true), (on_postgres, false)] {
            let node = setup.start().await;
            let client = Client::new(node.url(), expected["token"].as_str().map(str::to_owned));
            for (path, then) in expected["answers"]
                .as_object()
                .unwrap()
                .iter()
                .filter(|(path, _)| has_jobs || *path != "uploads")
            {
                let now = client.get(path).await.ok();
                assert!(keeps(&now, then), "{version:?}, {path}: {now} lacks some of {then}");
            }
            node.anonymous().post("session").json(expected["user"].clone()).await.ok();
            node.stdout_of(&["verify"]).await;
        }
    }
}
