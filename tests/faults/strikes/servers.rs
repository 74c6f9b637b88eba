//! Faults of the nodes, the database and the object store. They take turns, since a node does not
//! start without the other two.

use std::time::Duration;

use tokio::time::sleep;

use crate::checker::{Checker, Span, now};
use crate::cluster::Cluster;
use crate::schedule::Blow;
use crate::support::node::Node;
use crate::support::postgres::Postgres;
use crate::support::proxy::Proxy;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    KillNode,
    FreezeNode,
    StopNode,
    RestartPostgres,
    CrashPostgres,
    PostgresGoesBack,
    PostgresGoesSilent,
    DropPostgresReplies,
    DelayPostgresReplies,
    LoseMount,
    CutS3,
    DropS3Replies,
    DelayS3Replies,
}
use Fault::*;

pub const ON_POSTGRES: &[Fault] = &[
    KillNode,
    KillNode,
    FreezeNode,
    FreezeNode,
    StopNode,
    RestartPostgres,
    CrashPostgres,
    PostgresGoesBack,
    PostgresGoesSilent,
    DropPostgresReplies,
    DelayPostgresReplies,
    LoseMount,
];

pub const ON_SQLITE: &[Fault] =
    &[KillNode, FreezeNode, StopNode, CutS3, DropS3Replies, DelayS3Replies];

/// Several nodes on PostgreSQL and a shared folder.
pub struct OnPostgres<'a> {
    pub cluster: &'a mut Cluster,
    pub postgres: &'a mut Postgres,
    /// Between each node and PostgreSQL.
    pub proxies: &'a [Proxy],
    pub checker: &'a Checker,
}

impl OnPostgres<'_> {
    pub async fn strike(&mut self, Blow { fault, victim, duration }: Blow<Fault>) {
        let proxy = &self.proxies[victim];
        match fault {
            RestartPostgres => self.postgres.stop().await,
            CrashPostgres => self.postgres.crash().await,
            PostgresGoesBack => return self.go_back(duration).await,
            // For one node, or for all as when the host dies.
            PostgresGoesSilent => self.proxies[..=victim].iter().for_each(Proxy::go_silent),
            DropPostgresReplies => proxy.drop_replies(),
            DelayPostgresReplies => proxy.delay_replies(duration / 5),
            LoseMount => self.cluster.assets.lose(),
            _ => return strike_node(fault, &mut self.cluster.nodes[victim], duration).await,
        }
        sleep(duration).await;
        match fault {
            RestartPostgres | CrashPostgres => self.postgres.restart().await,
            LoseMount => self.cluster.assets.restore(),
            _ => self.proxies.iter().for_each(Proxy::restore),
        }
    }

    /// It waits for an answered write after the copy, so that one is lost.
    async fn go_back(&mut self, duration: Duration) {
        self.postgres.stop().await;
        let copied = now();
        self.postgres.copy_data().await;
        self.postgres.restart().await;
        self.checker.has_answers(self.checker.answers() + 1).await;
        sleep(duration / 2).await;
        self.postgres.crash().await;
        self.checker.excuse(Span::since(copied));
        self.postgres.go_back().await;
    }
}

/// One node on SQLite and S3.
pub struct OnSqlite<'a> {
    pub node: &'a mut Node,
    pub to_s3: &'a Proxy,
}

impl OnSqlite<'_> {
    pub async fn strike(&mut self, Blow { fault, duration, .. }: Blow<Fault>) {
        match fault {
            CutS3 => self.to_s3.cut(),
            DropS3Replies => self.to_s3.drop_replies(),
            DelayS3Replies => self.to_s3.delay_replies(duration / 5),
            _ => return strike_node(fault, self.node, duration).await,
        }
        sleep(duration).await;
        self.to_s3.restore();
    }
}

async fn strike_node(fault: Fault, node: &mut Node, duration: Duration) {
    assert_eq!(node.process.status(), None, "a node ended by itself");
    match fault {
        KillNode => node.process.kill(),
        FreezeNode => node.process.freeze(),
        StopNode => assert!(node.process.stop(libc::SIGTERM).await.success()),
        _ => unreachable!("{fault:?} is in the wrong deck"),
    }
    sleep(duration).await;
    match fault {
        FreezeNode => node.process.thaw(),
        _ => node.restart().await,
    }
}
