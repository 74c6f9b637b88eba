//! Sends each command to the primary of a Cluster that has its key, on a link of its own.
//!
//! The library's cluster client holds up every command while it looks for a member that hangs.
//! Here a shard that is down costs the others nothing.

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::{Mutex, RwLock};
use redis::cluster_routing::Slot;
use redis::{Cmd, ErrorKind, FromRedisValue, RedisResult, ServerErrorKind, Value};
use tokio::sync::Semaphore;

use super::address::HostPort;
use super::link::{Link, is_routine};

const MAX_REDIRECTIONS: usize = 3;
const ASK: ErrorKind = ErrorKind::Server(ServerErrorKind::Ask);
const MOVED: ErrorKind = ErrorKind::Server(ServerErrorKind::Moved);

/// The first slot, the last, and their primary.
type SlotRange = (u16, u16, Arc<HostPort>);

pub(super) struct Shards {
    any_member: Arc<Link>,
    layout: RwLock<Layout>,
    links: Mutex<HashMap<HostPort, Arc<Link>>>,
    /// Only one refresh runs in the background, however many commands fail.
    refreshing: Arc<Semaphore>,
}

#[derive(Default)]
struct Layout {
    ranges: Vec<SlotRange>,
    primaries: HashMap<Slot, Arc<HostPort>>,
}

impl Shards {
    pub fn new(any_member: Arc<Link>) -> Self {
        let refreshing = Arc::new(Semaphore::new(1));
        Self { any_member, layout: RwLock::default(), links: Mutex::default(), refreshing }
    }

    /// As far as this node knows.
    pub fn primary_of(&self, key: &str) -> Option<HostPort> {
        self.layout.read().primaries.get(&Slot::for_key(key)).map(|host| HostPort::clone(host))
    }

    pub async fn every_primary(&self) -> RedisResult<Vec<Arc<Link>>> {
        self.refresh().await?;
        Ok(self.links.lock().values().cloned().collect())
    }

    pub async fn query<T: FromRedisValue>(
        self: &Arc<Self>,
        key: &str,
        command: &Cmd,
    ) -> RedisResult<T> {
        if self.primary_of(key).is_none() {
            self.refresh().await?;
        }
        let mut host = self.primary_of(key).ok_or((ErrorKind::Client, "no shard has the slot"))?;
        let (mut is_importing, mut redirections) = (false, 0);
        loop {
            let link = self.link_to(&host);
            let answer = match is_importing {
                true => query_importing(&link, command).await,
                false => link.query(command).await,
            };
            let Err(error) = answer else { return answer };
            if error.kind() == MOVED || !is_routine(&error) {
                self.refresh_soon();
            }
            redirections += 1;
            match error.redirect_node().and_then(|(node, _)| redirected(node, &host)) {
                Some(next) if redirections <= MAX_REDIRECTIONS => host = next,
                _ => return Err(error),
            }
            is_importing = error.kind() == ASK;
        }
    }

    fn link_to(&self, host: &HostPort) -> Arc<Link> {
        let open = || Arc::new(self.any_member.to(host.clone()));
        self.links.lock().entry(host.clone()).or_insert_with(open).clone()
    }

    fn refresh_soon(self: &Arc<Self>) {
        let Ok(turn) = self.refreshing.clone().try_acquire_owned() else { return };
        let shards = self.clone();
        self.any_member.runtime.spawn(async move {
            // If this fails, so will the next command, which asks again.
            let _ = shards.refresh().await;
            drop(turn);
        });
    }

    async fn refresh(&self) -> RedisResult<()> {
        let answer: Vec<Value> = self.any_member.query(redis::cmd("CLUSTER").arg("SLOTS")).await?;
        let own_name = || self.any_member.first_host().0;
        let mut ranges: Vec<_> =
            answer.iter().filter_map(|range| slot_range(range, own_name)).collect();
        ranges.sort();
        if ranges == self.layout.read().ranges {
            return Ok(());
        }
        let mut primaries = HashMap::new();
        for (first, last, host) in &ranges {
            primaries
                .extend((*first..=*last).filter_map(Slot::new).map(|slot| (slot, host.clone())));
        }
        let links: HashMap<_, _> =
            ranges.iter().map(|(_, _, host)| (HostPort::clone(host), self.link_to(host))).collect();
        self.any_member.also_try(links.keys().cloned());
        *self.links.lock() = links;
        *self.layout.write() = Layout { ranges, primaries };
        Ok(())
    }
}

/// A member takes a key of a slot that it is still importing only straight after `ASKING`.
async fn query_importing<T: FromRedisValue>(link: &Link, command: &Cmd) -> RedisResult<T> {
    let mut both = redis::pipe();
    both.cmd("ASKING").add_command(command.clone()).ignore_errors();
    let send = |mut connection| async move { both.query_async(&mut connection).await };
    let (_, answer): (Value, Value) = link.run(send).await?;
    Ok(T::from_redis_value(answer.extract_error()?)?)
}

/// A member that does not know its own address, as in a cluster of one, leaves it out.
fn slot_range(range: &Value, own_name: impl Fn() -> String) -> Option<SlotRange> {
    let [first, last, primary, ..] = range.as_sequence()? else { return None };
    let [name, port, ..] = primary.as_sequence()? else { return None };
    let number = |value| u16::from_redis_value_ref(value).ok();
    let name = String::from_redis_value_ref(name).ok().filter(|name| !name.is_empty());
    Some((number(first)?, number(last)?, Arc::new((name.unwrap_or_else(own_name), number(port)?))))
}

/// `node` is `HOST:PORT`, or `:PORT` for another port of the host that answered.
fn redirected(node: &str, from: &HostPort) -> Option<HostPort> {
    let (name, port) = node.rsplit_once(':')?;
    let name = if name.is_empty() { &from.0 } else { name.trim_matches(['[', ']']) };
    Some((name.to_owned(), port.parse().ok()?))
}
