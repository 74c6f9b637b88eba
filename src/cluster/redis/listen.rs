//! A subscription that reconnects by itself, and notices a server that has gone silent.

use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use redis::RedisResult;
use tokio::time::sleep;
use tokio_util::task::AbortOnDropHandle;

use super::link::within;
use super::server::Server;

const PING_INTERVAL: Duration = Duration::from_secs(2);
const RECONNECT_DELAY: Duration = Duration::from_millis(250);

pub enum Heard<'a> {
    Message(&'a [u8]),
    /// The subscription has just begun, or begun again. Earlier messages are gone.
    Subscribed,
}

type Hear = Arc<dyn Fn(Heard) + Send + Sync>;

pub struct Listener {
    _tasks: Vec<AbortOnDropHandle<()>>,
}

impl Listener {
    pub(super) fn start(servers: &[Server], channel: &str, hear: Hear) -> Self {
        let start = |server: &Server| {
            let task = keep_listening(server.clone(), channel.to_owned(), hear.clone());
            AbortOnDropHandle::new(server.link.runtime.spawn(task))
        };
        Self { _tasks: servers.iter().map(start).collect() }
    }
}

async fn keep_listening(server: Server, channel: String, hear: Hear) {
    loop {
        let Err(error) = listen(&server, &channel, &hear).await;
        tracing::debug!(channel, %error, "cannot listen to Redis");
        sleep(RECONNECT_DELAY).await;
    }
}

async fn listen(server: &Server, channel: &str, hear: &Hear) -> RedisResult<Infallible> {
    let limit = server.link.connect_timeout();
    let (mut commands, mut messages) = server.link.open_to_listen().await?.split();
    within(limit, commands.subscribe(channel)).await?;
    hear(Heard::Subscribed);
    let relay = async {
        while let Some(message) = messages.next().await {
            hear(Heard::Message(message.get_payload_bytes()));
        }
        Err(io::Error::from(io::ErrorKind::ConnectionReset).into())
    };
    let ping = async {
        loop {
            sleep(PING_INTERVAL).await;
            within(limit, commands.ping::<()>()).await?;
        }
    };
    tokio::select! {
        ended = relay => ended,
        ended = ping => ended,
    }
}
