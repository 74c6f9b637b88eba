//! Locks for a single node, with the same leases and the same order as in Redis.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::time::Duration;

use async_trait::async_trait;
use parking_lot::Mutex;
use tokio::time::Instant;

use super::contract::{Answer, Backend, Tenure, patience};
use crate::cluster::lock::key::{LockKey, Owner};
use crate::cluster::lock::wakers::Wakers;

pub(super) struct Memory {
    locks: Mutex<HashMap<LockKey, Lock>>,
    wakers: Arc<Wakers>,
}

/// The holder and the waiters, each with the time at which it runs out.
#[derive(Default)]
struct Lock {
    holder: Option<(Owner, Instant)>,
    waiters: BTreeMap<Owner, Instant>,
}

impl Lock {
    fn is_held_by(&self, owner: &Owner) -> bool {
        self.holder.as_ref().is_some_and(|(holder, _)| holder == owner)
    }

    fn grant_if(&mut self, condition: bool, owner: &Owner, lease: Duration) -> bool {
        if condition {
            self.holder = Some((owner.clone(), Instant::now() + lease));
        }
        condition
    }

    fn hand_on(&mut self, wakers: &Wakers) {
        self.holder = self.waiters.pop_first();
        if let Some((next, _)) = &self.holder {
            wakers.wake(&next.0);
        }
    }
}

impl Memory {
    pub fn new(wakers: Arc<Wakers>) -> Self {
        Self { locks: Mutex::default(), wakers }
    }

    fn update<T>(&self, key: LockKey, change: impl FnOnce(&mut Lock) -> T) -> Answer<T> {
        let now = Instant::now();
        let mut locks = self.locks.lock();
        let lock = locks.entry(key).or_default();
        lock.holder.take_if(|(_, ends)| *ends <= now);
        lock.waiters.retain(|_, ends| *ends > now);
        let answer = change(lock);
        if lock.holder.is_none() && lock.waiters.is_empty() {
            locks.remove(&key);
        }
        Ok(answer)
    }
}

#[async_trait]
impl Backend for Memory {
    async fn take(&self, key: LockKey, owner: &Owner, lease: Duration) -> Answer<bool> {
        self.update(key, |lock| lock.grant_if(lock.holder.is_none(), owner, lease))
    }

    async fn claim(&self, key: LockKey, owner: &Owner, lease: Duration) -> Answer<bool> {
        self.update(key, |lock| {
            if !lock.is_held_by(owner) {
                lock.waiters.insert(owner.clone(), Instant::now() + patience(lease));
            }
            if lock.holder.is_none() {
                lock.hand_on(&self.wakers);
            }
            lock.grant_if(lock.is_held_by(owner), owner, lease)
        })
    }

    async fn renew(&self, key: LockKey, owner: &Owner, lease: Duration) -> Answer<Tenure> {
        self.update(key, |lock| {
            let tenure = match lock.holder {
                None => Tenure::Retaken,
                Some(_) if lock.is_held_by(owner) => Tenure::Kept,
                Some(_) => Tenure::TakenOver,
            };
            lock.grant_if(tenure != Tenure::TakenOver, owner, lease);
            tenure
        })
    }

    async fn release(&self, key: LockKey, owner: &Owner) -> Answer<bool> {
        self.update(key, |lock| {
            lock.waiters.remove(owner);
            let was_held = lock.is_held_by(owner);
            if was_held {
                lock.hand_on(&self.wakers);
            }
            was_held
        })
    }

    async fn probe(&self, _: LockKey) -> Answer<()> {
        Ok(())
    }

    async fn list(&self) -> Answer<Vec<(LockKey, Owner)>> {
        let now = Instant::now();
        let holder = |(key, lock): (&LockKey, &Lock)| {
            lock.holder.clone().filter(|(_, ends)| *ends > now).map(|(owner, _)| (*key, owner))
        };
        Ok(self.locks.lock().iter().filter_map(holder).collect())
    }
}
