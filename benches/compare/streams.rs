//! What open event streams cost everybody else.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use futures_util::{StreamExt, stream};
use serde_json::json;
use tokio::time::sleep;

use crate::costs::TICKS_PER_SECOND;
use crate::editors::config;
use crate::load::seconds;
use crate::report::{Report, Target, median, three_times};
use crate::stack::{Database, Stack};
use crate::support::client::{Client, Events};

const PEOPLE: usize = 50;
const EDITS: i64 = 15;

pub async fn measure(report: &mut Report) {
    for database in [Database::SQLite, Database::PostgreSQL] {
        // Above the default, of which the last few are for callers who have none.
        let stack = Stack::start(database, 1, &[("max_event_streams", "2100")]).await;
        let mut people = Vec::new();
        for number in 0..PEOPLE {
            let token = json!({"name": format!("person {number}"), "role": "viewer"});
            let token = stack.client.post("tokens").json(token).await.expect(201);
            people.push(Client::new(
                stack.client.url.clone(),
                token["token"].as_str().map(Into::into),
            ));
        }
        let times = three_times(async || {
            [
                reads_after_edits(&stack, &people, 800).await,
                reads_after_edits(&stack, &people, 0).await,
            ]
        })
        .await;
        let work = format!("A read just after an edit, beside 800 streams, {database:?}");
        report.times(&work, "that with none", &times, Target::AtMost(3.0));

        let create = |_| stack.client.create("any", json!({}));
        let ids: Vec<_> = stream::iter(0..2000).map(create).buffered(16).collect().await;
        for (what, ids) in [("one template", &ids[..1]), ("2,000 templates", &ids)] {
            let _open = follow(&people, ids.iter().cycle().take(2000)).await;
            seconds(2).await;
            let work = format!("2,000 idle streams of {what}, {database:?}");
            let used = percent_of_a_core(&stack).await;
            report.worst(&work, "% of a core, for the node", [used], Target::AtMost(5.0));
            report.note_memory(&stack.nodes[0]);
            drop(_open);
            // A node finds that a reader has gone by its second pulse.
            seconds(5).await;
        }
    }
}

async fn follow(people: &[Client], ids: impl Iterator<Item = &String>) -> Vec<Events> {
    let open = |(id, person): (_, &Client)| person.get(format!("templates/{id}/events")).events();
    stream::iter(ids.zip(people.iter().cycle())).map(open).buffered(16).collect().await
}

/// The median, in milliseconds. Each read is sent as its edit is answered, while the streams are told of it.
async fn reads_after_edits(stack: &Stack, people: &[Client], streams: usize) -> f64 {
    let (client, mut times) = (&stack.client, Vec::new());
    let id = client.create("chat-room", config(80)).await;
    let mut open = follow(people, std::iter::repeat_n(&id, streams)).await;
    for base in 1..=EDITS {
        sleep(Duration::from_millis(100)).await;
        client.edit(&id, base, json!({"extensions": {"c0": base}})).await.ok();
        // The slowest of a few, so that none gets in ahead of the streams.
        let mut slowest = Duration::ZERO;
        for _ in 0..5 {
            let sent = Instant::now();
            let template = client.get(format!("templates/{id}")).await;
            slowest = slowest.max(sent.elapsed());
            assert_eq!(template.ok()["revision"], base + 1);
        }
        times.push(slowest.as_secs_f64() * 1000.0);
        let is_it = |entry: &serde_json::Value| entry["revision"] == base + 1;
        join_all(open.iter_mut().map(|events| events.until("revision", is_it))).await;
    }
    client.delete(format!("templates/{id}")).header("If-Match", "*").await.expect(204);
    median(times)
}

/// Over as long as it takes for all that is periodic to happen once.
async fn percent_of_a_core(stack: &Stack) -> f64 {
    let (before, began) = (stack.nodes[0].cpu_ticks(), Instant::now());
    seconds(10).await;
    let used = (stack.nodes[0].cpu_ticks() - before) as f64 / TICKS_PER_SECOND;
    100.0 * used / began.elapsed().as_secs_f64()
}
