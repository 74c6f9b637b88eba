//! One increment of the counter, under each design.

use std::time::{Duration, Instant};

use sea_orm::{ConnectionTrait, DatabaseConnection, DbBackend, Statement};
use serde_json::json;
use themekeep::cluster::lock::{LockKey, Locks};
use themekeep::model::TemplateId;
use themekeep::{cluster::redis::Redis, metrics};

use super::Situation;
use crate::stack::{Database, Stack};
use crate::support::client::Client;
use crate::support::postgres::Postgres;
use crate::textbook::{Textbook, settings_for};

/// A try at a lock fails after this.
const WAIT: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, PartialEq)]
pub enum Design {
    Plain,
    Watchdog,
    Quorum,
    Product,
    GuardAlone,
}

impl Design {
    pub const ALL: [Self; 5] =
        [Self::Plain, Self::Watchdog, Self::Quorum, Self::Product, Self::GuardAlone];

    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "`SET NX PX`",
            Self::Watchdog => "With a watchdog",
            Self::Quorum => "Quorum of five",
            Self::Product => "Themekeep",
            Self::GuardAlone => "Themekeep, no Redis",
        }
    }
}

/// From when the counter had been read until its new value was sent.
pub struct Increment {
    pub read: Instant,
    pub written: Instant,
}

pub struct Counter {
    situation: Situation,
    kind: Kind,
}

enum Kind {
    /// A row that only the lock protects.
    Row { lock: Lock, database: DatabaseConnection, _server: Box<Postgres> },
    /// A field of a template on two nodes. A conflict is a failed try.
    Field { nodes: Vec<Client>, id: String, _stack: Box<Stack> },
}

enum Lock {
    Plain(Textbook),
    Watchdog(Textbook),
    Quorum(Locks),
}

impl Counter {
    pub async fn start(design: Design, situation: Situation, redis_url: &str) -> Self {
        let lock = match design {
            Design::Plain => Lock::Plain(Textbook::new(redis_url, situation.lease)),
            Design::Watchdog => Lock::Watchdog(Textbook::new(redis_url, situation.lease)),
            Design::Quorum => {
                let settings = settings_for(redis_url);
                Lock::Quorum(Locks::new(
                    Redis::from_settings(&settings).unwrap().as_ref(),
                    &settings,
                    &mut metrics::registry(),
                ))
            }
            Design::Product | Design::GuardAlone => {
                let lease = format!("{}ms", situation.lease.as_millis());
                let redis_url = if design == Design::Product { redis_url } else { "" };
                let stack = Stack::start(
                    Database::PostgreSQL,
                    2,
                    &[("redis_url", redis_url), ("edit_lease", &lease)],
                )
                .await;
                let nodes = stack.nodes.iter().map(|node| stack.client.at(node.url())).collect();
                let id = stack.client.create("any", json!({"n": 0})).await;
                return Self {
                    situation,
                    kind: Kind::Field { nodes, id, _stack: Box::new(stack) },
                };
            }
        };
        let server = Postgres::start().await;
        let database = sea_orm::Database::connect(server.url()).await.unwrap();
        database
            .execute_unprepared("CREATE TABLE counter AS SELECT CAST(0 AS bigint) AS n")
            .await
            .unwrap();
        Self { situation, kind: Kind::Row { lock, database, _server: Box::new(server) } }
    }

    pub async fn value(&self) -> i64 {
        match &self.kind {
            Kind::Row { database, .. } => {
                let row = database
                    .query_one_raw(Statement::from_string(
                        DbBackend::Postgres,
                        "SELECT n FROM counter",
                    ))
                    .await;
                row.unwrap().unwrap().try_get_by_index(0).unwrap()
            }
            Kind::Field { nodes, id, .. } => nodes[0].read(id).await.1["n"].as_i64().unwrap(),
        }
    }

    /// `None` for a failed try.
    pub async fn increment(&self, worker: usize) -> Option<Increment> {
        let (lock, database) = match &self.kind {
            Kind::Row { lock, database, .. } => (lock, database),
            Kind::Field { nodes, id, .. } => {
                let node = &nodes[worker % nodes.len()];
                let (base, config) = node.read(id).await;
                let increment = self.work().await;
                let reply =
                    node.edit(id, base, json!({"n": config["n"].as_i64().unwrap() + 1})).await;
                assert!(matches!(reply.status, 200 | 409 | 503), "{}", reply.text());
                return (reply.status == 200).then_some(increment);
            }
        };
        let unguarded = async {
            let value = self.value().await;
            let increment = self.work().await;
            database
                .execute_unprepared(&format!("UPDATE counter SET n = {}", value + 1))
                .await
                .unwrap();
            increment
        };
        match lock {
            Lock::Quorum(locks) => {
                let key = LockKey::Template(TemplateId(uuid::Uuid::nil()));
                let guard = locks.acquire(&[key], self.situation.lease, WAIT).await.ok()?;
                let increment = unguarded.await;
                guard.release().await;
                Some(increment)
            }
            Lock::Plain(textbook) | Lock::Watchdog(textbook) => {
                let owner = textbook.acquire("counter", WAIT).await?;
                let increment = tokio::select! {
                    increment = unguarded => increment,
                    () = textbook.keep_renewing("counter", &owner), if matches!(lock, Lock::Watchdog(_)) => unreachable!(),
                };
                textbook.release("counter", &owner).await;
                Some(increment)
            }
        }
    }

    async fn work(&self) -> Increment {
        let read = Instant::now();
        if !self.situation.work.is_zero() {
            tokio::time::sleep(self.situation.work).await;
        }
        Increment { read, written: Instant::now() }
    }
}
