//! Faults of a Redis behind Sentinel.

use futures_util::future::join_all;
use tokio::time::sleep;

use crate::schedule::Blow;
use crate::support::topology::Topology;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RedisFault {
    FlushKeys,
    FlushScripts,
    FillMemory,
    FreezePrimary,
    KillBothServers,
    FailOver,
}

pub const REDIS_FAULTS: &[RedisFault] = {
    use RedisFault::*;
    &[FlushKeys, FlushScripts, FillMemory, FreezePrimary, KillBothServers, FailOver]
};

pub async fn strike_redis(Blow { fault, duration, .. }: Blow<RedisFault>, redis: &mut Topology) {
    redis.find_primary().await;
    // A primary that is replaced while frozen wakes up beside its successor.
    redis.make_sentinels_hasty(true).await;
    let primary = &mut redis.servers[0];
    match fault {
        RedisFault::FlushKeys => {
            for _ in 0..20 {
                // A primary that has just been demoted refuses.
                let _ = primary.try_ask::<()>(&["FLUSHALL"]).await;
                sleep(duration / 20).await;
            }
        }
        RedisFault::FlushScripts => primary.run(&["SCRIPT", "FLUSH"]).await,
        RedisFault::FillMemory => {
            primary.run(&["CONFIG", "SET", "maxmemory", "1"]).await;
            sleep(duration).await;
            primary.run(&["CONFIG", "SET", "maxmemory", "0"]).await;
            // Sentinel may have had the limit saved to the file meanwhile.
            primary.run(&["CONFIG", "REWRITE"]).await;
        }
        RedisFault::FreezePrimary => {
            primary.freeze();
            sleep(duration).await;
            primary.thaw();
        }
        RedisFault::KillBothServers => {
            redis.servers.iter_mut().for_each(|server| server.kill());
            sleep(duration).await;
            join_all(redis.servers.iter_mut().map(|server| server.restart())).await;
        }
        RedisFault::FailOver => redis.fail_over().await,
    }
}
