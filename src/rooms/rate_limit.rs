//! Limits how often each caller may do something, on this node.

use std::num::NonZeroU32;
use std::sync::Arc;

use governor::clock::Clock;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};
use uuid::Uuid;

use super::error::{Error, Result};
use crate::cache::SizedCache;

/// Room for 16,000 callers. The least active are forgotten first.
const BYTES: usize = 4 << 20;

#[derive(Clone)]
pub struct RateLimit {
    quota: Quota,
    by_caller: Arc<SizedCache<Uuid, Arc<DefaultDirectRateLimiter>>>,
}

impl RateLimit {
    /// A minute's allowance may be used at once.
    pub fn per_minute(count: usize) -> Self {
        let count =
            NonZeroU32::new(count.try_into().unwrap_or(u32::MAX)).unwrap_or(NonZeroU32::MIN);
        Self { quota: Quota::per_minute(count), by_caller: Arc::new(SizedCache::new(BYTES)) }
    }

    pub fn take(&self, caller: Uuid) -> Result<()> {
        let limiter =
            self.by_caller.get_or_put(&caller, || Arc::new(RateLimiter::direct(self.quota)));
        let wait = |until: governor::NotUntil<_>| until.wait_time_from(limiter.clock().now());
        limiter.check().map_err(|until| Error::TooManyRequests(wait(until)))
    }
}
