//! Reads the evidence back through the API, once all is calm.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::evidence::{Entry, Evidence, Files, Head, History, Job, Page, Release, hash};
use super::workload::{LABEL_SUFFIX, SCHEMA_PATH};
use crate::support::client::Client;
use crate::support::eventually;

pub async fn collect(admin: &Client, templates: &[String]) -> Evidence {
    let mut histories = Vec::new();
    for template in templates {
        histories.push(history(admin, &format!("templates/{template}")).await);
    }
    Evidence { histories, schema: admin.get(SCHEMA_PATH).await.ok()["x-mark"].as_u64().unwrap() }
}

/// Every node must give the template, and give apps its live revision, as the evidence has it.
pub async fn assert_agrees(admin: &Client, template: &str, history: &History) {
    assert_eq!(read::<Head>(admin, &format!("templates/{template}")).await, history.head);
    eventually("apps get the live revision", async || {
        let theme = admin.get(format!("/themes/{template}")).await.json();
        theme["revision"].as_u64() == history.head.live_revision
    })
    .await;
}

async fn history(admin: &Client, template: &str) -> History {
    let jobs = async |query| every::<Job>(admin, &format!("{template}/uploads?{query}")).await;
    eventually("every job has ended", async || jobs("active=true&").await.is_empty()).await;
    let releases = async || every::<Release>(admin, &format!("{template}/releases?")).await;
    let all_due = async || releases().await.iter().all(|release| release.state != "scheduled");
    eventually("every schedule has fallen due", all_due).await;

    let mut entries: Vec<Entry> = every(admin, &format!("{template}/revisions?")).await;
    entries.reverse();
    let mut before = Files::new();
    for entry in entries.iter_mut().filter(|entry| !["create", "edit"].contains(&&*entry.kind)) {
        let at = format!("revision={}", entry.revision);
        let after = files(admin, &format!("{template}/assets?{at}&")).await;
        for (path, sha256) in
            after.iter().filter(|(path, sha256)| before.get(*path) != Some(sha256))
        {
            let download = admin.get(format!("{template}/assets/{path}?{at}")).try_send().await;
            match download.ok().filter(|reply| hash(&reply.body) == *sha256) {
                Some(reply) if path.ends_with(LABEL_SUFFIX) => {
                    entry.label = reply.text().parse().ok()
                }
                Some(_) => {}
                None => entry.broken.push(path.clone()),
            }
        }
        (entry.files, before) = (Some(after.clone()), after);
    }
    History {
        entries,
        head: read(admin, template).await,
        files: files(admin, &format!("{template}/assets?")).await,
        jobs: jobs("").await,
        releases: releases().await,
    }
}

async fn files(admin: &Client, list: &str) -> Files {
    #[derive(Deserialize)]
    struct File {
        path: String,
        sha256: String,
    }
    every(admin, list).await.into_iter().map(|File { path, sha256 }| (path, sha256)).collect()
}

pub async fn read<T: DeserializeOwned>(admin: &Client, path: &str) -> T {
    let reply = admin.get(path).await;
    assert_eq!(reply.status, 200, "{path}: {}", reply.text());
    serde_json::from_slice(&reply.body).unwrap()
}

/// `list` ends in `?` or `&`. Unlike `Client::every`, it builds no JSON trees of a long history.
pub async fn every<T: DeserializeOwned>(admin: &Client, list: &str) -> Vec<T> {
    let (mut items, mut cursor) = (Vec::new(), Some(String::new()));
    while let Some(after) = cursor {
        let page: Page<T> = read(admin, &format!("{list}limit=1000{after}")).await;
        items.extend(page.items);
        cursor = page.next_cursor.map(|next| format!("&cursor={next}"));
    }
    items
}
