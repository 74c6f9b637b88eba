//! The same work on a template, and on one with ten times the history or the files.

use std::time::Duration;

use serde_json::{Value, json};

use crate::editors::config;
use crate::report::{Report, Target, median, three_times};
use crate::stack::{Database, Stack};
use crate::support::batch::stickers;
use crate::support::client::Client;
use crate::timing::{timed, typical};
use crate::uploads::{archive, upload};

const REVISIONS: [usize; 2] = [300, 30];
const FILES: [usize; 2] = [15_000, 1_500];

/// Revision 2 changes the accent, and `count` later ones each replace a text of 300 KB.
async fn with_large_revisions(client: &Client, count: usize) -> String {
    let (mut first, mut noise) = (config(80), vec![0; 150_000]);
    let mut text = || {
        rand::fill(&mut noise[..]);
        json!({"text": hex::encode(&noise)})
    };
    first["extensions"] = text();
    let id = client.create("chat-room", first).await;
    client.edit(&id, 1, json!({"colors": {"accent": "#123456"}})).await.ok();
    for base in (2..).take(count) {
        client.edit(&id, base, json!({"extensions": text()})).await.ok();
    }
    id
}

async fn conflict(client: &Client, id: &str) -> f64 {
    let edit = |_| client.edit(id, 1, json!({"colors": {"accent": "#654321"}}));
    let conflict = &edit(0).await.problem(409, "edit_conflict")["conflicts"][0];
    assert!(conflict["changed_in"] == 2 && conflict["changed_by"] == "bench", "{conflict}");
    typical(30, 409, edit).await
}

/// Every page. The client's parsing does not count.
async fn listing(client: &Client, id: &str, count: usize) -> f64 {
    let (mut total, mut listed, mut cursor) = (0.0, 0, json!(""));
    while let Value::String(next) = cursor {
        let (time, page) =
            timed(client.get(format!("templates/{id}/revisions?cursor={next}"))).await;
        let mut page = page.ok();
        (total, listed) = (total + time, listed + page["items"].as_array().unwrap().len());
        cursor = page["next_cursor"].take();
    }
    assert_eq!(listed, count + 2);
    total
}

pub async fn large_revisions(report: &mut Report) {
    for database in [Database::SQLite, Database::PostgreSQL] {
        let mut stack = Stack::start(database, 1, &[]).await;
        let (client, [many, few]) = (stack.client.clone(), REVISIONS);
        let long = with_large_revisions(&client, many).await;
        let short = with_large_revisions(&client, few).await;
        let mut times = |work: &str, pairs: Vec<[f64; 2]>, most| {
            let work = format!("{work}, {many} revisions of 300 KB, {database:?}");
            report.times(&work, &format!("that with {few}"), &pairs, Target::AtMost(most));
        };
        let conflicts = async || [conflict(&client, &long).await, conflict(&client, &short).await];
        times("A conflict on the oldest base", three_times(conflicts).await, 1.5);
        // It then no longer remembers which revision changed the field.
        stack.nodes[0].restart().await;
        times("The same after a restart", three_times(conflicts).await, 1.5);
        let lists =
            async || [listing(&client, &long, many).await, listing(&client, &short, few).await];
        times("Listing all", three_times(lists).await, 10.0);
        report.note_memory(&stack.nodes[0]);
    }
}

/// Uploading a new image, until its job has succeeded, and deleting it again.
async fn add_and_delete(client: &Client, id: &str) -> [f64; 2] {
    let mut times = Vec::new();
    for _ in 0..15 {
        let (base, image) = (client.read(id).await.0, stickers(1));
        let (adding, ()) = timed(async {
            let mut job = client.upload(id, &format!("base={base}"), &image).await.expect(202);
            while job["finished_at"].is_null() {
                tokio::time::sleep(Duration::from_micros(500)).await;
                job = client.job(&job).await;
            }
            assert_eq!(job["revision"], base + 1, "{job}");
        })
        .await;
        let path = format!("templates/{id}/assets/{}?base={}", image[0].0, base + 1);
        times.push([adding, typical(1, 200, |_| client.delete(&path)).await]);
    }
    [0, 1].map(|step| median(times.iter().map(|both| both[step])))
}

pub async fn one_file(report: &mut Report) {
    for database in [Database::SQLite, Database::PostgreSQL] {
        let stack = Stack::start(database, 1, &[]).await;
        let (client, mut ids) = (&stack.client, Vec::new());
        for files in FILES {
            let id = client.create("chat-room", config(80)).await;
            upload(client, &id, archive(files, 200)).await;
            ids.push(id);
        }
        let both =
            async || [add_and_delete(client, &ids[0]).await, add_and_delete(client, &ids[1]).await];
        let runs = three_times(both).await;
        for (step, work) in ["Uploading", "Deleting"].into_iter().enumerate() {
            let pairs = Vec::from_iter(runs.iter().map(|run| run.map(|times| times[step])));
            let work = format!("{work} one file, beside 15,000, {database:?}");
            report.times(&work, "that beside 1,500", &pairs, Target::AtMost(1.5));
        }
        report.note_memory(&stack.nodes[0]);
    }
}
