//! One reader's stream: what it has been sent, and what to send next.

use std::time::Duration;

use futures_util::FutureExt;
use tokio::sync::mpsc;
use tokio::time::{Instant, MissedTickBehavior};
use uuid::Uuid;

use super::{Event, Feed, StillAllowed};
use crate::cluster::bus::Subscription;
use crate::model::{Caller, Code, Hold, Result, Revision, TemplateId};
use crate::store::{Order, Person};

const POLL: Duration = Duration::from_secs(2);
/// On a busy template, one look then serves many commits.
const PAUSE_BETWEEN_LOOKS: Duration = Duration::from_millis(25);
const PRESENCE_LASTS: Duration = Duration::from_secs(30);

pub(super) struct Stream {
    feed: Feed,
    id: Uuid,
    template: TemplateId,
    caller: Caller,
    allowed: StillAllowed,
    events: mpsc::Sender<Event>,
    sent_revision: Revision,
    sent_hold: Option<Option<Hold>>,
    sent_release: Option<Option<Revision>>,
    sent_people: Option<Vec<Person>>,
    announced: Option<Instant>,
}

impl Stream {
    pub fn new(
        feed: Feed,
        template: TemplateId,
        after: Revision,
        caller: Caller,
        allowed: StillAllowed,
        events: mpsc::Sender<Event>,
    ) -> Self {
        Self {
            feed,
            id: Uuid::new_v4(),
            template,
            caller,
            allowed,
            events,
            sent_revision: after,
            sent_hold: None,
            sent_release: None,
            sent_people: None,
            announced: None,
        }
    }

    pub async fn serve(mut self, notices: Subscription) {
        let (stopping, reader) = (self.feed.stopping.clone(), self.events.clone());
        tokio::select! {
            () = self.run(notices) => {}
            () = reader.closed() => {}
            () = stopping.cancelled() => {}
        }
        if self.feed.store.end_presence(self.id).await.is_ok() {
            self.feed.changed(self.template);
        }
    }

    /// Ends when the reader stalls or loses access, or the template is trashed.
    async fn run(&mut self, mut notices: Subscription) {
        let mut poll = tokio::time::interval(POLL);
        poll.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let first = tokio::select! {
                notice = notices.recv() => notice.filter(|job| !job.is_empty()).map(Event::Upload),
                _ = poll.tick() => Some(Event::Pulse),
            };
            let waiting = std::iter::from_fn(|| notices.recv().now_or_never());
            let jobs =
                waiting.take(1024).flatten().filter(|job| !job.is_empty()).map(Event::Upload);
            let events = first.into_iter().chain(jobs).collect();
            match self.look(events).await {
                Err(problem) if !problem.is_passing() => return,
                _ => tokio::time::sleep(PAUSE_BETWEEN_LOOKS).await,
            }
        }
    }

    async fn look(&mut self, mut events: Vec<Event>) -> Result<()> {
        (self.allowed)().await?;
        self.announce().await?;
        let store = &self.feed.store;
        let (now, people) =
            (store.summary(self.template).await?, store.people(self.template).await?);
        while self.sent_revision < now.revision {
            let unsent = self.sent_revision + 1..=now.revision;
            for entry in store.revisions(self.template, unsent, Order::OldestFirst, 256).await? {
                let revision = entry.revision;
                (self.allowed)().await?;
                self.send(Event::Revision(entry)).await?;
                self.sent_revision = revision;
            }
        }
        events.extend(if_new(&mut self.sent_hold, now.hold).map(Event::Hold));
        events.extend(if_new(&mut self.sent_release, now.live_revision).map(Event::Release));
        events.extend(if_new(&mut self.sent_people, people).map(Event::Presence));
        for event in events {
            self.send(event).await?;
        }
        Ok(())
    }

    pub async fn announce(&mut self) -> Result<()> {
        if self.announced.is_none_or(|at| at.elapsed() > PRESENCE_LASTS / 3) {
            self.feed
                .store
                .stay_present(self.id, self.template, &self.caller, PRESENCE_LASTS)
                .await?;
            if self.announced.replace(Instant::now()).is_none() {
                self.feed.changed(self.template);
            }
        }
        Ok(())
    }

    async fn send(&self, event: Event) -> Result<()> {
        let sent = self.events.send_timeout(event, self.feed.stall_timeout).await;
        sent.map_err(|_| Code::RequestTimeout.because("The reader stopped reading."))
    }
}

fn if_new<T: PartialEq + Clone>(sent: &mut Option<T>, now: T) -> Option<T> {
    (sent.as_ref() != Some(&now)).then(|| sent.insert(now).clone())
}
