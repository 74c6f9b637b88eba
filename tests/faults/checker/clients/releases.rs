//! Publishers who share a template, and act on a list of releases that may be out of date.

use std::time::Duration;

use chrono::DateTime;
use serde_json::json;
use tokio::time::sleep;

use crate::checker::evidence::{Page, Release};
use crate::checker::ledger::{Kind, Mark, Publish, now};
use crate::checker::operator::Operator;
use crate::support::client::Client;

pub async fn change(me: &Operator) -> Option<()> {
    let path = format!("templates/{}/releases", me.home_id());
    let newest = me.read(me.home).await?.revision;
    let listed = me.fetch::<Page<Release>>(&format!("{path}?limit=8")).await?.items;
    let any = |states: &[&str]| listed.iter().find(|release| states.contains(&&*release.state));
    let home = [(me.home, None)];
    match me.below(10) {
        0 | 1 => {
            let release = any(&["scheduled"])?;
            // Often just as it falls due.
            let left = (release.publish_at - now() + 20 - me.below(60) as i64).max(0);
            sleep(Duration::from_millis(if me.one_in(2) { left as u64 } else { 0 })).await;
            let url = format!("{path}/{}", release.id);
            me.write(Kind::Cancel(release.mark), &home, |client, _| client.delete(&url)).await
        }
        2 => {
            let release = any(if me.one_in(2) { &["live"] } else { &["replaced"] })?;
            let url = format!("{path}/{}/withdraw", release.id);
            me.write(Kind::Withdraw(release.mark), &home, |client, _| client.post(&url)).await
        }
        _ => {
            let back = if me.one_in(4) { me.below(300) as u64 } else { 0 };
            let (revision, publish) = (newest.saturating_sub(back).max(1), plan(me, &listed));
            let request =
                |client: &Client, mark| client.post(&path).json(body(&publish, revision, mark));
            me.write(Kind::Publish(publish.clone()), &[(me.home, Some(revision))], request).await
        }
    };
    Some(())
}

fn plan(me: &Operator, listed: &[Release]) -> Publish {
    let publish_at = me.one_in(3).then(|| now() + me.below(1000) as i64);
    let at = publish_at.unwrap_or_else(now);
    let before = listed.iter().filter(|other| other.ended_at.is_none() && other.publish_at <= at);
    let expected = before.max_by_key(|other| other.publish_at).map(|other| other.revision);
    let pending = [None, Some("keep"), Some("cancel")][me.below(3)];
    Publish { publish_at, replaces: (!me.one_in(4)).then_some(expected), pending }
}

fn body(publish: &Publish, revision: u64, mark: Mark) -> serde_json::Value {
    let mut body = json!({"revision": revision, "note": mark.to_string()});
    if let Some(at) = publish.publish_at {
        body["publish_at"] = json!(DateTime::from_timestamp_millis(at));
    }
    if let Some(replaces) = publish.replaces {
        body["replaces"] = json!(replaces);
    }
    if let Some(pending) = publish.pending {
        body["pending"] = json!(pending);
    }
    body
}
