//! This node's subscribers. A topic exists only while somebody listens to it.

use std::collections::HashMap;
use std::sync::Arc;

use bytes::Bytes;
use parking_lot::Mutex;
use tokio::sync::broadcast;

/// How far a subscriber may fall behind before it is told that it missed something.
const BACKLOG: usize = 128;

#[derive(Default)]
pub(super) struct Topics(Mutex<HashMap<String, Topic>>);

struct Topic {
    sender: broadcast::Sender<Option<Bytes>>,
    subscribers: usize,
}

impl Topics {
    pub fn subscribe(self: &Arc<Self>, name: &str) -> Subscription {
        let mut topics = self.0.lock();
        let topic = topics
            .entry(name.to_owned())
            .or_insert_with(|| Topic { sender: broadcast::Sender::new(BACKLOG), subscribers: 0 });
        topic.subscribers += 1;
        let receiver = topic.sender.subscribe();
        Subscription { topics: self.clone(), name: name.to_owned(), receiver }
    }

    pub fn deliver(&self, name: &str, payload: &Bytes) {
        if let Some(topic) = self.0.lock().get(name) {
            let _ = topic.sender.send(Some(payload.clone()));
        }
    }

    /// Tells every subscriber that it may have missed messages.
    pub fn report_gap(&self) {
        for topic in self.0.lock().values() {
            let _ = topic.sender.send(None);
        }
    }
}

pub struct Subscription {
    topics: Arc<Topics>,
    name: String,
    receiver: broadcast::Receiver<Option<Bytes>>,
}

impl Subscription {
    /// The next message, or `None` if some may have been missed; more follow. Cancel-safe.
    pub async fn recv(&mut self) -> Option<Bytes> {
        self.receiver.recv().await.ok().flatten()
    }
}

impl Drop for Subscription {
    fn drop(&mut self) {
        let mut topics = self.topics.0.lock();
        if let Some(topic) = topics.get_mut(&self.name) {
            topic.subscribers -= 1;
            if topic.subscribers == 0 {
                topics.remove(&self.name);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_topic_ends_with_its_last_subscriber() {
        let topics = Arc::<Topics>::default();
        let (first, second) = (topics.subscribe("a"), topics.subscribe("a"));
        drop(first);
        assert_eq!(topics.0.lock().len(), 1);
        drop(second);
        assert!(topics.0.lock().is_empty());
    }

    #[tokio::test]
    async fn a_slow_subscriber_learns_that_it_missed_messages() {
        let topics = Arc::<Topics>::default();
        let mut slow = topics.subscribe("a");
        for number in 0..=BACKLOG {
            topics.deliver("a", &number.to_string().into());
        }
        assert_eq!(slow.recv().await, None);
        assert_eq!(slow.recv().await, Some("1".into()));
    }
}
