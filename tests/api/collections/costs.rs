//! Rights cost an edit no query, and a small collection's lists do not read a large one.

use std::time::Instant;

use serde_json::json;

use crate::campaigns::acts::{random_id, with_numbers};
use crate::removal::acts::Tables;
use crate::support::batch::files;
use crate::support::eventually;
use crate::support::site::{Backend, Site};

on_both!(a_small_collection_costs_little_beside_a_large_one);

/// Counts what the database reads, which unlike a time is the same on any machine.
async fn a_small_collection_costs_little_beside_a_large_one(backend: Backend) {
    let (mut site, tables) = Tables::with_site(backend, &[]).await;
    for name in ["agency", "brand"] {
        site.a.add_collection(name).await;
    }
    let agency = site.member(json!({"agency": "editor", "brand": "viewer"})).await;
    let id = agency.create_in("agency", json!({"schema": "any"})).await;
    site.a.succeeds(site.a.upload(&id, "base=1", &files([("a.txt", b"a".to_vec())]))).await;
    let (numbers, random) = (with_numbers(20_000), random_id(backend));
    let crowd = format!(
        "{numbers} INSERT INTO templates (id, name, folded_name, schema, revision, assets_revision, created_at, updated_at, updated_by, config)
         SELECT {random}, 'a', 'a', 'any', 1, 1, 1, 1, 'a', '{{}}' FROM numbers;
         {numbers} INSERT INTO jobs (id, template, author, state, exclusive, request, created_at, queued_at)
         SELECT {random}, (SELECT id FROM templates WHERE collection = 'default' LIMIT 1), 'a', 'cancelled', FALSE, '{{}}', 1, 1 FROM numbers;"
    );
    tables.run(&crowd).await;
    if backend == Backend::Postgres {
        tables.run("ANALYZE templates, jobs").await;
    }

    let bytes_read = |site: &Site| site.nodes[0].counter("io", "rchar:");
    let (before, started) = (bytes_read(&site), Instant::now());
    for list in ["templates", "templates?q=pit", "templates?collection=agency", "uploads"] {
        assert_eq!(agency.in_pages_of(5, list).await.len(), 1, "{list}");
    }
    if backend == Backend::Sqlite {
        let bytes = bytes_read(&site) - before;
        return assert!(bytes < 512 << 10, "{bytes} bytes were read");
    }
    for editor in [&agency, &site.b].repeat(20) {
        editor.edit(&id, 1, json!({uuid::Uuid::new_v4(): 1})).await.ok();
    }
    let seconds = started.elapsed().as_secs() as i64;

    // A connection has reported its counts by the time that it has gone.
    site.nodes.iter_mut().for_each(|node| node.process.kill());
    let connections =
        "pg_stat_activity WHERE datname = current_database() AND application_name = 'node'";
    eventually("the nodes' connections close", async || tables.count(connections).await == 0).await;
    let scans = "SELECT seq_scan + idx_scan FROM pg_stat_user_tables WHERE relname = 'last_move'";
    // Each statement for rights reads this table. The migration has read it once.
    let scans = tables.number(scans).await;
    assert!((2..=4 + seconds).contains(&scans), "{scans} statements in {seconds} s");
}

#[tokio::test]
async fn a_page_of_a_busy_collections_jobs_reads_few_of_them() {
    let (site, tables) = Tables::with_site(Backend::Sqlite, &[]).await;
    let member = site.member(json!({"default": "viewer"})).await;
    let id = |number: &str| format!("unhex(printf('%032x', {number}))");
    // The older a template, the newer its jobs. Some templates have none.
    let (templates, jobs) = (with_numbers(600), with_numbers(5000));
    let (own, owner) = (id("n"), id("500 - (n - 1) / 10"));
    let crowd = format!(
        "{templates} INSERT INTO templates (id, name, folded_name, schema, revision, assets_revision, created_at, updated_at, updated_by, config)
         SELECT {own}, 'a', 'a', 'any', 1, 1, 1, 1, 'a', '{{}}' FROM numbers;
         {jobs} INSERT INTO jobs (id, template, author, state, exclusive, request, created_at, queued_at)
         SELECT {own}, {owner}, 'a', 'cancelled', FALSE, printf('%1000s', '{{}}'), 1, 1 FROM numbers;"
    );
    tables.run(&crowd).await;

    let bytes_read = || site.nodes[0].counter("io", "rchar:");
    let before = bytes_read();
    member.get("uploads?limit=9").await.ok();
    let bytes = bytes_read() - before;
    assert!(bytes < 1 << 20, "{bytes} bytes were read");
    let mut query = "uploads?limit=3".to_owned();
    for _ in 0..20 {
        let page = member.get(&query).await.ok();
        assert_eq!(page, site.a.get(&query).await.ok());
        query = format!("uploads?limit=3&cursor={}", page["next_cursor"].as_str().unwrap());
    }
}

#[tokio::test]
async fn what_a_node_remembers_ends_when_the_database_goes_back() {
    let (site, tables) = Tables::with_site(Backend::Sqlite, &[]).await;
    site.a.add_collection("agency").await;
    let agency = site.member(json!({"agency": "editor"})).await;
    let id = site.a.create("any", json!({})).await;
    site.a.move_to(&id, "agency").await.ok();
    agency.change(&id, json!({"a": 1})).await;
    tables.run("UPDATE templates SET collection = 'default'; UPDATE last_move SET stamp = 0").await;
    agency.loses_sight_of(&id).await;
}
