//! Admins who share a schema, and the template that uses it.

use serde_json::json;

use crate::checker::ledger::{Kind, Mark};
use crate::checker::operator::Operator;
use crate::checker::workload::{SCHEMA_PATH, schema};
use crate::support::client::Client;

struct Version {
    mark: Mark,
    tag: String,
}

/// From a ceiling of 1 and a level of 0, either write is fine alone, but not both.
pub async fn race(me: &Operator) -> Option<()> {
    replace(me, read(me).await?, 1).await;
    set_level(me, 0).await;
    let version = read(me).await?;
    let edit = async {
        me.choose_another_node();
        set_level(me, 1).await;
    };
    tokio::join!(replace(me, version, 0), edit);
    Some(())
}

async fn read(me: &Operator) -> Option<Version> {
    let reply = me.ask(&[], |client| client.get(SCHEMA_PATH)).await?;
    Some(Version { mark: reply.json()["x-mark"].as_u64()?, tag: reply.header("etag").into() })
}

async fn replace(me: &Operator, seen: Version, ceiling: u64) {
    let request = |client: &Client, mark| {
        client.put(SCHEMA_PATH).header("if-match", &seen.tag).json(schema(mark, ceiling))
    };
    me.write(Kind::Schema { replaces: seen.mark, ceiling }, &[], request).await;
}

async fn set_level(me: &Operator, level: u64) {
    let path = format!("templates/{}/config", me.home_id());
    let request = |client: &Client, mark| {
        client.patch(&path).header("if-match", "*").json(json!({"level": [level, mark]}))
    };
    me.write(Kind::Edit, &[(me.home, None)], request).await;
}
