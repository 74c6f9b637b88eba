//! The sample dashboard and alert rules ask only for what a node reports.

use std::collections::BTreeSet;
use std::process::Command;

use serde_json::{Value, json};

use crate::support::batch::files;
use crate::support::eventually;
use crate::support::process::Folder;
use crate::support::site::{Backend, Site};

const DASHBOARD: &str = include_str!("../../config/dashboard.json");
const ALERTS: &str = include_str!("../../config/alerts.yml");

fn metrics_named_in(text: &str) -> BTreeSet<&str> {
    let words = text.split(|it: char| !it.is_ascii_alphanumeric() && it != '_');
    words.filter(|word| word.starts_with("themekeep_")).collect()
}

#[tokio::test]
async fn a_node_with_redis_reports_every_metric_that_they_name() {
    let site = Site::start(Backend::Postgres).await;
    let id = site.a.create("any", json!({})).await;
    site.a.succeeds(site.a.upload(&id, "base=1", &files([("notes.txt", "".into())]))).await;
    // Either node may have run the job.
    let scrape =
        async || site.a.get("/metrics").await.text() + &site.b.get("/metrics").await.text();
    eventually("a round of collection ends", async || scrape().await.contains("stored_bytes{"))
        .await;

    let scraped = scrape().await;
    let samples =
        String::from_iter(scraped.split_inclusive('\n').filter(|it| !it.starts_with('#')));
    for named in [DASHBOARD, ALERTS].map(metrics_named_in) {
        assert!(!named.is_empty());
        assert_eq!(&named - &metrics_named_in(&samples), BTreeSet::new());
    }
}

#[test]
fn prometheus_can_read_every_query_of_the_dashboard() {
    let dashboard: Value =
        serde_json::from_str(&DASHBOARD.replace("$__rate_interval", "5m")).unwrap();
    let panels = dashboard["panels"].as_array().unwrap();
    let targets = panels.iter().filter_map(|panel| panel["targets"].as_array()).flatten();
    let rules = Vec::from_iter(targets.map(|it| json!({"record": "panel", "expr": it["expr"]})));
    let folder = Folder::create();
    let file = folder.path().join("rules.yml");
    std::fs::write(&file, json!({"groups": [{"name": "all", "rules": rules}]}).to_string())
        .unwrap();

    let checked = Command::new("promtool")
        .args(["check", "rules", "--lint=none"])
        .arg(file)
        .output()
        .unwrap();

    assert!(!rules.is_empty() && checked.status.success(), "{checked:?}");
}
