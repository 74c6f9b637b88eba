//! Batches of files, and edits beside them.

use std::io::{Cursor, Write};
use std::process::Command;
use std::time::Duration;

use bytes::Bytes;
use serde_json::json;
use zip::write::SimpleFileOptions;

use crate::editors::{HOT, Work, check_history};
use crate::edits::p99;
use crate::load::{self, seconds};
use crate::report::{Report, Target, three_times};
use crate::slow_store::SlowStore;
use crate::stack::{Database, Stack};
use crate::support::client::Client;
use crate::support::process::{Folder, run};
use crate::timing::timed;

/// Files of noise that no store has seen. Like real images, they do not compress.
pub fn archive(files: usize, bytes: usize) -> Bytes {
    let (mut zip, mut noise) = (zip::ZipWriter::new(Cursor::new(Vec::new())), vec![0; bytes]);
    for number in 0..files {
        rand::fill(&mut noise[..]);
        let options =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        zip.start_file(format!("stickers/{number}.bin"), options).unwrap();
        zip.write_all(&noise).unwrap();
    }
    zip.finish().unwrap().into_inner().into()
}

/// From the first byte sent until the job has succeeded.
pub async fn upload(client: &Client, id: &str, archive: Bytes) {
    let job = client
        .post(format!("templates/{id}/uploads?base=1"))
        .body("application/zip", archive)
        .await
        .expect(202);
    loop {
        let job = client.get(format!("uploads/{}", job["id"].as_str().unwrap())).await.ok();
        match job["state"].as_str().unwrap() {
            "succeeded" => return,
            "queued" | "running" => tokio::time::sleep(Duration::from_millis(20)).await,
            _ => panic!("{job}"),
        }
    }
}

async fn shell(folder: &Folder, script: &str) {
    let mut command = Command::new("sh");
    command.args(["-c", script]).current_dir(folder.path());
    run(command).await;
}

pub async fn many_files(report: &mut Report) {
    // Kept to the end: a file system is slow to make files just after it has deleted thousands.
    let mut kept = Vec::new();
    let pairs = three_times(async || {
        let (stack, folder, archive) = (
            Stack::start(Database::SQLite, 1, &[]).await,
            Folder::create(),
            archive(10_000, 20_000),
        );
        let id = stack.client.create("chat-room", json!({})).await;
        std::fs::write(folder.join("batch.zip"), &archive).unwrap();
        shell(&folder, "sync").await;
        let (tools, _) =
            timed(shell(&folder, "unzip -q batch.zip && sha256sum stickers/* > sums && sync"))
                .await;
        let (ours, ()) = timed(upload(&stack.client, &id, archive)).await;
        report.note_memory(&stack.nodes[0]);
        kept.push((stack, folder));
        [ours, tools]
    })
    .await;
    report.times(
        "10,000 files of 20 KB, local store",
        "`unzip`, `sha256sum` and `sync`",
        &pairs,
        Target::AtMost(3.0),
    );
}

pub async fn distant_store(report: &mut Report) {
    let pairs = three_times(async || {
        let store = SlowStore::start(Duration::from_millis(20));
        let settings = [
            ("storage_url", "s3://bench/themes"),
            ("AWS_ENDPOINT", &store.url),
            ("AWS_ALLOW_HTTP", "true"),
            ("AWS_ACCESS_KEY_ID", "bench"),
            ("AWS_SECRET_ACCESS_KEY", "bench"),
        ];
        let stack = Stack::start(Database::SQLite, 1, &settings).await;
        let id = stack.client.create("chat-room", json!({})).await;
        let (ours, ()) = timed(upload(&stack.client, &id, archive(1000, 4000))).await;
        report.note_memory(&stack.nodes[0]);
        let client = Client::new(store.url.clone(), None);
        let one_by_one = async {
            for number in 0..1000 {
                client
                    .put(format!("/bench/loop/{number}"))
                    .body("application/octet-stream", vec![0; 4000])
                    .await
                    .ok();
            }
        };
        [ours, timed(one_by_one).await.0]
    })
    .await;
    report.times(
        "1,000 files to a store with 20 ms of delay",
        "a one-by-one loop's",
        &pairs,
        Target::AtMost(0.1),
    );
}

pub async fn edits_beside_an_upload(report: &mut Report) {
    let name = "50 clients edit a template while 10,000 files upload to it";
    let mut kept = Vec::new();
    let runs = three_times(async || {
        let (stack, archive, work) = (
            Stack::start(Database::SQLite, 1, &[]).await,
            archive(10_000, 20_000),
            Work { clients: 50, ..HOT },
        );
        let without = stack.run(
            load::run(work.prepare(&stack.client, &stack.addresses()).await, seconds(5)).await.0,
        );
        let editors = work.prepare(&stack.client, &stack.addresses()).await;
        let newest = stack.client.get("templates").await.ok()["items"][0]["id"].clone();
        let (measured, editors) =
            load::run(editors, upload(&stack.client, newest.as_str().unwrap(), archive)).await;
        let during = stack.run(measured);
        check_history(&stack.client, &editors).await;
        kept.push(stack);
        [during, without]
    })
    .await;
    report.runs(name, ["Themekeep", "Themekeep, no upload"], &runs);
    report.ratio(name, "p99 ÷ that with no upload", runs.iter().map(p99), Target::AtMost(3.0));
}
