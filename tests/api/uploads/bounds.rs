//! No batch takes a node's memory, and no caller all of its receivers or workers.

use futures_util::future::join_all;
use futures_util::stream::{FuturesUnordered, StreamExt};
use serde_json::{Value, json};
use tokio::io::AsyncReadExt;
use zip::CompressionMethod::Deflated;

use super::intake::send_most;
use super::rig::{Rig, assert_mentions, paths};
use crate::support::batch::{Files, files, job_path, png, stickers, zip, zip_with};
use crate::support::client::Request;
use crate::support::in_time;
use crate::support::site::Backend;

/// A node that has run an upload, so that its peak has the cost of any.
async fn warm_node(settings: &[(&str, &str)]) -> (Rig, u64) {
    let rig = Rig::with_folder(Backend::Sqlite, settings).await;
    rig.a.succeeds(rig.a.upload(&rig.chat_room().await, "base=1", &stickers(1))).await;
    let peak = rig.nodes[0].peak_mib();
    (rig, peak)
}

#[track_caller]
fn assert_grew_less_than(mib: u64, rig: &Rig, before: u64) {
    let growth = rig.nodes[0].peak_mib() - before;
    assert!(growth < mib, "the node's peak grew by {growth} MiB");
}

async fn zipped(rig: &Rig, batch: &Files) -> Request {
    rig.a.upload_zip(&rig.a.create("any", json!({})).await, "base=1", zip_with(batch, Deflated))
}

fn lottie(images: impl Iterator<Item = String>) -> Vec<u8> {
    let assets: Value = images.map(|image| json!({"p": image})).collect();
    json!({"fr": 30, "w": 8, "h": 6, "layers": [], "assets": assets}).to_string().into_bytes()
}

fn long_name(number: usize) -> String {
    format!("{0}/{0}/{0}/{number:0250}", "n".repeat(255))
}

#[tokio::test]
async fn a_zipped_theme_file_of_8_mb_is_refused_before_it_is_parsed() {
    let (rig, before) = warm_node(&[]).await;
    for item in [r#"{"a":0},"#, r#"{"a":"0123456"},"#] {
        let theme = format!(r#"{{"a":[{}0]}}"#, item.repeat(8_000_000 / item.len()));
        let upload = zipped(&rig, &files([("theme.json", theme.into_bytes())])).await;
        assert_mentions(rig.a.fails(upload, "too_large").await, &["max_config_size"]);
    }
    assert_grew_less_than(40, &rig, before);

    let indented = format!(r#"{{"a":{}"b c"}}"#, " ".repeat(8_000_000));
    let job =
        rig.a.succeeds(zipped(&rig, &files([("theme.json", indented.into_bytes())])).await).await;
    assert_eq!(rig.a.read(job["template"].as_str().unwrap()).await.1, json!({"a": "b c"}));
}

#[tokio::test]
async fn a_templates_lotties_name_a_bounded_number_of_images() {
    let (rig, before) = warm_node(&[]).await;
    let names = || (0..500).map(|n| format!("{n}.png"));
    let images: Files = names().map(|name| (name, png(""))).collect();
    let animation = lottie(names());
    let lotties = |numbers: std::ops::Range<usize>| -> Files {
        numbers.map(|n| (format!("{n:03}.json"), animation.clone())).collect()
    };

    let square = zipped(&rig, &[images.clone(), lotties(0..500)].concat()).await;
    let refused = rig.a.fails(square, "too_large").await;
    assert_mentions(&refused["error"]["files"][0], &["200.json", "100000 images"]);

    // The limit is the template's, so sending them in parts does not get round it.
    let id = refused["template"].as_str().unwrap();
    rig.a.succeeds(rig.a.upload(id, "base=1", &[images, lotties(0..200)].concat())).await;
    rig.a.fails(rig.a.upload(id, "base=2", &lotties(200..201)), "too_large").await;
    rig.a.succeeds(rig.a.upload(id, "base=2&remove=000.json", &lotties(199..201))).await;
    assert_grew_less_than(50, &rig, before);
}

#[tokio::test]
async fn a_lottie_with_one_huge_string_is_never_in_memory() {
    let (rig, before) = warm_node(&[]).await;
    let embedded = lottie([format!("data:image/png;base64,{}", "A".repeat(24 << 20))].into_iter());

    let job = rig.a.succeeds(zipped(&rig, &files([("gift.json", embedded)])).await).await;

    let listed =
        rig.a.every(format!("templates/{}/assets", job["template"].as_str().unwrap())).await;
    assert_eq!([&listed[0]["width"], &listed[0]["height"]], [8, 6]);
    assert_grew_less_than(20, &rig, before);
}

#[tokio::test]
async fn batches_of_long_names_take_turns_and_small_ones_pass() {
    let rig = Rig::with_s3(Backend::Sqlite, &[("stall_timeout", "1h")]).await;
    // Enough that the form outgrows its sender's share, and the job needs the large lane.
    let long: Files = (0..2800).map(|n| (long_name(n), vec![1])).collect();
    rig.hold_blob_writes(0);
    let first = rig.a.upload(&rig.chat_room().await, "base=1", &long).await.expect(202);
    rig.gate().until_stopped(1).await;

    let second = rig.b.upload_zip(&rig.chat_room().await, "base=1", zip(&long)).await.expect(202);
    rig.b.job_in(&second, "running").await;
    let small = files([("theme.json", br#"{"extensions": {"a": 1}}"#.into())]);
    rig.b.succeeds(rig.b.upload(&rig.chat_room().await, "base=1", &small)).await;

    assert_eq!(rig.b.job(&second).await["files_total"], 0, "it has not opened its batch");
    rig.a.delete(job_path(&first)).await.ok();
    rig.b.job_when(&second, |job| job["files_checked"] == 2800).await;
}

#[tokio::test]
async fn a_list_of_removals_has_a_limit() {
    let rig = Rig::with_folder(Backend::Sqlite, &[("max_batch_files", "500")]).await;
    let id = rig.chat_room().await;
    let remove = |count| {
        let part = |n| {
            format!(
                "--b\r\nContent-Disposition: form-data; name=\"remove\"\r\n\r\n{}\r\n",
                long_name(n)
            )
        };
        let form = (0..count).map(part).collect::<String>() + "--b--\r\n";
        rig.a
            .post(format!("templates/{id}/uploads?base=1"))
            .body("multipart/form-data; boundary=b", form)
    };

    let job = rig.a.succeeds(remove(1500)).await;

    assert_eq!((&job["files_skipped"], paths(&job, "skipped").len()), (&json!(1500), 1000));
    assert_mentions(remove(1510).await.problem(413, "too_large"), &["names and removals"]);
}

#[tokio::test]
async fn long_lists_of_faults_are_cut_and_make_short_pages() {
    let rig = Rig::with_folder(Backend::Sqlite, &[]).await;
    let (id, archive) =
        (rig.chat_room().await, zip(&(0..2000).map(|n| (long_name(n) + ".png", vec![])).collect()));
    for _ in 0..3 {
        let job =
            rig.a.fails(rig.a.upload_zip(&id, "base=1", archive.clone()), "invalid_batch").await;
        assert_mentions(&job["error"]["detail"], &["2000 faults", "lists the first"]);
        assert_eq!(paths(&job["error"], "files")[0], long_name(0) + ".png");
        assert!(job.to_string().len() < 1_200_000);
    }
    assert_eq!(rig.a.get("uploads").await.ok()["items"].as_array().unwrap().len(), 2);
    assert_eq!(rig.a.every("uploads").await.len(), 3);
}

#[tokio::test]
async fn one_callers_slow_uploads_leave_receivers_for_others() {
    let rig = Rig::with_folder(Backend::Sqlite, &[("stall_timeout", "1h")]).await;
    let id = rig.chat_room().await;
    // More than a part, so that each one shows in the store once it has a receiver.
    let body = vec![7; 1100 << 10];
    let slow = join_all((0..16).map(|_| {
        let (rig, id, body) = (&rig, &id, &body);
        async move { send_most(rig, id, "application/zip", body).await }
    }));
    let others = async {
        rig.until_objects("staging", 12).await;
        rig.b.succeeds(rig.b.upload(&id, "base=1", &stickers(1))).await;
        rig.until_objects("staging", 12).await;
    };
    let slow = async {
        let _connections = slow.await;
        std::future::pending::<()>().await
    };
    tokio::select! { () = slow => {}, () = others => {} }
}

#[tokio::test]
async fn large_uploads_that_wait_for_a_receiver_are_few() {
    let rig = Rig::with_folder(Backend::Sqlite, &[("stall_timeout", "1h")]).await;
    let (id, body) = (rig.chat_room().await, vec![7; 300 << 10]);
    let status_line = async || {
        let (mut connection, mut start) =
            (send_most(&rig, &id, "application/zip", &body).await, [0; 12]);
        connection.read_exact(&mut start).await.map(|_| start)
    };
    // One more than a caller's 12 receivers and 96 places.
    let mut answers: FuturesUnordered<_> = (0..109).map(|_| status_line()).collect();

    let first = in_time("one is refused", answers.next()).await.unwrap();

    assert_eq!(&first.unwrap(), b"HTTP/1.1 503");
    rig.b.succeeds(rig.b.upload(&id, "base=1", &stickers(1))).await;
}

on_both!(one_callers_jobs_leave_a_worker_for_others);

async fn one_callers_jobs_leave_a_worker_for_others(backend: Backend) {
    let mut rig = Rig::with_s3(backend, &[("upload_workers", "2"), ("stall_timeout", "1h")]).await;
    rig.nodes.iter_mut().skip(1).for_each(|node| node.process.kill());
    let other = rig.b.at(rig.a.url.clone());
    rig.hold_blob_writes(0);
    // More templates than one look at the queue shows.
    let batch = stickers(1);
    for _ in 0..40 {
        rig.a.upload(&rig.chat_room().await, "base=1", &batch).await.expect(202);
    }

    let config_only = files([("theme.json", br#"{"extensions": {"a": 1}}"#.into())]);
    other.succeeds(other.upload(&rig.chat_room().await, "base=1", &config_only)).await;

    let active = rig.a.every("uploads?active=true").await;
    let running = active.iter().filter(|job| job["state"] == "running").count();
    assert_eq!((active.len(), running), (40, 1));
}
