//! Limits how often each caller may do something, on this node.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::Duration;

use governor::clock::Clock;
use governor::{DefaultDirectRateLimiter, Quota, RateLimiter};

use crate::cache::SizedCache;

/// Room for 16,000 callers. The least active are forgotten first.
const BYTES: usize = 4 << 20;

#[derive(Clone)]
pub struct Rates {
    quota: Quota,
    by_caller: Arc<SizedCache<u128, Arc<DefaultDirectRateLimiter>>>,
}

impl Rates {
    /// A minute's allowance may be used at once.
    pub fn per_minute(count: usize) -> Self {
        let count =
            NonZeroU32::new(count.try_into().unwrap_or(u32::MAX)).unwrap_or(NonZeroU32::MIN);
        Self { quota: Quota::per_minute(count), by_caller: Arc::new(SizedCache::new(BYTES)) }
    }

    /// A refusal says how long to wait.
    pub fn take(&self, caller: u128) -> Result<(), Duration> {
        let limiter =
            self.by_caller.get_or_put(&caller, || Arc::new(RateLimiter::direct(self.quota)));
        limiter.check().map_err(|until| until.wait_time_from(limiter.clock().now()))
    }
}
