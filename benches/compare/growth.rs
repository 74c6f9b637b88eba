//! Whether a template slows down as it grows.

use serde_json::json;

use crate::editors::{HOT, Work, config};
use crate::load::{self, seconds};
use crate::report::{Report, Target, three_times};
use crate::stack::{Database, Stack};
use crate::support::client::Client;
use crate::timing::typical;
use crate::uploads::{archive, upload};

/// An edit on the current revision, an edit on revision 1, and the first page of history.
async fn three_operations(client: &Client, id: &str, run: usize) -> [f64; 3] {
    let (current, _) = client.read(id).await;
    let set = |base: i64, key: String| client.edit(id, base, json!({"extensions": {key: base}}));
    [
        typical(100, 200, |n| set(current + n as i64, "recent".to_owned())).await,
        typical(100, 200, |n| set(1, format!("o{run}-{n}"))).await,
        typical(100, 200, |_| client.get(format!("templates/{id}/revisions"))).await,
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
