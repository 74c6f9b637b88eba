//! Reads stay cheap as releases pile up, and a group that would be too dear is refused.

use serde_json::json;

use super::acts::{day, items, random_id, with_numbers};
use crate::removal::acts::Tables;
use crate::support::batch::files;
use crate::support::eventually;
use crate::support::site::{Backend, Site};

on_both!(nothing_reads_through_the_releases_of_the_past_or_of_the_far_future);

/// Gives each template `count` releases, with these `publish_at`, `ended_at` and `due_end`.
fn more_releases(backend: Backend, count: u32, times: &str) -> String {
    let id = random_id(backend);
    format!(
        "{} INSERT INTO releases (id, template, revision, author, created_at, publish_at, ended_at, due_end)
         SELECT {id}, id, 1, 'a', 1, {times} FROM templates, numbers;",
        with_numbers(count)
    )
}

/// Counts what the database reads, which unlike a time is the same on any machine.
async fn nothing_reads_through_the_releases_of_the_past_or_of_the_far_future(backend: Backend) {
    let (mut site, tables) = Tables::with_site(backend, &[]).await;
    let (ops, id) = (site.a.clone(), site.a.drafts(1).await.remove(0));
    ops.edit(&id, 1, json!({"listing": {"order": 1}})).await.ok();
    ops.publish_one(&id, json!({"revision": 2, "ends_at": day(1)})).await.expect(201);
    let history = [
        "UPDATE releases SET publish_at = 1000000;".to_owned(),
        // Replaced, cancelled since the live one, cancelled ahead, and scheduled with an end.
        more_releases(backend, 8000, "n, NULL, NULL"),
        more_releases(backend, 8000, "1000000 + n, 1, NULL"),
        more_releases(backend, 8000, "30000000000000 + n, 1, NULL"),
        more_releases(backend, 5000, "40000000000000 + 2 * n, NULL, 40000000000001 + 2 * n"),
        // Not approved in time.
        format!(
            "{} INSERT INTO submissions (id, template, revision, place, author, created_at, publish_at,
                names_end, names_replaces, state, waits_until)
             SELECT {}, id, 1, 0, 'a', 1, n, FALSE, FALSE, 'in_review', n FROM templates, numbers;",
            with_numbers(8000),
            random_id(backend)
        ),
    ];
    tables.run(&history.concat()).await;
    let bytes_read = |site: &Site| site.nodes[0].counter("io", "rchar:");
    if backend == Backend::Postgres {
        tables.run("ANALYZE releases, submissions").await;
    }

    let before = bytes_read(&site);
    let page = ops.get("schedule?limit=5").await.ok();
    // The same place, 9,000 entries on.
    let cursor = page["next_cursor"].as_str().unwrap().replacen("400000000000", "400000000090", 1);
    for (path, count) in [
        (&*format!("schedule?limit=5&cursor={cursor}"), 5),
        ("templates?status=live", 1),
        ("templates?status=scheduled", 1),
        ("templates?status=draft", 0),
        ("templates?status=in_review", 0),
        ("reviews", 0),
        ("reviews?outcomes=true", 0),
        ("/themes", 1),
    ] {
        assert_eq!(ops.get(path).await.ok()["items"].as_array().unwrap().len(), count, "{path}");
    }
    for query in ["", "?revision=2"] {
        assert_eq!(ops.get(format!("/themes/{id}{query}")).await.ok()["revision"], 2);
    }

    if backend == Backend::Sqlite {
        let bytes = bytes_read(&site) - before;
        return assert!(bytes < 640 << 10, "{bytes} bytes were read");
    }
    // A connection has reported its counts by the time that it has gone.
    site.nodes.iter_mut().for_each(|node| node.process.kill());
    let connections =
        "pg_stat_activity WHERE datname = current_database() AND application_name = 'node'";
    eventually("the nodes' connections close", async || tables.count(connections).await == 0).await;
    let rows = "SELECT CAST(max(seq_tup_read) + sum(idx_tup_read) AS bigint)
        FROM pg_stat_user_tables JOIN pg_stat_user_indexes USING (relid, relname) WHERE relname IN ('releases', 'submissions')";
    let rows = tables.number(rows).await;
    assert!((10..1000).contains(&rows), "{rows} rows were read");
}

#[tokio::test]
async fn a_group_with_too_many_files_or_schedules_is_refused() {
    let (site, tables) = Tables::with_site(Backend::Sqlite, &[]).await;
    let (ops, ids) = (&site.a, site.a.drafts(6).await);
    let refusal = async |items| {
        let problem = ops.post("releases").json(json!({"items": items})).await;
        problem.problem(413, "too_large")["detail"].as_str().unwrap().to_owned()
    };
    tables.run(&more_releases(Backend::Sqlite, 4167, "40000000000000 + n, NULL, NULL")).await;
    assert!(refusal(items(&ids, 1)).await.contains("25000 schedules"));

    for id in &ids[..2] {
        let batch = files([("a/own.txt", id.clone().into())]);
        ops.succeeds(ops.upload(id, "base=1&exact_paths=true", &batch)).await;
        ops.edit(id, 2, json!({"extensions": {"all": "asset:a/"}})).await.ok();
    }
    let copies = "INSERT INTO assets (template, path, since, until, sha256, generation, size, content_type, needs)
        SELECT template, 'a/' || n, since, until, sha256, generation, size, content_type, needs FROM assets, numbers";
    tables.run(&format!("{} {copies}", with_numbers(25_000))).await;
    assert!(refusal(items(&ids[..2], 3)).await.contains("50000 public files"));
}
