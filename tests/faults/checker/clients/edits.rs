//! Clients that edit configs, and hold templates.

use std::time::Duration;

use serde_json::json;
use tokio::time::sleep;

use crate::checker::ledger::{Hold, Kind, Mark};
use crate::checker::operator::Operator;
use crate::support::client::{Client, Request};

const HOLD_SECONDS: u64 = 1;

fn shift_in(client: &Client, template: &str, mark: Mark) -> Request {
    let steps = format!(
        r#"[{{"op":"remove","path":"/recent/0"}},{{"op":"add","path":"/recent/-","value":{mark}}}]"#
    );
    let request = client.patch(format!("templates/{template}/config")).header("if-match", "*");
    request.body("application/json-patch+json", steps)
}

pub async fn append(me: &Operator) -> Option<()> {
    me.write(Kind::Edit, &[(me.home, None)], |client, mark| shift_in(client, me.home_id(), mark))
        .await;
    Some(())
}

pub async fn increment(me: &Operator) -> Option<()> {
    let head = me.read(me.home).await?;
    let (base, count) = (head.revision, head.config["counter"][0] + 1);
    let request = |client: &Client, mark| {
        client.edit(me.home_id(), base as i64, json!({"counter": [count, mark]}))
    };
    me.write(Kind::Edit, &[(me.home, Some(base))], request).await;
    Some(())
}

pub async fn edit_two(me: &Operator) -> Option<()> {
    let mut templates = [(me.home, None), (me.home + 1, None)];
    if me.one_in(2) {
        templates.reverse();
    }
    for (template, base) in &mut templates {
        *base = Some(me.read(*template).await?.revision);
    }
    let request = |client: &Client, mark| {
        let patch = json!({format!("pair{}", me.number): [mark]});
        let edits = templates.map(|(template, base)| {
            json!({"template": me.workload.templates[template], "base": base, "patch": patch})
        });
        client.post("edits").json(json!({"edits": edits}))
    };
    me.write(Kind::Edit, &templates, request).await;
    Some(())
}

pub async fn hold(me: &Operator) -> Option<()> {
    let path = format!("templates/{}/hold", me.home_id());
    let take = |client: &Client| client.post(&path).json(json!({"ttl_seconds": HOLD_SECONDS}));
    let granted = me.ask(&[423], take).await?.json();
    let token = granted["token"].as_str()?;
    let with_token = |request: Request| request.header("hold-token", token);
    let from = me.read(me.home).await?.revision;
    let mut marks = Vec::new();
    for _ in 0..3 {
        let request = |client: &Client, mark| with_token(shift_in(client, me.home_id(), mark));
        marks.push(me.write(Kind::Edit, &[(me.home, None)], request).await);
        if me.one_in(4) {
            me.ask(&[409], |client| with_token(client.put(&path))).await;
        } else if me.one_in(10) {
            // Overstays, so that the next write carries a token that must be fenced.
            sleep(Duration::from_millis(HOLD_SECONDS * 1200)).await;
        }
    }
    me.workload.ledger.borrow_mut().holds.push(Hold { template: me.home, from, marks });
    me.ask(&[409], |client| with_token(client.delete(&path))).await.map(drop)
}
