//! A provider with canned answers, and a browser's part in a sign-on.

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_URL_SAFE_NO_PAD;
use parking_lot::Mutex;
use serde_json::{Value, json};
use themekeep::model::Sha256;
use tokio::io::{AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio_util::task::AbortOnDropHandle;
use url::Url;

use crate::support::client::{Client, Reply};
use crate::support::port::Port;
use crate::support::request::read_request;

pub const SECRET: &str = "the client secret, of 32 letters";
pub const DISCOVERY: &str = "/.well-known/openid-configuration";

#[derive(Default)]
struct State {
    /// By path: what follows `HTTP/1.1`, and the body.
    answers: HashMap<String, (String, String)>,
    asked: Vec<String>,
}

pub struct Provider {
    pub url: String,
    state: Arc<Mutex<State>>,
    _task: AbortOnDropHandle<()>,
    _port: Port,
}

impl Provider {
    pub async fn start() -> Self {
        let (port, state) = (Port::reserve(), Arc::<Mutex<State>>::default());
        let (listener, shared) = (TcpListener::bind(port.address()).await.unwrap(), state.clone());
        let task = tokio::spawn(async move {
            while let Ok((connection, _)) = listener.accept().await {
                serve(BufReader::new(connection), &shared).await.ok();
            }
        });
        let url = format!("http://{}", port.address());
        let provider = Self { url, state, _task: AbortOnDropHandle::new(task), _port: port };
        provider.answer(DISCOVERY, "200 OK", provider.document());
        provider.answer("/keys", "200 OK", json!({"keys": []}));
        provider
    }

    pub fn document(&self) -> Value {
        let url = &self.url;
        json!({
            "issuer": url,
            "authorization_endpoint": format!("{url}/authorize"),
            "token_endpoint": format!("{url}/token"),
            "userinfo_endpoint": format!("{url}/userinfo"),
            "jwks_uri": format!("{url}/keys"),
            "response_types_supported": ["code"],
            "subject_types_supported": ["public"],
            "id_token_signing_alg_values_supported": ["HS256"],
        })
    }

    pub fn settings<'a>(&'a self, rules: &'a str) -> Vec<(&'a str, &'a str)> {
        vec![
            ("oidc_issuer", &self.url),
            ("oidc_client_id", "themekeep"),
            ("oidc_client_secret", SECRET),
            ("oidc_rules", rules),
        ]
    }

    pub fn answer(&self, path: &str, status: &str, body: Value) {
        self.state.lock().answers.insert(path.to_owned(), (status.to_owned(), body.to_string()));
    }

    pub fn times_asked(&self, path: &str) -> usize {
        self.state.lock().asked.iter().filter(|asked| *asked == path).count()
    }

    /// The next ID token is a good one, with `changes` as a merge patch.
    pub fn vouch(&self, attempt: &Attempt, changes: &Value, key: &str) {
        let mut claims = json!({
            "iss": self.url, "aud": "themekeep", "iat": 0, "exp": u32::MAX,
            "nonce": attempt.query["nonce"], "sub": "s-1", "preferred_username": "ops-a",
        });
        json_patch::merge(&mut claims, changes);
        let parts = [json!({"alg": "HS256"}), claims];
        let signed = parts.map(|part| BASE64_URL_SAFE_NO_PAD.encode(part.to_string())).join(".");
        let mark = Sha256::keyed(key.as_bytes().try_into().unwrap(), signed.as_bytes());
        let token = format!("{signed}.{}", BASE64_URL_SAFE_NO_PAD.encode(mark.0));
        let tokens = json!({"token_type": "Bearer", "access_token": "a", "id_token": token});
        self.answer("/token", "200 OK", tokens);
    }

    /// Starts on one node, and finishes on the other.
    pub async fn sign_on(&self, [first, last]: [&Client; 2], claims: Value) -> Reply {
        let attempt = Attempt::start(first).await;
        self.vouch(&attempt, &claims, SECRET);
        attempt.finish(last).await
    }
}

async fn serve(mut connection: BufReader<TcpStream>, state: &Mutex<State>) -> io::Result<()> {
    let Some((head, _)) = read_request(&mut connection).await? else { return Ok(()) };
    let path = head.split(' ').nth(1).unwrap().to_owned();
    let known = state.lock().answers.get(&path).cloned();
    let (status, body) = known.unwrap_or(("503 Down".to_owned(), String::new()));
    state.lock().asked.push(path);
    let fields = format!("content-type: application/json\r\ncontent-length: {}", body.len());
    connection.write_all(format!("HTTP/1.1 {status}\r\n{fields}\r\n\r\n{body}").as_bytes()).await
}

pub struct Attempt {
    pub query: HashMap<String, String>,
    pub cookie: String,
}

impl Attempt {
    pub async fn start(browser: &Client) -> Self {
        let reply = browser.post("sign-on").json(json!({})).await;
        let url = Url::parse(reply.ok()["url"].as_str().unwrap()).unwrap();
        let query = url.query_pairs().into_owned().collect();
        Self { query, cookie: cookie(&reply, "themekeep_sign_on_") }
    }

    pub async fn finish(&self, browser: &Client) -> Reply {
        let answer = json!({"state": self.query["state"], "code": "c"});
        browser.post("sign-on/finish").header("cookie", &self.cookie).json(answer).await
    }
}

/// As a browser would send it back.
pub fn cookie(reply: &Reply, name: &str) -> String {
    let mut all = reply.headers.get_all("set-cookie").iter().map(|line| line.to_str().unwrap());
    all.find(|line| line.starts_with(name)).unwrap().split(';').next().unwrap().to_owned()
}
