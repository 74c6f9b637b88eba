//! Carries the bus between nodes on one Redis channel.
//!
//! With one channel, subscribing needs no round trip, and whatever is published while a frame is
//! on its way shares the next one. Serial numbers expose lost frames, and the copies that come
//! from each member of a quorum.

use std::sync::Arc;

use futures_util::future::select_ok;
use parking_lot::Mutex;
use quick_cache::unsync::Cache;
use tokio::sync::Notify;
use tokio_util::task::AbortOnDropHandle;
use uuid::Uuid;

use super::frame::Frame;
use super::topics::Topics;
use crate::cluster::redis::{Heard, Listener, Redis};

const MAX_UNSENT_BYTES: usize = 1 << 20;
const REMEMBERED_SENDERS: usize = 1024;

pub(super) struct Relay {
    outbox: Arc<Outbox>,
    _publisher: AbortOnDropHandle<()>,
    _listener: Listener,
}

#[derive(Default)]
struct Outbox {
    unsent: Mutex<Unsent>,
    filled: Notify,
}

#[derive(Default)]
struct Unsent {
    messages: Vec<u8>,
    overflowed: bool,
}

impl Relay {
    pub fn start(redis: &Redis, channel: String, topics: Arc<Topics>) -> Self {
        let me = Uuid::new_v4();
        let inbox = Inbox { me, topics, serials: Mutex::new(Cache::new(REMEMBERED_SENDERS)) };
        let listener = redis.listen(&channel, move |heard| inbox.hear(heard));
        let outbox = Arc::<Outbox>::default();
        let publisher = tokio::spawn(publish(redis.clone(), channel, me, outbox.clone()));
        Self { outbox, _publisher: AbortOnDropHandle::new(publisher), _listener: listener }
    }

    pub fn send(&self, topic: &str, payload: &[u8]) {
        let mut unsent = self.outbox.unsent.lock();
        if unsent.messages.len() + topic.len() + payload.len() > MAX_UNSENT_BYTES {
            unsent.overflowed = true;
        } else {
            Frame::append(&mut unsent.messages, topic, payload);
        }
        self.outbox.filled.notify_one();
    }
}

async fn publish(redis: Redis, channel: String, sender: Uuid, outbox: Arc<Outbox>) {
    let mut serial = 0;
    loop {
        outbox.filled.notified().await;
        let Unsent { messages, overflowed } = std::mem::take(&mut *outbox.unsent.lock());
        if messages.is_empty() && !overflowed {
            continue;
        }
        // A skipped number tells the other nodes that something was dropped.
        serial += 1 + u64::from(overflowed);
        let mut command = redis::cmd("PUBLISH");
        command.arg(&channel).arg(Frame { sender, serial, messages: messages.into() }.encode());
        let sends = redis.servers().iter().map(|server| Box::pin(server.query::<()>(&command)));
        if let Err(error) = select_ok(sends.collect::<Vec<_>>()).await {
            tracing::debug!(%error, "cannot publish to Redis");
        }
    }
}

struct Inbox {
    me: Uuid,
    topics: Arc<Topics>,
    /// The last frame heard from each node.
    serials: Mutex<Cache<Uuid, u64>>,
}

impl Inbox {
    fn hear(&self, heard: Heard) {
        match heard {
            Heard::Subscribed => self.topics.report_gap(),
            Heard::Message(bytes) => {
                if let Some(frame) = Frame::decode(bytes).filter(|frame| frame.sender != self.me) {
                    self.deliver(frame);
                }
            }
        }
    }

    fn deliver(&self, mut frame: Frame) {
        // Held throughout, so that frames from different servers are delivered in order.
        let mut serials = self.serials.lock();
        let last = serials.get(&frame.sender).copied().unwrap_or(0);
        if frame.serial <= last {
            return;
        }
        if frame.serial - last > 1 {
            self.topics.report_gap();
        }
        serials.insert(frame.sender, frame.serial);
        while let Some((topic, payload)) = frame.next_message() {
            self.topics.deliver(&topic, &payload);
        }
    }
}
