//! One client's way of sending requests through faults, and of telling what became of them.

use std::cell::{Cell, RefCell};
use std::time::Duration;

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use serde_json::Value;
use tokio::time::sleep;

use super::Workload;
use super::ledger::{Kind, Mark, Outcome, Revision, Template, Write};
use crate::support::client::{Client, Reply, Request};

/// Shorter than the longest freeze, so that some requests are carried out after they were given up.
const PATIENCE: Duration = Duration::from_secs(2);
const PAUSE_AFTER_REFUSAL: Duration = Duration::from_millis(20);

pub struct Operator {
    pub number: usize,
    pub home: Template,
    client: Client,
    node: Cell<usize>,
    random: RefCell<StdRng>,
}

impl Operator {
    pub fn new(number: usize, home: Template, client: Client, seed: u64) -> Self {
        let random = StdRng::seed_from_u64(seed ^ ((number as u64 + 1) << 32));
        Self { number, home, client, node: Cell::new(number), random: RefCell::new(random) }
    }

    pub fn one_in(&self, times: u32) -> bool {
        self.random.borrow_mut().random_ratio(1, times)
    }

    /// Sends once. `None` if no answer came. A client stays with a node until it has trouble, or
    /// the healthy nodes would sit idle while every client waits on a frozen one.
    pub async fn ask(
        &self,
        workload: &Workload,
        request: impl Fn(&Client) -> Request,
    ) -> Option<Reply> {
        let node = self.node.get() % workload.urls.len();
        let request = request(&self.client.at(workload.urls[node].clone()));
        let reply = Request(request.0.timeout(PATIENCE)).try_send().await.ok();
        // A node sends 408 on a pooled connection that was opened but not used in time.
        if let Some(reply) = &reply
            && !matches!(reply.status, 200..=204 | 408 | 409 | 423 | 503)
        {
            workload.ledger.borrow_mut().surprises.push(format!(
                "{} {}",
                reply.status,
                reply.text()
            ));
        }
        let had_trouble = reply.as_ref().is_none_or(|reply| reply.status >= 400);
        if had_trouble || self.one_in(100) {
            self.node.set(self.random.borrow_mut().random_range(0..workload.urls.len()));
        }
        if had_trouble {
            sleep(PAUSE_AFTER_REFUSAL).await;
        }
        reply
    }

    /// The body of a success.
    pub async fn fetch(
        &self,
        workload: &Workload,
        request: impl Fn(&Client) -> Request,
    ) -> Option<Value> {
        self.ask(workload, request)
            .await
            .filter(|reply| reply.status < 300)
            .map(|reply| reply.json())
    }

    pub async fn read(&self, workload: &Workload, template: Template) -> Option<(Revision, Value)> {
        let path = format!("templates/{}", workload.templates[template]);
        let mut template = self.fetch(workload, |client| client.get(&path)).await?;
        Some((template["revision"].as_u64().unwrap(), template["config"].take()))
    }

    /// Sends a write with its mark as the key, and often again if its fate is unknown.
    pub async fn submit(
        &self,
        workload: &Workload,
        mark: Mark,
        request: impl Fn(&Client) -> Request,
    ) -> Result<Value, Outcome> {
        let keyed = |client: &Client| request(client).header("idempotency-key", mark.to_string());
        let mut outcome = Outcome::Refused;
        loop {
            match self.ask(workload, keyed).await {
                Some(reply) if reply.status < 300 => return Ok(reply.json()),
                // After an unknown attempt a refusal settles nothing: the first may yet land.
                Some(reply) if reply.json()["code"] != "outcome_unknown" => return Err(outcome),
                _ if self.one_in(4) => return Err(Outcome::Unknown),
                _ => outcome = Outcome::Unknown,
            }
        }
    }

    /// Submits an edit, and writes down what became of it.
    pub async fn edit(
        &self,
        workload: &Workload,
        templates: &[Template],
        request: impl Fn(&Client, Mark) -> Request,
    ) -> Mark {
        let mark = workload.next_mark();
        let submit = || self.submit(workload, mark, |client| request(client, mark));
        let answered = |answer: Value| {
            let items = answer["items"].as_array().cloned().unwrap_or_else(|| vec![answer]);
            Outcome::Answered(items.iter().map(|item| item["revision"].as_u64().unwrap()).collect())
        };
        let outcome = submit().await.map_or_else(|outcome| outcome, answered);
        let repeats = matches!(outcome, Outcome::Answered(_)) && self.one_in(50);
        self.record(
            workload,
            Write { mark, kind: Kind::Edit, templates: templates.into(), outcome },
        );
        if repeats && let Ok(answer) = submit().await {
            let (templates, outcome) = (templates.into(), answered(answer));
            self.record(workload, Write { mark, kind: Kind::Repeat, templates, outcome });
        }
        mark
    }

    pub fn record(&self, workload: &Workload, write: Write) {
        if matches!(write.outcome, Outcome::Answered(_)) {
            workload.progress[self.number].set(write.mark);
        }
        workload.ledger.borrow_mut().writes.push(write);
    }
}

impl Workload {
    pub fn next_mark(&self) -> Mark {
        self.last_mark.update(|mark| mark + 1);
        self.last_mark.get()
    }
}
