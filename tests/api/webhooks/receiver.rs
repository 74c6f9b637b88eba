//! A receiver that notes what it gets, and answers as it is told.

use std::io;
use std::sync::Arc;

use parking_lot::Mutex;
use serde_json::{Value, json};
use tokio::io::{AsyncWriteExt, BufReader};
use tokio::net::{TcpListener, TcpStream};
use tokio::task::JoinSet;
use tokio_util::task::AbortOnDropHandle;

use crate::support::client::Client;
use crate::support::eventually;
use crate::support::port::Port;
use crate::support::request::read_request;

pub const ALLOW_LOOPBACK: (&str, &str) = ("webhook_networks", "127.0.0.1/32");

#[derive(Clone)]
pub enum Reaction {
    Status(u16),
    Redirect(String),
    Hang,
    /// 200, with a body that never ends.
    Babble,
    /// 200, with a body that never comes.
    Stall,
}

#[derive(Clone, Debug)]
pub struct Message {
    /// The request's line and its headers.
    pub head: String,
    pub body: Value,
}

impl Message {
    pub fn header(&self, name: &str) -> &str {
        let value = self.head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
        value.unwrap_or_default()
    }
}

struct State {
    messages: Vec<Message>,
    react: Box<dyn Fn(&Value) -> Reaction + Send>,
}

pub struct Receiver {
    state: Arc<Mutex<State>>,
    _task: AbortOnDropHandle<()>,
    pub port: Port,
}

impl Receiver {
    pub async fn start(reaction: Reaction) -> Self {
        let port = Port::reserve();
        let listener = TcpListener::bind(port.address()).await.unwrap();
        let react = Box::new(move |_: &Value| reaction.clone());
        let state = Arc::new(Mutex::new(State { messages: Vec::new(), react }));
        let shared = state.clone();
        let task = tokio::spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((connection, _)) = listener.accept().await {
                connections.spawn(serve(BufReader::new(connection), shared.clone()));
            }
        });
        Self { state, _task: AbortOnDropHandle::new(task), port }
    }

    pub async fn healthy() -> Self {
        Self::start(Reaction::Status(204)).await
    }

    /// `react` is given each message's `data`.
    pub fn react(&self, react: impl Fn(&Value) -> Reaction + Send + 'static) {
        self.state.lock().react = Box::new(react);
    }

    pub fn url(&self) -> String {
        format!("http://{}/hooks", self.port.address())
    }

    /// Returns the webhook's path.
    pub async fn subscribe(&self, admin: &Client, events: &[&str]) -> String {
        let made = admin.post("webhooks").json(json!({"url": self.url(), "events": events}));
        format!("webhooks/{}", made.await.expect(201)["id"].as_str().unwrap())
    }

    pub fn messages(&self) -> Vec<Message> {
        self.state.lock().messages.clone()
    }

    pub async fn at_least(&self, count: usize) -> Vec<Message> {
        let what = format!("{count} messages have come");
        eventually(&what, async || self.state.lock().messages.len() >= count).await;
        self.messages()
    }
}

async fn serve(mut connection: BufReader<TcpStream>, state: Arc<Mutex<State>>) -> io::Result<()> {
    loop {
        let Some((head, body)) = read_request(&mut connection).await? else { return Ok(()) };
        let message = Message { head, body: serde_json::from_slice(&body).unwrap_or_default() };
        let reaction = (state.lock().react)(&message.body["data"]);
        state.lock().messages.push(message);
        let head = match reaction {
            Reaction::Status(status) => format!("{status} So\r\ncontent-length: 0"),
            Reaction::Redirect(to) => format!("307 Go\r\nlocation: {to}\r\ncontent-length: 0"),
            Reaction::Stall => "200 OK\r\ncontent-length: 1".to_owned(),
            Reaction::Hang => continue,
            Reaction::Babble => {
                connection.write_all(b"HTTP/1.1 200 OK\r\n\r\n").await?;
                return tokio::io::copy(&mut tokio::io::repeat(b'a'), &mut connection)
                    .await
                    .map(drop);
            }
        };
        connection.write_all(format!("HTTP/1.1 {head}\r\n\r\n").as_bytes()).await?;
    }
}

impl Client {
    /// Waits until what is at `path` is as wanted.
    pub async fn when(&self, path: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let mut now = Value::Null;
        eventually(&format!("{path} gets there"), async || {
            now = self.get(path).await.ok();
            is_wanted(&now)
        })
        .await;
        now
    }

    /// Waits until the webhook's newest delivery is as wanted.
    pub async fn newest_when(&self, webhook: &str, is_wanted: impl Fn(&Value) -> bool) -> Value {
        let newest = format!("{webhook}/deliveries?limit=1");
        self.when(&newest, |page| is_wanted(&page["items"][0])).await["items"][0].take()
    }

    /// Causes one `room.changed`.
    pub async fn change_room(&self, room: &str) {
        self.delete(format!("rooms/{room}")).await.expect(204);
    }
}
