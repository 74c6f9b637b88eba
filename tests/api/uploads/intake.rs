//! What arrives whole becomes one job. What does not leaves nothing.

use futures_util::future::join_all;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::rig::{Rig, assert_mentions};
use crate::support::batch::{files, form, png, stickers, zip};
use crate::support::in_time;
use crate::support::site::Backend;

on_every_store!(&[] =>
    a_request_that_is_cut_off_leaves_no_job_and_no_staging,
    an_unreadable_request_is_refused_at_once,
    one_key_makes_one_job,
);

/// More than a part, so that the store has begun a multipart upload.
const LARGE: usize = 6 << 20;

/// Sends `body` without its last bytes.
pub async fn send_most(rig: &Rig, id: &str, content_type: &str, body: &[u8]) -> TcpStream {
    let mut connection = TcpStream::connect(rig.nodes[0].port.address()).await.unwrap();
    let head = format!(
        "POST /api/v1/templates/{id}/uploads?base=1 HTTP/1.1\r\nHost: test\r\nAuthorization: Bearer {}\r\n\
         Content-Type: {content_type}\r\nContent-Length: {}\r\n\r\n",
        rig.a.token.as_ref().unwrap(),
        body.len()
    );
    connection.write_all(&[head.as_bytes(), &body[..body.len() - 2]].concat()).await.unwrap();
    connection
}

async fn a_request_that_is_cut_off_leaves_no_job_and_no_staging(rig: Rig) {
    let id = rig.chat_room().await;
    let batch = files([("video.bin", vec![7; LARGE])]);
    let (form_type, mut form) = form(&batch);
    form.truncate(form.len() - 10);
    for (content_type, body) in [("application/zip", zip(&batch)), (&form_type, form)] {
        let connection = send_most(&rig, &id, content_type, &body).await;
        rig.until_objects("staging", 1).await;
        drop(connection);
        rig.until_objects("staging", 0).await;
    }
    assert_eq!(rig.a.every("uploads").await, [json!(null); 0]);
}

#[tokio::test]
async fn a_request_that_stalls_is_ended() {
    let rig = Rig::with_folder(Backend::Sqlite, &[("stall_timeout", "6s")]).await;
    let id = rig.chat_room().await;
    let mut connection = send_most(&rig, &id, "application/zip", &vec![7; LARGE]).await;

    let mut status = [0; 12];
    in_time("the server answers", connection.read_exact(&mut status)).await.unwrap();

    assert_eq!(&status, b"HTTP/1.1 408");
    rig.until_objects("staging", 0).await;
    assert!(rig.a.every("uploads").await.is_empty());
}

async fn an_unreadable_request_is_refused_at_once(rig: Rig) {
    let id = rig.chat_room().await;
    let post = |kind: &str, body: &[u8]| {
        rig.a.post(format!("templates/{id}/uploads?base=1")).body(kind, body.to_vec())
    };
    let (kind, body) = form(&stickers(2));
    for end in [0, 20, 100, body.len() / 2, body.len() - 50, body.len() - 4] {
        post(&kind, &body[..end]).await.problem(400, "malformed_body");
    }
    post("multipart/form-data", &body).await.problem(400, "malformed_body");
    post("application/x-tar", &body).await.problem(415, "unsupported_media_type");
    let text = b"--b\r\nContent-Disposition: form-data; name=\"files\"\r\n\r\na.png\r\n--b--\r\n";
    let refusal =
        post("multipart/form-data; boundary=b", text).await.problem(400, "malformed_body");
    assert_mentions(refusal, &["`filename`"]);
    let twice = files([("a.png", png("1")), ("a.png", png("2"))]);
    rig.a.upload(&id, "base=1", &twice).await.problem(422, "invalid_batch");

    let viewer = rig.nodes[0].client("guest", "viewer").await;
    viewer.upload(&id, "base=1", &stickers(1)).await.problem(403, "forbidden");
    let nowhere = uuid::Uuid::now_v7().to_string();
    rig.a.upload(&nowhere, "base=1", &stickers(1)).await.problem(404, "not_found");
    assert!(rig.a.every("uploads").await.is_empty());
    assert_eq!(rig.objects("staging").await, [""; 0]);
}

async fn one_key_makes_one_job(rig: Rig) {
    let (id, batch) = (rig.chat_room().await, stickers(2));
    let nodes = [rig.a.clone(), rig.a.at(rig.b.url.clone())];
    // Each of these forms has another boundary.
    let send = |n: usize, batch| {
        nodes[n % 2]
            .upload(&id, "", batch)
            .header("If-Match", "\"1\"")
            .header("Idempotency-Key", "k")
    };

    let racing = join_all((0..6).map(|n| send(n, &batch).into_future())).await;
    let job = rig.a.job_in(&racing[0].expect(202), "succeeded").await;
    rig.b.hold(&id).await;
    let late = send(1, &batch).await;

    for reply in racing.iter().chain([&late]) {
        assert_eq!(reply.expect(202)["id"], job["id"]);
    }
    let other = stickers(2);
    send(0, &other).await.problem(422, "idempotency_mismatch");
    assert_eq!(rig.a.every("uploads").await.len(), 1);
    rig.until_objects("staging", 0).await;
}
