//! What the clients do. No config grows, however long the run.

use std::time::Duration;

use serde_json::json;
use tokio::time::sleep;

use super::ledger::{Hold, Job, Kind, Mark, Outcome, Write};
use super::operator::Operator;
use super::{Workload, batch};
use crate::support::client::{Client, Request};

const HOLD_SECONDS: u64 = 1;
/// Between one client's holds or uploads, so that the others get a turn.
const REST: Duration = Duration::from_millis(400);

#[derive(Clone, Copy)]
pub enum Habit {
    /// Shifts its mark into a short list, which would show it twice if it were applied twice.
    Append,
    /// Reads a counter and writes it back one higher, which would show a lost update.
    Increment,
    EditTwo,
    Hold,
    Upload,
}

impl Habit {
    pub(super) async fn keep(self, me: &Operator, workload: &Workload) {
        while !workload.stopping.get() {
            match self {
                Self::Append => append(me, workload).await,
                Self::Increment => increment(me, workload).await,
                Self::EditTwo => edit_two(me, workload).await,
                Self::Hold => hold(me, workload).await,
                Self::Upload => upload(me, workload).await,
            };
            if matches!(self, Self::Hold | Self::Upload) {
                sleep(REST).await;
            }
        }
    }
}

fn shift_in(client: &Client, template: &str, mark: Mark) -> Request {
    client.patch(format!("templates/{template}/config")).header("if-match", "*").json_patch(json!([
        {"op": "remove", "path": "/recent/0"},
        {"op": "add", "path": "/recent/-", "value": mark},
    ]))
}

async fn append(me: &Operator, workload: &Workload) -> Option<()> {
    let template = &workload.templates[me.home];
    me.edit(workload, &[me.home], |client, mark| shift_in(client, template, mark)).await;
    Some(())
}

async fn increment(me: &Operator, workload: &Workload) -> Option<()> {
    let (base, config) = me.read(workload, me.home).await?;
    let count = config["counter"][0].as_u64().unwrap() + 1;
    let request = |client: &Client, mark| {
        client.edit(&workload.templates[me.home], base as i64, json!({"counter": [count, mark]}))
    };
    me.edit(workload, &[me.home], request).await;
    Some(())
}

async fn edit_two(me: &Operator, workload: &Workload) -> Option<()> {
    let mut templates = [me.home, (me.home + 1) % workload.templates.len()];
    if me.one_in(2) {
        templates.reverse();
    }
    let bases =
        [me.read(workload, templates[0]).await?.0, me.read(workload, templates[1]).await?.0];
    let request = |client: &Client, mark| {
        let edits = [0, 1].map(|side| {
            let patch = json!({format!("pair{}", me.number): [mark]});
            json!({"template": workload.templates[templates[side]], "base": bases[side], "patch": patch})
        });
        client.post("edits").json(json!({"edits": edits}))
    };
    me.edit(workload, &templates, request).await;
    Some(())
}

async fn hold(me: &Operator, workload: &Workload) -> Option<()> {
    let template = &workload.templates[me.home];
    let path = format!("templates/{template}/hold");
    let take = |client: &Client| client.post(&path).json(json!({"ttl_seconds": HOLD_SECONDS}));
    let granted = me.fetch(workload, take).await?;
    let with_token =
        |request: Request| request.header("hold-token", granted["token"].as_str().unwrap());
    let (from, _) = me.read(workload, me.home).await?;
    let mut marks = Vec::new();
    for _ in 0..3 {
        let request = |client: &Client, mark| with_token(shift_in(client, template, mark));
        marks.push(me.edit(workload, &[me.home], request).await);
        if me.one_in(4) {
            me.ask(workload, |client| with_token(client.put(&path))).await;
        } else if me.one_in(10) {
            // Overstays, so that the next write carries a token that must be fenced.
            sleep(Duration::from_millis(HOLD_SECONDS * 1200)).await;
        }
    }
    workload.ledger.borrow_mut().holds.push(Hold { template: me.home, from, marks });
    me.ask(workload, |client| with_token(client.delete(&path))).await.map(drop)
}

async fn upload(me: &Operator, workload: &Workload) -> Option<()> {
    let (base, _) = me.read(workload, me.home).await?;
    let (mark, exclusive) = (workload.next_mark(), me.home >= 3 && me.one_in(2));
    let query = format!("base={base}&exclusive={exclusive}");
    let files = batch::files(me.number, mark);
    let request =
        |client: &Client| batch::upload(client, &workload.templates[me.home], &query, &files);
    let outcome = match me.submit(workload, mark, request).await {
        Ok(job) => await_job(me, workload, job["id"].as_str().unwrap()).await,
        Err(outcome) => outcome,
    };
    me.record(workload, Write { mark, kind: Kind::Upload, templates: vec![me.home], outcome });
    Some(())
}

/// A job that never ends keeps its client from resuming, which fails the run.
async fn await_job(me: &Operator, workload: &Workload, id: &str) -> Outcome {
    while !workload.stopping.get() {
        let job = me.fetch(workload, |client| client.get(format!("uploads/{id}"))).await;
        match job.map(|job| serde_json::from_value::<Job>(job).unwrap()) {
            Some(Job { revision: Some(revision), .. }) => return Outcome::Answered(vec![revision]),
            Some(job) if job.has_ended() => return Outcome::Refused,
            _ => sleep(Duration::from_millis(100)).await,
        }
    }
    Outcome::Unknown
}
