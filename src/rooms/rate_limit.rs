//! Limits how often each pass's holder may do something, on this node.

use uuid::Uuid;

use super::error::{Error, Result};
use crate::rate_limit::Rates;

#[derive(Clone)]
pub struct RateLimit(Rates);

impl RateLimit {
    pub fn per_minute(count: usize) -> Self {
        Self(Rates::per_minute(count))
    }

    pub fn take(&self, caller: Uuid) -> Result<()> {
        self.0.take(caller.as_u128()).map_err(Error::TooManyRequests)
    }
}
