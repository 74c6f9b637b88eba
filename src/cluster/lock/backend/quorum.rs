//! Locks held on a majority of independent servers. A minority that is down or hung costs nothing.
//!
//! The time that a vote takes, and clock drift, are allowed for where every grant is checked.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use tokio::time::timeout;

use super::contract::{Answer, Backend, Tenure};
use super::redis::RedisLocks;
use crate::cluster::lock::key::{LockKey, Owner};

/// How long the other servers get to settle a split vote once a majority has answered.
const GRACE: Duration = Duration::from_millis(50);

pub(super) struct Quorum {
    members: Vec<Arc<RedisLocks>>,
    majority: usize,
}

impl Quorum {
    pub fn new(members: impl Iterator<Item = RedisLocks>) -> Self {
        let members: Vec<_> = members.map(Arc::new).collect();
        Self { majority: members.len() / 2 + 1, members }
    }

    /// Asks every member, and returns the answers of at least a majority.
    async fn vote<'a, T, F>(&'a self, ask: impl Fn(&'a Arc<RedisLocks>) -> F) -> Answer<Vec<T>>
    where
        T: PartialEq,
        F: Future<Output = Answer<T>>,
    {
        let mut pending: FuturesUnordered<F> = self.members.iter().map(ask).collect();
        let mut votes = Vec::new();
        while votes.len() < self.majority
            && let Some(answer) = pending.next().await
        {
            match answer {
                Ok(vote) => votes.push(vote),
                Err(error) if votes.len() + pending.len() < self.majority => return Err(error),
                Err(_) => {}
            }
        }
        while !votes.iter().any(|vote| self.carries(&votes, |other| other == vote))
            && let Ok(Some(answer)) = timeout(GRACE, pending.next()).await
        {
            votes.extend(answer.ok());
        }
        Ok(votes)
    }

    fn carries<T>(&self, votes: &[T], counts: impl Fn(&T) -> bool) -> bool {
        votes.iter().filter(|vote| counts(vote)).count() >= self.majority
    }
}

#[async_trait]
impl Backend for Quorum {
    async fn take(&self, key: LockKey, owner: &Owner, lease: Duration) -> Answer<bool> {
        let votes = self.vote(|member| member.take(key, owner, lease)).await?;
        Ok(self.carries(&votes, |granted| *granted))
    }

    async fn claim(&self, key: LockKey, owner: &Owner, lease: Duration) -> Answer<bool> {
        let votes = self.vote(|member| member.claim(key, owner, lease)).await?;
        let won = self.carries(&votes, |granted| *granted);
        if !won {
            // Every share of a split vote goes to the oldest waiter, so its next claim wins.
            self.vote(|member| async { member.step_back(key, owner, lease).await.map(drop) })
                .await?;
        }
        Ok(won)
    }

    async fn renew(&self, key: LockKey, owner: &Owner, lease: Duration) -> Answer<Tenure> {
        let votes = self.vote(|member| member.renew(key, owner, lease)).await?;
        if self.carries(&votes, |tenure| *tenure == Tenure::Kept) {
            Ok(Tenure::Kept)
        } else if self.carries(&votes, |tenure| *tenure == Tenure::TakenOver) {
            Ok(Tenure::TakenOver)
        } else {
            // Also after a split vote: that is contention, which must not open the breaker.
            Ok(Tenure::Retaken)
        }
    }

    async fn release(&self, key: LockKey, owner: &Owner) -> Answer<bool> {
        // Spawned, so that the release still reaches the servers that are not waited for.
        let release = |member: &Arc<RedisLocks>| {
            let (member, owner) = (member.clone(), owner.clone());
            let task = tokio::spawn(async move { member.release(key, &owner).await });
            async { task.await.map_err(std::io::Error::other)? }
        };
        let votes = self.vote(release).await?;
        Ok(!self.carries(&votes, |was_held| !was_held))
    }

    async fn probe(&self, key: LockKey) -> Answer<()> {
        self.vote(|member| member.probe(key)).await.map(drop)
    }

    async fn list(&self) -> Answer<Vec<(LockKey, Owner)>> {
        let mut shares = HashMap::<_, usize>::new();
        for lock in self.vote(|member| member.list()).await?.into_iter().flatten() {
            *shares.entry(lock).or_default() += 1;
        }
        shares.retain(|_, count| *count >= self.majority);
        Ok(shares.into_keys().collect())
    }
}
