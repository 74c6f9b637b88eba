//! One client's way of sending requests through faults, and of telling what became of them.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde::de::DeserializeOwned;
use tokio::time::sleep;

use super::evidence::Head;
use super::ledger::{
    Answer, Digest, Kind, Mark, Outcome, PASSING, Read, Repeat, Revision, Span, Template, Write,
    now,
};
use super::workload::Workload;
use crate::support::DEADLINE;
use crate::support::client::{Client, Reply, Request};

/// Shorter than the longest freeze, so that some requests are carried out after they were given up.
const PATIENCE: Duration = Duration::from_secs(2);
/// A client that gives up waits twice as long the next time, up to this. Otherwise a slow machine
/// can spend all its time on requests that were given up, and never answer one again.
const MOST_PATIENCE: Duration = Duration::from_secs(16);
const PAUSE_AFTER_REFUSAL: Duration = Duration::from_millis(20);
/// Long enough for other clients' writes to come between.
const PAUSE_BEFORE_REPEAT: Duration = Duration::from_millis(100);

pub struct Operator {
    pub number: usize,
    /// Its template, or its room.
    pub home: Template,
    pub workload: Rc<Workload>,
    /// The mark of its last answered write.
    progress: Cell<Mark>,
    patience: Cell<Duration>,
    at_each_node: Vec<Client>,
    node: Cell<usize>,
    random: RefCell<StdRng>,
}

impl Operator {
    pub fn new(
        number: usize,
        home: Template,
        client: &Client,
        workload: Rc<Workload>,
        seed: u64,
    ) -> Self {
        Self {
            number,
            home,
            progress: Cell::new(0),
            patience: Cell::new(PATIENCE),
            at_each_node: workload.urls.iter().map(|url| client.at(url.clone())).collect(),
            node: Cell::new(number % workload.urls.len()),
            random: RefCell::new(StdRng::seed_from_u64(seed ^ ((number as u64 + 1) << 32))),
            workload,
        }
    }

    pub fn below(&self, limit: usize) -> usize {
        self.random.borrow_mut().random_range(0..limit)
    }

    pub fn one_in(&self, times: usize) -> bool {
        self.below(times) == 0
    }

    /// Whether a write that it began after the faults has been answered.
    pub fn has_resumed(&self) -> bool {
        self.workload.calm_after.get().is_some_and(|calm| self.progress.get() > calm)
    }

    pub fn home_id(&self) -> &str {
        &self.workload.templates[self.home]
    }

    pub fn choose_another_node(&self) {
        self.node.set(self.below(self.at_each_node.len()));
    }

    pub fn is_surprised_by(&self, what: String) {
        self.workload.ledger.borrow_mut().surprises.push(what);
    }

    /// Sends once. `None` if no answer came. A client stays with a node until it has trouble, or
    /// the healthy nodes would sit idle while every client waits on a frozen one.
    ///
    /// Whether a status in `plausible` was right is for the checks to say.
    pub async fn ask(
        &self,
        plausible: &[u16],
        request: impl Fn(&Client) -> Request,
    ) -> Option<Reply> {
        let request = request(&self.at_each_node[self.node.get()]);
        let patience = self.workload.calm_after.get().map_or(self.patience.get(), |_| DEADLINE);
        let reply = Request(request.0.timeout(patience)).try_send().await;
        if reply.as_ref().is_err_and(reqwest::Error::is_timeout) {
            self.patience.set(MOST_PATIENCE.min(2 * patience));
        }
        let reply = reply.ok();
        // A node sends 408 on a pooled connection that was opened but not used in time.
        if let Some(reply) = &reply
            && !matches!(reply.status, 200..=204 | 408 | 503)
            && !plausible.contains(&reply.status)
        {
            self.is_surprised_by(format!("{} {}", reply.status, reply.text()));
        }
        let had_trouble = reply.as_ref().is_none_or(|reply| reply.status >= 400);
        if had_trouble || self.one_in(100) {
            self.choose_another_node();
        }
        if had_trouble {
            sleep(PAUSE_AFTER_REFUSAL).await;
        }
        reply
    }

    pub async fn fetch<T: DeserializeOwned>(&self, path: &str) -> Option<T> {
        let reply = self.ask(&[], |client| client.get(path)).await?;
        (reply.status == 200).then(|| serde_json::from_slice(&reply.body).unwrap())
    }

    pub async fn read(&self, template: Template) -> Option<Head> {
        let (path, began) = (format!("templates/{}", self.workload.templates[template]), now());
        let head: Head = self.fetch(&path).await?;
        let (revision, config) = (head.revision, Digest::of(&head.config));
        let read = Read { template, revision, config, span: Span::since(began) };
        self.workload.ledger.borrow_mut().reads.push(read);
        Some(head)
    }

    /// Sends a write with its mark as the key, and often again if its fate is unknown.
    pub async fn submit(
        &self,
        mark: Mark,
        request: impl Fn(&Client) -> Request,
    ) -> Result<Answer, Outcome> {
        let mut is_in_doubt = false;
        loop {
            match self.send_keyed(mark, &request).await {
                Some(answer) if answer.code.is_none() => return Ok(answer),
                Some(Answer { code: Some(code), .. }) if code != "outcome_unknown" => {
                    // After an unknown attempt a refusal settles nothing: the first may yet land.
                    return Err(if is_in_doubt {
                        Outcome::Unknown
                    } else {
                        Outcome::Refused(code)
                    });
                }
                _ if self.one_in(4) => return Err(Outcome::Unknown),
                _ => is_in_doubt = true,
            }
        }
    }

    /// Submits a write, notes what became of it, and now and then repeats it.
    pub async fn write(
        &self,
        kind: Kind,
        templates: &[(Template, Option<Revision>)],
        request: impl Fn(&Client, Mark) -> Request,
    ) -> Mark {
        let (mark, began) = (self.workload.next_mark(), now());
        let request = |client: &Client| request(client, mark);
        let answer = self.submit(mark, request).await;
        let outcome = match &answer {
            Ok(Answer { revision, items, .. }) => {
                let revisions = items.iter().filter_map(|item| item.revision);
                Outcome::Answered(revisions.chain(*revision).collect())
            }
            Err(outcome) => outcome.clone(),
        };
        let (span, repeats) =
            (Span::since(began), self.one_in(if kind == Kind::Edit { 100 } else { 4 }));
        self.record(Write { mark, kind, templates: templates.into(), span, outcome });
        if repeats && let Ok(first) = answer {
            self.repeat(Repeat { mark, span, first, ..Repeat::default() }, request).await;
        }
        mark
    }

    pub async fn repeat(&self, repeat: Repeat, request: impl Fn(&Client) -> Request) {
        if let Some(again) = self.send_again(repeat.mark, request).await {
            self.workload.ledger.borrow_mut().repeats.push(Repeat { again, ..repeat });
        }
    }

    /// Sends a write that has succeeded once more. `None` if a fault kept it from being answered.
    pub async fn send_again(
        &self,
        mark: Mark,
        request: impl Fn(&Client) -> Request,
    ) -> Option<Answer> {
        sleep(PAUSE_BEFORE_REPEAT).await;
        self.choose_another_node();
        let is_trouble = |code: &str| code == "outcome_unknown" || PASSING.contains(&code);
        let again = self.send_keyed(mark, request).await;
        again.filter(|again| !again.code.as_deref().is_some_and(is_trouble))
    }

    pub fn record(&self, write: Write) {
        self.count(write.mark, &write.outcome);
        self.workload.ledger.borrow_mut().writes.push(write);
    }

    pub fn count(&self, mark: Mark, outcome: &Outcome) {
        if matches!(outcome, Outcome::Answered(_)) {
            self.is_served(mark);
            self.workload.answered.update(|count| count + 1);
        }
    }

    /// For an answer that shows the servers to work, whether or not it is that of a write.
    pub fn is_served(&self, mark: Mark) {
        self.progress.set(mark);
        self.patience.update(|patience| PATIENCE.max(patience / 2));
    }

    async fn send_keyed(&self, mark: Mark, request: impl Fn(&Client) -> Request) -> Option<Answer> {
        let keyed = |client: &Client| request(client).header("idempotency-key", mark.to_string());
        let reply = self.ask(&[401, 404, 409, 412, 422, 423], keyed).await?;
        Some(match reply.status {
            204 => Answer::default(),
            408 => Answer { code: Some("request_timeout".into()), ..Answer::default() },
            _ => Answer {
                body: reply.body.clone(),
                ..serde_json::from_slice(&reply.body).unwrap_or_else(|_| panic!("{reply:?}"))
            },
        })
    }
}
