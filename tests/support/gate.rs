//! A TCP proxy that stops chosen requests, so that a test can pause a server at an exact step.

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio_util::task::AbortOnDropHandle;

use super::in_time;
use super::port::Port;

#[derive(Default)]
struct State {
    rule: Option<Rule>,
    /// Requests that the current rule has stopped.
    stopped: usize,
}

struct Rule {
    text: String,
    passes_left: usize,
    cuts: bool,
}

pub struct Gate {
    state: Arc<watch::Sender<State>>,
    _task: AbortOnDropHandle<()>,
    pub port: Port,
}

impl Gate {
    pub async fn start(server: SocketAddr) -> Self {
        let port = Port::reserve();
        let listener = TcpListener::bind(port.address()).await.unwrap();
        let state = Arc::new(watch::Sender::new(State::default()));
        let shared = state.clone();
        let task = tokio::spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((client, _)) = listener.accept().await {
                while connections.try_join_next().is_some() {}
                connections.spawn(relay(client, server, shared.clone()));
            }
        });
        Self { state, _task: AbortOnDropHandle::new(task), port }
    }

    /// Lets `passes` requests that contain `text` through, and keeps the rest waiting.
    pub fn hold(&self, text: &str, passes: usize) {
        self.set(Some(Rule { text: text.to_owned(), passes_left: passes, cuts: false }));
    }

    /// As [`Self::hold`], but closes their connections.
    pub fn cut(&self, text: &str, passes: usize) {
        self.set(Some(Rule { text: text.to_owned(), passes_left: passes, cuts: true }));
    }

    pub fn open(&self) {
        self.set(None);
    }

    pub async fn until_stopped(&self, requests: usize) {
        let mut state = self.state.subscribe();
        let stopped = state.wait_for(|state| state.stopped >= requests);
        in_time("the gate stops a request", stopped).await.unwrap();
    }

    fn set(&self, rule: Option<Rule>) {
        self.state.send_replace(State { rule, stopped: 0 });
    }
}

impl State {
    /// Whether to cut the connection, if these bytes are stopped at all.
    fn stops(&mut self, bytes: &[u8]) -> Option<bool> {
        let text = String::from_utf8_lossy(bytes);
        let rule = self.rule.as_mut().filter(|rule| text.contains(&rule.text))?;
        if rule.passes_left > 0 {
            rule.passes_left -= 1;
            return None;
        }
        self.stopped += 1;
        Some(rule.cuts)
    }
}

async fn relay(
    mut client: TcpStream,
    server: SocketAddr,
    state: Arc<watch::Sender<State>>,
) -> io::Result<()> {
    let mut server = TcpStream::connect(server).await?;
    client.set_nodelay(true)?;
    server.set_nodelay(true)?;
    let ((mut from_client, mut to_client), (mut from_server, mut to_server)) =
        (client.split(), server.split());
    let requests = async {
        let mut buffer = vec![0; 64 << 10];
        while let length @ 1.. = from_client.read(&mut buffer).await? {
            let mut cuts = None;
            state.send_modify(|state| cuts = state.stops(&buffer[..length]));
            match cuts {
                Some(true) => break,
                Some(false) => drop(state.subscribe().wait_for(|state| state.rule.is_none()).await),
                None => {}
            }
            to_server.write_all(&buffer[..length]).await?;
        }
        Ok(())
    };
    tokio::select! {
        ended = requests => ended,
        ended = tokio::io::copy(&mut from_server, &mut to_client) => ended.map(drop),
    }
}
