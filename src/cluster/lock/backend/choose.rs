//! Picks the back end that `redis_url` calls for.

use std::sync::Arc;

use super::contract::Backend;
use super::memory::Memory;
use super::quorum::Quorum;
use super::redis::RedisLocks;
use crate::cluster::lock::wakers::Wakers;
use crate::cluster::redis::Redis;

pub fn choose(redis: Option<&Redis>, prefix: &str, wakers: &Arc<Wakers>) -> Arc<dyn Backend> {
    let on = |server| RedisLocks::new(server, prefix);
    match redis.map(Redis::servers) {
        None => Arc::new(Memory::new(wakers.clone())),
        Some([server]) => Arc::new(on(server)),
        Some(servers) => Arc::new(Quorum::new(servers.iter().map(on))),
    }
}
