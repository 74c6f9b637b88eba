//! Reads the histories, jobs and files back through the API, once all is calm.

use serde::de::DeserializeOwned;
use serde_json::Value;

use super::batch;
use super::ledger::{Entry, History, Job, Mark, Revision};
use crate::support::client::Client;
use crate::support::eventually;

pub async fn collect(admin: &Client, templates: &[String]) -> Vec<History> {
    let mut histories = Vec::new();
    for template in templates {
        let jobs =
            async || parse::<Job>(admin.every(format!("templates/{template}/uploads")).await);
        eventually("every job has ended", async || jobs().await.iter().all(Job::has_ended)).await;
        let mut entries: Vec<Entry> =
            parse(admin.every(format!("templates/{template}/revisions")).await);
        entries.reverse();
        for entry in entries.iter_mut().filter(|entry| entry.job.is_some()) {
            entry.uploaded = whole_batch(admin, template, entry.revision).await;
        }
        let (revision, config) = admin.read(template).await;
        histories.push(History { entries, revision: revision as u64, config, jobs: jobs().await });
    }
    histories
}

fn parse<T: DeserializeOwned>(items: Vec<Value>) -> Vec<T> {
    items.into_iter().map(|item| serde_json::from_value(item).unwrap()).collect()
}

/// The mark of the batch that made `revision`, if each of its files reads back byte for byte.
async fn whole_batch(admin: &Client, template: &str, revision: Revision) -> Option<Mark> {
    let download = async |path: &str| {
        let url = format!("templates/{template}/assets/{path}?revision={revision}");
        admin.get(url).try_send().await.ok().map(|reply| reply.text())
    };
    let diff = format!("templates/{template}/diff?from={}&to={revision}", revision - 1);
    let diff = admin.get(diff).await.ok();
    let mut paths = diff["files"].as_array()?.iter().filter_map(|file| file["path"].as_str());
    let label = download(paths.find(|path| path.ends_with("-mark.txt"))?).await?;
    let (client, mark) = batch::read_label(&label)?;
    for (path, text) in batch::files(client, mark) {
        if download(&path).await? != text {
            return None;
        }
    }
    Some(mark)
}
