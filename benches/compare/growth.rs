//! Whether a template, or the catalog, slows down as it grows.

use std::time::Instant;

use sea_orm::ConnectionTrait;
use serde_json::json;

use crate::editors::{HOT, Work, config};
use crate::load::{self, seconds};
use crate::report::{Report, Target, median, three_times};
use crate::stack::{Database, Stack};
use crate::support::client::{Client, Request};
use crate::uploads::{archive, upload};

/// The median time of `count` requests, one after another, in milliseconds.
async fn typical(count: usize, request: impl Fn(usize) -> Request) -> f64 {
    let mut times = Vec::new();
    for number in 0..count {
        let began = Instant::now();
        let reply = request(number).await;
        times.push(began.elapsed().as_secs_f64() * 1000.0);
        assert_eq!(reply.status, 200, "{}", reply.text());
    }
    median(times)
}

/// An edit on the current revision, an edit on revision 1, and the first page of history.
async fn three_operations(client: &Client, id: &str, run: usize) -> [f64; 3] {
    let (current, _) = client.read(id).await;
    let set = |base: i64, key: String| client.edit(id, base, json!({"extensions": {key: base}}));
    [
        typical(100, |n| set(current + n as i64, "recent".to_owned())).await,
        typical(100, |n| set(1, format!("o{run}-{n}"))).await,
        typical(100, |_| client.get(format!("templates/{id}/revisions"))).await,
    ]
}

pub async fn long_history(report: &mut Report) {
    for database in [Database::SQLite, Database::PostgreSQL] {
        let mut stack = Stack::start(database, 1, &[]).await;
        let client = stack.client.clone();
        let editors = Work { blind: true, ..HOT }.prepare(&client, &stack.addresses()).await;
        let long =
            client.get("templates").await.ok()["items"][0]["id"].as_str().unwrap().to_owned();
        load::run(editors, async {
            while client.read(&long).await.0 < 500_000 {
                seconds(1).await;
            }
        })
        .await;
        let (new, full) = (
            client.create("chat-room", config(80)).await,
            client.create("chat-room", config(80)).await,
        );
        upload(&client, &full, archive(20_000, 200)).await;

        let mut run = 0;
        let runs = three_times(async || {
            // Afresh, so that the node remembers nothing that would spare it an old base.
            report.note_memory(&stack.nodes[0]);
            stack.nodes[0].restart().await;
            run += 1;
            [
                three_operations(&client, &new, run).await,
                three_operations(&client, &long, run).await,
                three_operations(&client, &full, run).await,
            ]
        })
        .await;
        for (template, size) in [(1, "500,000 revisions"), (2, "20,000 assets")] {
            for (index, operation) in
                ["Edit", "Edit on the oldest base", "First history page"].into_iter().enumerate()
            {
                let pairs: Vec<_> =
                    runs.iter().map(|run| [run[template][index], run[0][index]]).collect();
                report.times(
                    &format!("{operation} at {size}, {database:?}"),
                    "a new template's",
                    &pairs,
                    Target::AtMost(2.0),
                );
            }
        }
    }
}

/// Only the catalog's rows are copied, in SQL: 100,000 flushes to disk would take minutes.
pub async fn large_catalog(report: &mut Report) {
    for database in [Database::SQLite, Database::PostgreSQL] {
        let stack = Stack::start(database, 1, &[]).await;
        stack.client.create("chat-room", config(80)).await;
        let connection = sea_orm::Database::connect(&stack.database_url).await.unwrap();
        // Rising, as real ids do.
        let new_id = match database {
            Database::SQLite => "unhex(printf('%032x', n))",
            Database::PostgreSQL => "CAST(lpad(to_hex(n), 32, '0') AS uuid)",
        };
        let mut at_size = Vec::new();
        for (first, last) in [(2, 10_000), (10_001, 100_000)] {
            let copy = format!(
                "WITH RECURSIVE numbers (n) AS (SELECT {first} UNION ALL SELECT n + 1 FROM numbers WHERE n < {last})
                 INSERT INTO templates (id, name, folded_name, schema, revision, assets_revision, created_at, updated_at, updated_by, config)
                 SELECT {new_id}, 'Theme ' || n, 'theme ' || n, schema, 1, 1, created_at, updated_at, updated_by, config
                 FROM numbers, (SELECT * FROM templates LIMIT 1) AS first; ANALYZE"
            );
            connection.execute_unprepared(&copy).await.unwrap();
            let get = async |path: &str| typical(20, |_| stack.client.get(path)).await;
            at_size.push(
                three_times(async || [get("templates").await, get("templates?q=lantern").await])
                    .await,
            );
        }
        report.note_memory(&stack.nodes[0]);
        for (index, operation) in ["List", "Search that reads every name"].into_iter().enumerate() {
            let pairs: Vec<_> = at_size[1]
                .iter()
                .zip(&at_size[0])
                .map(|(large, small)| [large[index], small[index]])
                .collect();
            report.times(
                &format!("{operation} at 100,000 templates, {database:?}"),
                "that at 10,000",
                &pairs,
                Target::AtMost(10.0),
            );
        }
    }
}
