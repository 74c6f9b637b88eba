//! Clients that upload and remove the same few paths, each on a base that may be out of date.

use std::collections::BTreeMap;
use std::time::Duration;

use tokio::time::sleep;

use crate::checker::evidence::{Job, hash};
use crate::checker::ledger::{Answer, Kind, Mark, Outcome, Repeat, Revision, Span, Write, now};
use crate::checker::operator::Operator;
use crate::checker::workload::LABEL_SUFFIX;
use crate::support::DEADLINE;
use crate::support::batch::zip;
use crate::support::client::Client;

/// A template cannot have both of the first two, which differ only in letter case.
const CONTESTED: [&str; 4] = ["a.txt", "A.txt", "b.txt", "c.txt"];

pub async fn change(me: &Operator) -> Option<()> {
    let base = me.read(me.home).await?.revision;
    // Others' jobs come between, even where jobs are quick.
    sleep(Duration::from_millis(me.below(300) as u64)).await;
    if me.one_in(4) {
        remove(me, base).await
    } else {
        upload(me, base).await
    }
    Some(())
}

async fn remove(me: &Operator, base: Revision) {
    let path = CONTESTED[me.below(CONTESTED.len())];
    let url = format!("templates/{}/assets/{path}?base={base}", me.home_id());
    me.write(Kind::Removal(path.into()), &[(me.home, Some(base))], |client, _| client.delete(&url))
        .await;
}

/// Each path with its content, or with none if it is to go.
fn batch(me: &Operator, mark: Mark) -> BTreeMap<String, Option<String>> {
    let mut batch =
        BTreeMap::from([(format!("{}{LABEL_SUFFIX}", me.number), Some(mark.to_string()))]);
    for _ in 0..2 {
        let content = match me.below(4) {
            0 => None,
            // Jobs share these blobs, and often restate what their base has.
            1 => Some(format!("one of two: {}", mark % 2)),
            _ => Some(format!("{mark} ").repeat(4000)),
        };
        let index = me.below(CONTESTED.len());
        if index < 2 {
            batch.insert(CONTESTED[1 - index].into(), None);
        }
        batch.insert(CONTESTED[index].into(), content);
    }
    batch
}

async fn upload(me: &Operator, base: Revision) {
    let (mark, began) = (me.workload.next_mark(), now());
    let (batch, mut files) = (batch(me, mark), Vec::new());
    // Only where clients hold, so that the other templates stay busy.
    let mut query = format!("base={base}&exclusive={}", me.home >= 3 && me.one_in(2));
    for (path, content) in &batch {
        match content {
            Some(text) => files.push((path.clone(), text.clone().into_bytes())),
            None => query += &format!("&remove={path}"),
        }
    }
    let archive = zip(&files);
    let request = |client: &Client| client.upload_zip(me.home_id(), &query, archive.clone());
    let outcome = match me.submit(mark, request).await {
        Ok(Answer { id, .. }) => {
            let span = Span::since(began);
            let outcome = await_job(me, id.as_deref().unwrap()).await;
            if me.one_in(4) {
                me.repeat(
                    Repeat {
                        mark,
                        span,
                        first: Answer { id, ..Answer::default() },
                        ..Repeat::default()
                    },
                    request,
                )
                .await;
            }
            outcome
        }
        Err(outcome) => outcome,
    };
    let hashes =
        batch.into_iter().map(|(path, text)| (path, text.map(|text| hash(text.as_bytes()))));
    let (kind, templates) = (Kind::Upload(hashes.collect()), vec![(me.home, Some(base))]);
    me.record(Write { mark, kind, templates, span: Span::since(began), outcome });
}

async fn await_job(me: &Operator, id: &str) -> Outcome {
    let path = format!("uploads/{id}");
    let poll = async {
        loop {
            sleep(Duration::from_millis(100)).await;
            let Some(reply) = me.ask(&[404], |client| client.get(&path)).await else { continue };
            match serde_json::from_slice::<Job>(&reply.body) {
                Ok(Job { revision: Some(revision), .. }) => {
                    return Outcome::Answered(vec![revision]);
                }
                Ok(job) if job.has_ended() => {
                    return Outcome::Refused(job.error["code"].as_str().unwrap().into());
                }
                Err(_) if reply.status == 404 => return Outcome::Refused("job_is_gone".into()),
                _ => {}
            }
        }
    };
    // Faults may hold a job up for as long as they last.
    let is_overdue = async {
        while me.workload.calm_after.get().is_none() {
            sleep(Duration::from_secs(1)).await;
        }
        sleep(DEADLINE).await;
    };
    tokio::select! {
        outcome = poll => outcome,
        () = is_overdue => {
            me.is_surprised_by(format!("job {id} never ended"));
            Outcome::Unknown
        }
    }
}
