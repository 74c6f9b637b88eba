//! Files to upload, and a client's calls for batches and their jobs.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};

use serde_json::Value;
use themekeep::model::Sha256;
use uuid::Uuid;
use zip::write::SimpleFileOptions;

use super::client::{Client, Reply, Request};
use super::eventually;

/// Names and contents, in the order in which they are sent.
pub type Files = Vec<(String, Vec<u8>)>;

pub fn files<const N: usize>(files: [(&str, Vec<u8>); N]) -> Files {
    files.map(|(name, bytes)| (name.to_owned(), bytes)).into()
}

/// A black image of 3 by 2, with `seed` after its end.
pub fn png(seed: impl AsRef<[u8]>) -> Vec<u8> {
    [&whole_png([])[..], seed.as_ref()].concat()
}

/// The same with nothing to strip: `seed` is data that no pixel needs, which decoders pass over.
pub fn whole_png(seed: impl AsRef<[u8]>) -> Vec<u8> {
    const START: &[u8] =
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x03\0\0\0\x02\x08\x02\0\0\0\x12\x16\xf1M";
    const PIXELS: &[u8] = b"\x78\x9c\x63\x60\xc0\x04\0\0\x14\0\x01";
    let chunk = |name: &[u8], body: &[u8]| {
        let checksum = crc32fast::hash(&[name, body].concat());
        [&(body.len() as u32).to_be_bytes(), name, body, &checksum.to_be_bytes()].concat()
    };
    [START, &chunk(b"IDAT", PIXELS), &chunk(b"IDAT", seed.as_ref()), &chunk(b"IEND", b"")].concat()
}

/// Files that no other batch has.
pub fn stickers(count: usize) -> Files {
    (0..count).map(|n| (format!("stickers/{n}.png"), png(Uuid::new_v4()))).collect()
}

pub fn hashes(files: &Files) -> BTreeMap<String, String> {
    files.iter().map(|(name, bytes)| (name.clone(), Sha256::of(bytes).to_string())).collect()
}

/// Not compressed, so that a test can find and change its bytes.
pub fn zip(files: &Files) -> Vec<u8> {
    zip_with(files, zip::CompressionMethod::Stored)
}

pub fn zip_with(files: &Files, method: zip::CompressionMethod) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, SimpleFileOptions::default().compression_method(method)).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// A form's content type and body, with a new boundary, and names unescaped as browsers send them.
pub fn form(files: &Files) -> (String, Vec<u8>) {
    let boundary = Uuid::new_v4();
    let mut body = Vec::new();
    for (name, bytes) in files {
        let disposition = format!("form-data; name=\"files\"; filename=\"{name}\"");
        write!(body, "--{boundary}\r\nContent-Disposition: {disposition}\r\n\r\n").unwrap();
        body.extend(bytes.iter().chain(b"\r\n"));
    }
    write!(body, "--{boundary}--\r\n").unwrap();
    (format!("multipart/form-data; boundary={boundary}"), body)
}

impl Client {
    /// Sends a form. `query` is, for example, `base=1`.
    pub fn upload(&self, id: &str, query: &str, files: &Files) -> Request {
        let (content_type, body) = form(files);
        self.post(format!("templates/{id}/uploads?{query}")).body(&content_type, body)
    }

    pub fn upload_zip(&self, id: &str, query: &str, archive: Vec<u8>) -> Request {
        self.post(format!("templates/{id}/uploads?{query}")).body("application/zip", archive)
    }

    /// The job as it is now.
    pub async fn job(&self, job: &Value) -> Value {
        self.get(job_path(job)).await.ok()
    }

    /// Waits until the job satisfies `wanted`, and fails if it ends without doing so.
    pub async fn job_when(&self, job: &Value, wanted: impl Fn(&Value) -> bool) -> Value {
        let mut now = Value::Null;
        eventually("the job gets there", async || {
            now = self.job(job).await;
            assert!(wanted(&now) || now["finished_at"].is_null(), "{now}");
            wanted(&now)
        })
        .await;
        now
    }

    pub async fn job_in(&self, job: &Value, state: &str) -> Value {
        self.job_when(job, |job| job["state"] == state).await
    }

    /// Sends an upload or a retry, and returns its job once it has succeeded.
    pub async fn succeeds(&self, request: Request) -> Value {
        self.job_in(&request.await.expect(202), "succeeded").await
    }

    /// Sends an upload or a retry, and returns its job once it has failed with `code`.
    pub async fn fails(&self, request: Request, code: &str) -> Value {
        let job = self.job_in(&request.await.expect(202), "failed").await;
        assert_eq!(job["error"]["code"], code, "{job}");
        job
    }

    /// Each path of a template, with its hash.
    pub async fn assets(&self, id: &str) -> BTreeMap<String, String> {
        let assets = self.every(format!("templates/{id}/assets")).await;
        let text = |value: &Value| value.as_str().unwrap().to_owned();
        assets.iter().map(|asset| (text(&asset["path"]), text(&asset["sha256"]))).collect()
    }

    pub async fn download(&self, id: &str, path: &str) -> Reply {
        let reply = self.get(format!("templates/{id}/assets/{path}")).await;
        reply.expect(200);
        reply
    }
}

pub fn job_path(job: &Value) -> String {
    format!("uploads/{}", job["id"].as_str().unwrap())
}
