//! This node's waiting requests, so that a release can wake the one that it chose.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use tokio::sync::Notify;

use super::key::Owner;

#[derive(Default)]
pub(super) struct Wakers(Mutex<HashMap<Owner, Arc<Notify>>>);

impl Wakers {
    pub fn register(&self, owner: &Owner) -> Waiter<'_> {
        let woken = Arc::<Notify>::default();
        self.0.lock().insert(owner.clone(), woken.clone());
        Waiter { wakers: self, owner: owner.clone(), woken }
    }

    pub fn wake(&self, owner: &str) {
        if let Some(woken) = self.0.lock().get(owner) {
            woken.notify_one();
        }
    }
}

pub(super) struct Waiter<'a> {
    wakers: &'a Wakers,
    owner: Owner,
    woken: Arc<Notify>,
}

impl Waiter<'_> {
    /// Returns early if woken, now or since the last call.
    pub async fn sleep(&self, limit: Duration) {
        let _ = tokio::time::timeout(limit, self.woken.notified()).await;
    }
}

impl Drop for Waiter<'_> {
    fn drop(&mut self) {
        self.wakers.0.lock().remove(&self.owner);
    }
}
