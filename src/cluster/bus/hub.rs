//! A node's end of the bus: it hands each message to local subscribers, and to the relay.

use std::sync::Arc;

use bytes::Bytes;

use super::relay::Relay;
use super::topics::{Subscription, Topics};
use crate::cluster::redis::Redis;
use crate::settings::Settings;

#[derive(Clone)]
pub struct Bus {
    topics: Arc<Topics>,
    relay: Option<Arc<Relay>>,
}

impl Bus {
    /// With Redis, this starts tasks on the current runtime. They end with the last clone.
    pub fn new(redis: Option<&Redis>, settings: &Settings) -> Self {
        let topics = Arc::<Topics>::default();
        let channel = format!("{}:events", settings.redis_prefix);
        let relay = redis.map(|redis| Arc::new(Relay::start(redis, channel, topics.clone())));
        Self { topics, relay }
    }

    /// Never blocks. If Redis cannot keep up, other nodes miss the message.
    pub fn publish(&self, topic: &str, payload: Bytes) {
        self.topics.deliver(topic, &payload);
        if let Some(relay) = &self.relay {
            relay.send(topic, &payload);
        }
    }

    /// Takes effect at once.
    pub fn subscribe(&self, topic: &str) -> Subscription {
        self.topics.subscribe(topic)
    }
}
