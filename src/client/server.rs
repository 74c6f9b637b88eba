//! The HTTP API as a client sees it. Whatever may be a passing failure is tried again.

use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use reqwest::header::CONTENT_TYPE;
use reqwest::{Client, Method, RequestBuilder, Response, StatusCode, redirect};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tokio::io::AsyncWriteExt;
use url::Url;
use uuid::Uuid;

use super::exit::Exit;
use super::records::Version;
use crate::model::{Asset, AssetPath, Extends, Page, Problem, Revision, TemplateId};

const TRIES: u32 = 8;
const FIRST_PAUSE: Duration = Duration::from_millis(100);

#[derive(clap::Args)]
pub struct Connection {
    /// The server's address
    #[arg(long, env = "THEMEKEEP_URL", default_value = "http://127.0.0.1:8080")]
    url: Url,
    /// An API token, from `themekeep token create`. Other users can see a flag; set the variable
    #[arg(long, env = "THEMEKEEP_TOKEN", hide_env_values = true)]
    token: String,
    /// How long the server may be silent before a request is sent again
    #[arg(long, default_value = "90s", value_parser = humantime::parse_duration)]
    timeout: Duration,
}

pub struct Server {
    client: Client,
    url: Url,
    token: String,
    timeout: Duration,
}

#[derive(Deserialize)]
pub struct Head {
    pub id: TemplateId,
    pub revision: Revision,
    pub extends: Option<Extends>,
}

/// A gateway's word that the server is away, or silence.
#[derive(Debug, thiserror::Error)]
#[error("the server did not answer")]
struct NoAnswer;

impl Server {
    pub fn new(Connection { url, token, timeout }: &Connection) -> Result<Self> {
        if !matches!(url.scheme(), "http" | "https") {
            return Err(Exit::Usage.because("THEMEKEEP_URL must start with http:// or https://"));
        }
        if url.path().trim_end_matches('/').ends_with("/api/v1") {
            return Err(Exit::Usage.because("THEMEKEEP_URL must not end with /api/v1"));
        }
        // CI gives an empty variable for a secret that it does not have.
        let token = token.trim().to_owned();
        if token.is_empty() || token.contains(char::is_control) {
            return Err(Exit::Usage.because("THEMEKEEP_TOKEN must be one token, and not empty"));
        }
        let client = Client::builder().redirect(redirect::Policy::none()).build()?;
        Ok(Self { client, url: url.clone(), token, timeout: *timeout })
    }

    /// Each of `path` is escaped, so users' text can stand there.
    pub fn request(&self, method: Method, path: &[&str]) -> RequestBuilder {
        let mut url = self.url.clone();
        if let Ok(mut segments) = url.path_segments_mut() {
            segments.pop_if_empty().extend(["api", "v1"]).extend(path);
        }
        self.client.request(method, url).bearer_auth(&self.token)
    }

    pub async fn get<T: DeserializeOwned>(
        &self,
        path: &[&str],
        query: &[(&str, &str)],
    ) -> Result<T> {
        self.persist(async || {
            let request = self.request(Method::GET, path).query(query).timeout(self.timeout);
            json_of(request.send().await?).await
        })
        .await
    }

    /// Every page of a list.
    pub async fn all<T: DeserializeOwned>(
        &self,
        path: &[&str],
        query: &[(&str, &str)],
    ) -> Result<Vec<T>> {
        let (mut items, mut next) = (Vec::new(), Some(String::new()));
        while let Some(cursor) = next {
            let query = [query, &[("limit", "1000"), ("cursor", &cursor)]].concat();
            let page: Page<T> = self.get(path, &query).await?;
            items.extend(page.items);
            next = page.next_cursor;
        }
        Ok(items)
    }

    /// Takes effect once, however often it has to be sent.
    pub async fn post<T: DeserializeOwned>(
        &self,
        path: &[&str],
        body: &impl Serialize,
    ) -> Result<T> {
        let key = Uuid::new_v4().to_string();
        self.persist(async || {
            let request = self.request(Method::POST, path).header("Idempotency-Key", &key);
            let response = request.json(body).timeout(self.timeout).send().await?;
            json_of(response).await
        })
        .await
    }

    pub async fn head(&self, id_or_slug: &str) -> Result<Head> {
        self.get(&["templates", id_or_slug], &[]).await
    }

    pub async fn version(&self, template: TemplateId, revision: Revision) -> Result<Version> {
        let (id, revision) = (template.to_string(), revision.to_string());
        let config = self.get(&["templates", &id, "config"], &[("revision", &revision)]).await?;
        let mut version = Version::new(config, Default::default());
        let assets: Vec<Asset> =
            self.all(&["templates", &id, "assets"], &[("revision", &revision)]).await?;
        let taken_down = assets.iter().filter(|asset| asset.is_taken_down);
        version.taken_down.extend(taken_down.map(|asset| asset.path.clone()));
        version.files.extend(assets.into_iter().map(|asset| (asset.path, asset.sha256)));
        Ok(version)
    }

    pub async fn download(
        &self,
        (template, revision): (TemplateId, Revision),
        path: &AssetPath,
        to: &Path,
    ) -> Result<()> {
        let id = template.to_string();
        let route = [vec!["templates", &id, "assets"], path.as_str().split('/').collect()].concat();
        let download = async || {
            let request = self.request(Method::GET, &route).query(&[("revision", revision)]);
            let mut response = accepted(self.in_time(request.send()).await?).await?;
            let mut file = tokio::fs::File::create(to).await?;
            while let Some(chunk) = self.in_time(response.chunk()).await? {
                file.write_all(&chunk).await?;
            }
            Ok(file.flush().await?)
        };
        self.persist(download).await.with_context(|| format!("cannot download {path}"))
    }

    /// Sends a request whose body takes a while. `sent` says how much of it has gone.
    pub async fn upload<T: DeserializeOwned>(
        &self,
        request: RequestBuilder,
        sent: impl Fn() -> u64,
    ) -> Result<T> {
        let mut exchange = std::pin::pin!(async { json_of(request.send().await?).await });
        loop {
            let before = sent();
            match tokio::time::timeout(self.timeout, &mut exchange).await {
                Ok(answer) => return answer,
                Err(_) if sent() == before => bail!(NoAnswer),
                Err(_) => {}
            }
        }
    }

    /// Repeats `exchange`, with growing pauses, while it fails in a way that may pass.
    pub async fn persist<T>(&self, exchange: impl AsyncFn() -> Result<T>) -> Result<T> {
        for tried in 0..TRIES - 1 {
            match exchange().await {
                Err(error) if may_pass(&error) => {
                    tokio::time::sleep(FIRST_PAUSE * 2u32.pow(tried)).await;
                }
                outcome => return outcome,
            }
        }
        exchange().await.map_err(|error| match may_pass(&error) && !error.is::<Problem>() {
            true => Exit::TryLater.instead(error.context(format!(
                "cannot reach {}; check THEMEKEEP_URL, and run this again",
                self.url.origin().ascii_serialization()
            ))),
            false => error,
        })
    }

    async fn in_time<T>(&self, step: impl Future<Output = reqwest::Result<T>>) -> Result<T> {
        Ok(tokio::time::timeout(self.timeout, step).await.map_err(|_| NoAnswer)??)
    }
}

async fn accepted(response: Response) -> Result<Response> {
    let status = response.status();
    if status.is_success() {
        return Ok(response);
    }
    let is_away =
        [StatusCode::BAD_GATEWAY, StatusCode::SERVICE_UNAVAILABLE, StatusCode::GATEWAY_TIMEOUT];
    match serde_json::from_slice::<Problem>(&response.bytes().await?) {
        Ok(problem) => bail!(problem),
        Err(_) if is_away.contains(&status) => bail!(NoAnswer),
        Err(_) => bail!("the answer was {status}, and not from Themekeep; check THEMEKEEP_URL"),
    }
}

/// A web page, such as the admin UI or a proxy's sign-in, would come again at every try.
async fn json_of<T: DeserializeOwned>(response: Response) -> Result<T> {
    let response = accepted(response).await?;
    let kind = response.headers().get(CONTENT_TYPE);
    if kind.is_some_and(|kind| kind.as_bytes().starts_with(b"text/html")) {
        bail!("the answer was a web page, and not from Themekeep's API; check THEMEKEEP_URL");
    }
    Ok(response.json().await?)
}

fn may_pass(error: &anyhow::Error) -> bool {
    error.is::<NoAnswer>()
        || error.downcast_ref::<Problem>().is_some_and(Problem::is_passing)
        || error.downcast_ref::<reqwest::Error>().is_some_and(|error| !error.is_builder())
}
