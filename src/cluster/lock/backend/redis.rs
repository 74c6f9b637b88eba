//! Locks on one Redis, Sentinel group or Cluster: `SET NX PX`, and `redis.lua` for the rest.

use std::sync::{Arc, LazyLock};
use std::time::Duration;

use async_trait::async_trait;
use futures_util::future::join_all;
use redis::{ErrorKind, Script, ServerErrorKind};

use super::contract::{Answer, Backend, Shard, Tenure, patience};
use crate::cluster::lock::key::{LockKey, Owner};
use crate::cluster::lock::wakers::Wakers;
use crate::cluster::redis::{Heard, Listener, Redis, Server};

const SOURCE: &str = include_str!("redis.lua");
static SCRIPT: LazyLock<Script> = LazyLock::new(|| Script::new(SOURCE));

const MAX_LISTED: usize = 1000;

/// Each node has a channel of its own, so a release wakes only the waiter that it chose.
pub fn hear_wake_ups(redis: &Redis, prefix: &str, node: &str, wakers: &Arc<Wakers>) -> Listener {
    let wakers = wakers.clone();
    redis.listen(&format!("{}{node}", wake_prefix(prefix)), move |heard| {
        if let Heard::Message(owner) = heard {
            wakers.wake(&String::from_utf8_lossy(owner));
        }
    })
}

fn wake_prefix(prefix: &str) -> String {
    format!("{prefix}:wake:")
}

pub(super) struct RedisLocks {
    server: Server,
    prefix: String,
}

impl RedisLocks {
    pub fn new(server: &Server, prefix: &str) -> Self {
        Self { server: server.clone(), prefix: prefix.to_owned() }
    }

    /// Gives up the lock in favour of an older waiter, if there is one, and stays in line.
    pub async fn step_back(&self, key: LockKey, owner: &Owner, lease: Duration) -> Answer<bool> {
        Ok(self.run("step_back", "lock", key, &owner.0, lease).await? == 1)
    }

    fn name(&self, family: &str, key: LockKey) -> String {
        format!("{}:{family}:{key}", self.prefix)
    }

    async fn run(
        &self,
        operation: &str,
        family: &str,
        key: LockKey,
        owner: &str,
        lease: Duration,
    ) -> Answer<u8> {
        let name = self.name(family, key);
        let call = |verb, script: &str| {
            let mut command = redis::cmd(verb);
            command.arg(script).arg(2).arg(&name).arg(self.name("waiters", key));
            command.arg(operation).arg(owner).arg(wake_prefix(&self.prefix));
            command.arg(millis(lease)).arg(millis(patience(lease)));
            command
        };
        match self.server.query_on(&name, &call("EVALSHA", SCRIPT.get_hash())).await {
            // Not SCRIPT LOAD, which in a cluster needs every member to be up.
            Err(error) if error.kind() == ErrorKind::Server(ServerErrorKind::NoScript) => {
                self.server.query_on(&name, &call("EVAL", SOURCE)).await
            }
            answer => answer,
        }
    }

    async fn holder(&self, name: &str, key: LockKey) -> Answer<Option<(LockKey, Owner)>> {
        let value: Option<Vec<u8>> =
            self.server.query_on(name, redis::cmd("GET").arg(name)).await?;
        Ok(value.map(|owner| (key, Owner(String::from_utf8_lossy(&owner).into()))))
    }
}

#[async_trait]
impl Backend for RedisLocks {
    async fn take(&self, key: LockKey, owner: &Owner, lease: Duration) -> Answer<bool> {
        let (name, mut set) = (self.name("lock", key), redis::cmd("SET"));
        set.arg(&name).arg(&*owner.0).arg("NX").arg("PX").arg(millis(lease));
        self.server.query_on(&name, &set).await
    }

    async fn claim(&self, key: LockKey, owner: &Owner, lease: Duration) -> Answer<bool> {
        Ok(self.run("claim", "lock", key, &owner.0, lease).await? == 1)
    }

    async fn renew(&self, key: LockKey, owner: &Owner, lease: Duration) -> Answer<Tenure> {
        Ok(match self.run("renew", "lock", key, &owner.0, lease).await? {
            1 => Tenure::Kept,
            2 => Tenure::Retaken,
            _ => Tenure::TakenOver,
        })
    }

    async fn release(&self, key: LockKey, owner: &Owner) -> Answer<bool> {
        Ok(self.run("release", "lock", key, &owner.0, Duration::ZERO).await? == 1)
    }

    async fn probe(&self, key: LockKey) -> Answer<()> {
        self.run("probe", "probe", key, "", Duration::ZERO).await.map(drop)
    }

    async fn list(&self) -> Answer<Vec<(LockKey, Owner)>> {
        let start = format!("{}:lock:", self.prefix);
        let names = self.server.scan(&start).await?;
        let mut reads = Vec::new();
        for name in names.iter().take(MAX_LISTED) {
            let key = name.strip_prefix(&start).and_then(LockKey::parse);
            reads.extend(key.map(|key| self.holder(name, key)));
        }
        // A key of another type, or on a shard that has just failed, must not hide the others.
        Ok(join_all(reads).await.into_iter().flatten().flatten().collect())
    }

    fn shard_of(&self, key: LockKey) -> Shard {
        self.server.shard_of(&self.name("lock", key))
    }
}

/// Rounded up, so that Redis never ends a lease before its holder expects.
fn millis(duration: Duration) -> u128 {
    duration.as_nanos().div_ceil(1_000_000)
}
