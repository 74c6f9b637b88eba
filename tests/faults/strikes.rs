//! The faults of a random run: how each is caused, and how it ends.

use futures_util::future::join_all;
use tokio::time::sleep;

use crate::schedule::Blow;
use crate::support::node::Node;
use crate::support::postgres::Postgres;
use crate::support::proxy::Proxy;
use crate::support::topology::Topology;

#[derive(Clone, Copy, Debug)]
pub enum ServerFault {
    KillNode,
    FreezeNode,
    StopNode,
    RestartPostgres,
    CrashPostgres,
    DropPostgresReplies,
    DelayPostgresReplies,
}

pub const SERVER_FAULTS: &[ServerFault] = {
    use ServerFault::*;
    &[
        KillNode,
        KillNode,
        FreezeNode,
        FreezeNode,
        StopNode,
        RestartPostgres,
        CrashPostgres,
        DropPostgresReplies,
        DelayPostgresReplies,
    ]
};

pub async fn strike_server(
    Blow { fault, victim, duration }: Blow<ServerFault>,
    nodes: &mut [Node],
    postgres: &mut Postgres,
    proxies: &[Proxy],
) {
    let (node, proxy) = (&mut nodes[victim], &proxies[victim]);
    assert_eq!(node.process.status(), None, "a node ended by itself");
    match fault {
        ServerFault::KillNode => node.process.kill(),
        ServerFault::FreezeNode => node.process.freeze(),
        ServerFault::StopNode => assert!(node.process.stop(libc::SIGTERM).await.success()),
        ServerFault::RestartPostgres => postgres.stop().await,
        ServerFault::CrashPostgres => postgres.crash().await,
        ServerFault::DropPostgresReplies => proxy.drop_replies(),
        ServerFault::DelayPostgresReplies => proxy.delay_replies(duration / 5),
    }
    sleep(duration).await;
    match fault {
        ServerFault::KillNode | ServerFault::StopNode => node.restart().await,
        ServerFault::FreezeNode => node.process.thaw(),
        ServerFault::RestartPostgres | ServerFault::CrashPostgres => postgres.restart().await,
        ServerFault::DropPostgresReplies | ServerFault::DelayPostgresReplies => proxy.restore(),
    }
}

#[derive(Clone, Copy, Debug)]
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

#[derive(Clone, Copy, Debug)]
pub enum NetworkFault {
    DropReplies,
    DelayReplies,
    CutClients,
}

pub const NETWORK_FAULTS: &[NetworkFault] =
    &[NetworkFault::DropReplies, NetworkFault::DelayReplies, NetworkFault::CutClients];

pub async fn strike_network(
    Blow { fault, victim, duration }: Blow<NetworkFault>,
    proxies: &[Proxy],
) {
    let proxy = &proxies[victim];
    match fault {
        NetworkFault::DropReplies => proxy.drop_replies(),
        NetworkFault::DelayReplies => proxy.delay_replies(duration / 5),
        NetworkFault::CutClients => proxy.cut(),
    }
    sleep(duration / 2).await;
    proxy.restore();
}
