//! A TCP proxy that can cut connections, go silent, and delay or drop what the server sends back.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::tcp::{ReadHalf, WriteHalf};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinSet;
use tokio_util::task::AbortOnDropHandle;

use super::port::Port;

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Pass,
    Cut,
    Silent,
    Delay(Duration),
    HoldReplies,
    DropReplies,
}

pub struct Proxy {
    mode: watch::Sender<Mode>,
    _task: AbortOnDropHandle<()>,
    pub port: Port,
}

impl Proxy {
    pub async fn start(server: SocketAddr) -> Self {
        let port = Port::reserve();
        let listener = TcpListener::bind(port.address()).await.unwrap();
        let (mode, watching) = watch::channel(Mode::Pass);
        let task = tokio::spawn(async move {
            let mut connections = JoinSet::new();
            while let Ok((client, _)) = listener.accept().await {
                while connections.try_join_next().is_some() {}
                connections.spawn(connect(client, server, watching.clone()));
            }
        });
        Self { mode, _task: AbortOnDropHandle::new(task), port }
    }

    pub fn address(&self) -> SocketAddr {
        self.port.address()
    }

    /// Closes every connection, and each new one at once.
    pub fn cut(&self) {
        self.mode.send_replace(Mode::Cut);
    }

    /// As when the server's host dies: each connection, and each new one until `restore`, carries
    /// nothing more and is never closed. The server sees its side close.
    pub fn go_silent(&self) {
        self.mode.send_replace(Mode::Silent);
    }

    pub fn delay_replies(&self, delay: Duration) {
        self.mode.send_replace(Mode::Delay(delay));
    }

    /// Delays replies until `restore`.
    pub fn hold_replies(&self) {
        self.mode.send_replace(Mode::HoldReplies);
    }

    /// Requests still arrive and run. A connection that lost a reply is closed when this ends.
    pub fn drop_replies(&self) {
        self.mode.send_replace(Mode::DropReplies);
    }

    pub fn restore(&self) {
        self.mode.send_replace(Mode::Pass);
    }
}

async fn connect(
    mut client: TcpStream,
    server: SocketAddr,
    mut mode: watch::Receiver<Mode>,
) -> io::Result<()> {
    let relayed = relay(&mut client, server, mode.clone());
    tokio::select! {
        biased;
        _ = mode.wait_for(|mode| *mode == Mode::Silent) => {}
        ended = relayed => return ended,
    }
    tokio::io::copy(&mut client, &mut tokio::io::sink()).await.map(drop)
}

async fn relay(
    client: &mut TcpStream,
    server: SocketAddr,
    mut mode: watch::Receiver<Mode>,
) -> io::Result<()> {
    let mut server = TcpStream::connect(server).await?;
    client.set_nodelay(true)?;
    server.set_nodelay(true)?;
    let ((mut from_client, to_client), (from_server, mut to_server)) =
        (client.split(), server.split());
    let replies = relay_replies(from_server, to_client, mode.clone());
    tokio::select! {
        biased;
        _ = mode.wait_for(|mode| *mode == Mode::Cut) => Ok(()),
        ended = tokio::io::copy(&mut from_client, &mut to_server) => ended.map(drop),
        ended = replies => ended,
    }
}

async fn relay_replies(
    mut server: ReadHalf<'_>,
    mut client: WriteHalf<'_>,
    mut mode: watch::Receiver<Mode>,
) -> io::Result<()> {
    let mut buffer = vec![0; 64 * 1024];
    while let length @ 1.. = server.read(&mut buffer).await? {
        let current = *mode.borrow();
        match current {
            Mode::Pass | Mode::Cut | Mode::Silent => {}
            Mode::Delay(delay) => tokio::time::sleep(delay).await,
            Mode::HoldReplies => drop(mode.wait_for(|mode| *mode != Mode::HoldReplies).await),
            Mode::DropReplies => {
                let _ = mode.wait_for(|mode| *mode != Mode::DropReplies).await;
                break;
            }
        }
        client.write_all(&buffer[..length]).await?;
    }
    Ok(())
}
