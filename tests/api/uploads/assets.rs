//! Files come back as they were sent, and never run.

use std::process::Command;

use serde_json::json;

use super::rig::{Rig, assert_mentions};
use crate::support::batch::{files, hashes, png};
use crate::support::process::{Folder, run};

on_every_store!(&[] =>
    content_decides_the_type_and_every_file_is_served_inert,
    a_large_file_comes_back_whole_and_in_ranges,
    an_export_uploads_back_to_the_same_thing,
);

async fn content_decides_the_type_and_every_file_is_served_inert(rig: Rig) {
    let id = rig.a.create("any", json!({})).await;
    let script = "<script>fetch('/api/v1/tokens')</script>";
    let batch = files([
        ("a.jpg", png("")),
        ("page.html", format!("<!DOCTYPE html>{script}").into()),
        (
            "星.svg",
            format!("<?xml version=\"1.0\"?><svg viewBox=\"0 0 5 4\">{script}</svg>").into(),
        ),
    ]);
    rig.a.succeeds(rig.a.upload(&id, "base=1", &batch)).await;

    let listed = rig.b.every(format!("templates/{id}/assets")).await;
    let expected = [
        ("image/png", json!([3, 2]), "inline"),
        ("application/octet-stream", json!([null, null]), "attachment"),
        ("image/svg+xml", json!([5, 4]), "inline"),
    ];
    assert_eq!(listed.len(), 3);
    for ((asset, (path, bytes)), (kind, size, shown)) in listed.iter().zip(&batch).zip(expected) {
        assert_eq!(
            [&asset["content_type"], &json!([asset["width"], asset["height"]])],
            [&json!(kind), &size]
        );
        let reply = rig.b.download(&id, path).await;
        assert_eq!((reply.header("content-type"), &reply.body[..]), (kind, &bytes[..]));
        assert_eq!(reply.header("x-content-type-options"), "nosniff");
        assert!(reply.header("content-security-policy").starts_with("sandbox;"));
        assert!(reply.header("content-disposition").starts_with(shown));
    }
}

async fn a_large_file_comes_back_whole_and_in_ranges(rig: Rig) {
    let id = rig.chat_room().await;
    let video: Vec<u8> = (0..251).collect::<Vec<u8>>().repeat(45_000);
    rig.a.succeeds(rig.a.upload(&id, "base=1", &files([("video.bin", video.clone())]))).await;
    let get = || rig.b.get(format!("templates/{id}/assets/video.bin?revision=2"));

    let whole = get().await;
    assert!(whole.body == video);
    assert_mentions(whole.header("cache-control"), &["private", "immutable"]);
    let part = get().header("Range", "bytes=5242870-5242889").await;
    assert_eq!((part.status, &part.body[..]), (206, &video[5_242_870..5_242_890]));
    get().header("If-None-Match", whole.header("etag")).await.expect(304);
    get().header("Range", "bytes=99999999-").await.problem(416, "range_not_satisfiable");
    assert_eq!(rig.objects("blobs").await.len(), 1, "no multipart upload is left open");
}

async fn an_export_uploads_back_to_the_same_thing(rig: Rig) {
    // Alone, these would lose their folder, be bound, and be taken for the config.
    let assets = files([
        ("t/background.png", png("wide ".repeat(100_000))),
        ("t/icons/发送 100%.png", png("")),
        ("t/theme.json", b"{ not the config".into()),
        ("t/empty", vec![]),
    ]);
    let config = json!({"extensions": {"z": null, "a": u64::MAX, "file": "asset:t/theme.json"}});
    let (id, copy) = (rig.chat_room().await, rig.chat_room().await);
    let batch = [assets.clone(), files([("theme.json", config.to_string().into())])].concat();
    rig.a.succeeds(rig.a.upload(&id, "base=1", &batch)).await;

    let export = rig.b.get(format!("templates/{id}/export")).await.body;
    rig.b.succeeds(rig.b.upload_zip(&copy, "base=1", export.to_vec())).await;

    assert_eq!(rig.a.read(&copy).await.1.to_string(), config.to_string());
    assert_eq!(rig.a.assets(&copy).await, hashes(&assets));
    let folder = Folder::create();
    std::fs::write(folder.join("export.zip"), export).unwrap();
    let mut check = Command::new("7z");
    check.arg("t").arg(folder.join("export.zip"));
    run(check).await;
}
