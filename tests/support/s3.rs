//! An S3-compatible server with one bucket.

use std::net::SocketAddr;
use std::process::Command;
use std::sync::LazyLock;

use super::port::Port;
use super::process::{Folder, Process};

pub const BUCKET: &str = "themes";
/// With keys given, no client looks for others. The server takes any.
const KEYS: [(&str, &str); 2] =
    [("AWS_ACCESS_KEY_ID", "test-key"), ("AWS_SECRET_ACCESS_KEY", "test-secret")];

static PROGRAM: LazyLock<String> = LazyLock::new(|| {
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/install-s3-server");
    let output = Command::new(script).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().trim().to_owned()
});

pub struct S3 {
    _process: Process,
    pub port: Port,
    _folder: Folder,
}

impl S3 {
    pub async fn start() -> Self {
        let (port, folder) = (Port::reserve(), Folder::create());
        let mut server = Command::new(&*PROGRAM);
        server.args(["--host", "127.0.0.1", "--port", &port.to_string()]);
        server.envs(KEYS).env("AWS_EC2_METADATA_DISABLED", "true").env("TMPDIR", folder.path());
        let mut process = Process::spawn(&mut server, &folder.join("log"));
        let bucket = format!("http://{}/{BUCKET}", port.address());
        let create = async || http().put(&bucket).send().await?.error_for_status();
        process.wait_until("S3 has its bucket", async || create().await.is_ok()).await;
        Self { _process: process, port, _folder: folder }
    }

    /// What a node needs to keep its objects under `prefix`, by way of `endpoint`.
    pub fn variables(endpoint: SocketAddr, prefix: &str) -> Vec<(&'static str, String)> {
        let mut variables = KEYS.map(|(name, value)| (name, value.to_owned())).to_vec();
        variables.extend([
            ("THEMEKEEP_STORAGE_URL", format!("s3://{BUCKET}/{prefix}")),
            ("AWS_ENDPOINT", format!("http://{endpoint}")),
            ("AWS_ALLOW_HTTP", "true".to_owned()),
        ]);
        variables
    }

    pub async fn objects(&self, prefix: &str) -> Vec<String> {
        self.list("list-type=2&max-keys=100000", prefix).await
    }

    /// Multipart uploads that are neither completed nor aborted.
    pub async fn open_uploads(&self, prefix: &str) -> Vec<String> {
        self.list("uploads", prefix).await
    }

    /// The keys under `prefix`, without it.
    async fn list(&self, query: &str, prefix: &str) -> Vec<String> {
        let url = format!("http://{}/{BUCKET}?{query}&prefix={prefix}/", self.port.address());
        let mut xml = String::new();
        // The server can answer 500 while an object is being deleted.
        super::eventually("the store gives its list", async || {
            let answer = http().get(&url).send().await.unwrap();
            let is_listed = answer.status().is_success();
            xml = answer.text().await.unwrap();
            is_listed
        })
        .await;
        let key = |rest: &str| rest.split_once("</Key>").unwrap().0[prefix.len() + 1..].to_owned();
        xml.split("<Key>").skip(1).map(key).collect()
    }
}

fn http() -> reqwest::Client {
    themekeep::tls::install_provider();
    reqwest::Client::builder().no_proxy().tls_certs_only([]).build().unwrap()
}
