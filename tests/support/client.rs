//! An HTTP client for the API: `client.patch(path).json(..).await.ok()`.

use std::future::IntoFuture;

use bytes::Bytes;
use futures_util::future::BoxFuture;
use reqwest::Method;
use reqwest::header::HeaderMap;
use serde_json::{Value, json};

use super::{DEADLINE, in_time};

#[derive(Clone)]
pub struct Client {
    pub url: String,
    pub token: Option<String>,
    http: reqwest::Client,
}

impl Client {
    pub fn new(url: String, token: Option<String>) -> Self {
        themekeep::tls::install_provider();
        // No certificates are needed on loopback, and loading the system's is slow.
        let http = reqwest::Client::builder()
            .no_proxy()
            .tls_certs_only([])
            .redirect(reqwest::redirect::Policy::none());
        Self { url, token, http: http.build().unwrap() }
    }

    /// The same caller, at another address.
    pub fn at(&self, url: String) -> Self {
        Self { url, ..self.clone() }
    }

    /// A path without a leading slash is under `/api/v1`.
    pub fn request(&self, method: Method, path: impl AsRef<str>) -> Request {
        let path = path.as_ref();
        let prefix = if path.starts_with('/') { "" } else { "/api/v1/" };
        let request =
            self.http.request(method, format!("{}{prefix}{path}", self.url)).timeout(DEADLINE);
        Request(self.token.iter().fold(request, reqwest::RequestBuilder::bearer_auth))
    }

    pub fn get(&self, path: impl AsRef<str>) -> Request {
        self.request(Method::GET, path)
    }

    pub fn post(&self, path: impl AsRef<str>) -> Request {
        self.request(Method::POST, path)
    }

    pub fn put(&self, path: impl AsRef<str>) -> Request {
        self.request(Method::PUT, path)
    }

    pub fn patch(&self, path: impl AsRef<str>) -> Request {
        self.request(Method::PATCH, path)
    }

    pub fn delete(&self, path: impl AsRef<str>) -> Request {
        self.request(Method::DELETE, path)
    }

    /// Returns the new template's id.
    pub async fn create(&self, schema: &str, config: Value) -> String {
        let template = json!({"name": "Lantern festival", "schema": schema, "config": config});
        self.post("templates").json(template).await.expect(201)["id"].as_str().unwrap().to_owned()
    }

    /// A template's revision and config.
    pub async fn read(&self, id: &str) -> (i64, Value) {
        let template = self.get(format!("templates/{id}")).await.ok();
        (template["revision"].as_i64().unwrap(), template["config"].clone())
    }

    /// A merge patch on `base`.
    pub fn edit(&self, id: &str, base: i64, patch: Value) -> Request {
        self.patch(format!("templates/{id}/config?base={base}")).json(patch)
    }

    pub fn edit_room(&self, room: &str, base: i64, patch: Value) -> Request {
        self.patch(format!("rooms/{room}?base={base}")).json(patch)
    }

    pub async fn release_head(&self, id: &str) {
        let revision = self.read(id).await.0;
        let release = self.post(format!("templates/{id}/releases"));
        release.json(json!({"revision": revision})).await.expect(201);
    }

    pub async fn live_theme(&self, config: Value) -> String {
        let id = self.create("chat-room", config).await;
        self.release_head(&id).await;
        id
    }

    /// Takes a hold that outlasts any test, and returns its token.
    pub async fn hold(&self, id: &str) -> String {
        let hold = self
            .post(format!("templates/{id}/hold"))
            .json(json!({"ttl_seconds": 3600}))
            .await
            .expect(201);
        hold["token"].as_str().unwrap().to_owned()
    }

    /// Every item of a list.
    pub async fn every(&self, path: impl AsRef<str>) -> Vec<Value> {
        self.in_pages_of(1000, path).await
    }

    pub async fn in_pages_of(&self, limit: usize, path: impl AsRef<str>) -> Vec<Value> {
        let path = path.as_ref();
        let joint = if path.contains('?') { '&' } else { '?' };
        let (mut items, mut cursor) = (Vec::new(), String::new());
        loop {
            let page = self.get(format!("{path}{joint}limit={limit}{cursor}")).await.ok();
            items.extend(page["items"].as_array().unwrap().iter().cloned());
            match page["next_cursor"].as_str() {
                Some(next) => cursor = format!("&cursor={next}"),
                None => return items,
            }
        }
    }
}

/// Awaiting it sends it.
pub struct Request(pub reqwest::RequestBuilder);

impl Request {
    pub fn header(self, name: &str, value: impl AsRef<str>) -> Self {
        Self(self.0.header(name, value.as_ref()))
    }

    pub fn json(self, body: Value) -> Self {
        Self(self.0.json(&body))
    }

    pub fn json_patch(self, steps: Value) -> Self {
        self.body("application/json-patch+json", steps.to_string())
    }

    pub fn body(self, content_type: &str, body: impl Into<reqwest::Body>) -> Self {
        Self(self.0.header("content-type", content_type).body(body))
    }

    pub async fn try_send(self) -> reqwest::Result<Reply> {
        let response = self.0.send().await?;
        let (status, headers) = (response.status().as_u16(), response.headers().clone());
        Ok(Reply { status, headers, body: response.bytes().await? })
    }

    /// Opens a server-sent event stream.
    pub async fn events(self) -> Events {
        let response = self.0.timeout(DEADLINE * 10).send().await.unwrap();
        assert_eq!(response.status(), 200);
        Events { response, unread: Vec::new() }
    }
}

impl IntoFuture for Request {
    type Output = Reply;
    type IntoFuture = BoxFuture<'static, Reply>;

    fn into_future(self) -> Self::IntoFuture {
        Box::pin(async { self.try_send().await.unwrap() })
    }
}

#[derive(Debug)]
pub struct Reply {
    pub status: u16,
    pub headers: HeaderMap,
    pub body: Bytes,
}

impl Reply {
    /// Empty if it is absent.
    pub fn header(&self, name: &str) -> &str {
        self.headers.get(name).map_or("", |value| value.to_str().unwrap())
    }

    pub fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into_owned()
    }

    /// Null unless the body is JSON.
    pub fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap_or_default()
    }

    #[track_caller]
    pub fn expect(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{:.2000}", self.text());
        self.json()
    }

    #[track_caller]
    pub fn ok(&self) -> Value {
        self.expect(200)
    }

    #[track_caller]
    pub fn problem(&self, status: u16, code: &str) -> Value {
        let problem = self.expect(status);
        assert_eq!(
            (self.header("content-type"), &problem["code"]),
            ("application/problem+json", &json!(code)),
            "{problem}"
        );
        problem
    }
}

pub struct Events {
    response: reqwest::Response,
    unread: Vec<u8>,
}

#[derive(Debug)]
pub struct Event {
    pub name: String,
    pub id: Option<i64>,
    pub data: Value,
}

impl Events {
    /// `None` once the stream has ended.
    pub async fn next(&mut self) -> Option<Event> {
        let mut searched = 0;
        loop {
            while let Some(end) = self.unread[searched..].windows(2).position(|it| it == b"\n\n") {
                let end = std::mem::take(&mut searched) + end;
                let frame = String::from_utf8(self.unread.drain(..end + 2).collect()).unwrap();
                let field = |name: &str| frame.lines().find_map(|line| line.strip_prefix(name));
                if let Some(name) = field("event: ") {
                    let (id, data) =
                        (field("id: ").map(|id| id.parse().unwrap()), field("data: ").unwrap());
                    return Some(Event {
                        name: name.to_owned(),
                        id,
                        data: serde_json::from_str(data).unwrap(),
                    });
                }
            }
            searched = self.unread.len().saturating_sub(1);
            self.unread.extend(self.response.chunk().await.ok()??);
        }
    }

    /// Skips to the next event called `name` whose data satisfies `wanted`.
    pub async fn until(&mut self, name: &str, wanted: impl Fn(&Value) -> bool) -> Event {
        let search = async {
            loop {
                match self.next().await.expect("the stream ended") {
                    event if event.name == name && wanted(&event.data) => return event,
                    _ => {}
                }
            }
        };
        in_time(&format!("a {name} event comes"), search).await
    }
}
