//! Watches a request's body go by: for stalls, for its size, and for its hash.

use std::time::Duration;

use bytes::Bytes;
use futures_util::{Stream, TryStreamExt, stream};
use prometheus_client::metrics::counter::Counter;
use sha2::Digest;
use tokio::time::timeout;

use super::error::{Error, Result};
use super::limits::Limits;
use crate::model::{Problem, Sha256};

pub(super) fn unless_stalled<T>(
    items: impl Stream<Item = Result<T, Problem>>,
    limit: Duration,
) -> impl Stream<Item = Result<T>> {
    stream::try_unfold(Box::pin(items), move |mut items| async move {
        let item = timeout(limit, items.try_next()).await.map_err(|_| Error::BodyStalled(limit))?;
        Ok(item.map_err(Error::Body)?.map(|item| (item, items)))
    })
}

pub(super) struct Meter {
    limits: Limits,
    received: Counter,
    bytes: u64,
    hasher: Option<sha2::Sha256>,
}

impl Meter {
    pub fn new(limits: Limits, received: &Counter, hashes: bool) -> Self {
        Self {
            limits,
            received: received.clone(),
            bytes: 0,
            hasher: hashes.then(sha2::Sha256::new),
        }
    }

    /// Fails as soon as the body is over the limit.
    pub fn watch(
        &mut self,
        body: impl Stream<Item = Result<Bytes>>,
    ) -> impl Stream<Item = Result<Bytes>> {
        stream::try_unfold((self, Box::pin(body)), async |(meter, mut body)| {
            let Some(chunk) = body.try_next().await? else { return Ok(None) };
            meter.count(chunk.clone()).await?;
            Ok(Some((chunk, (meter, body))))
        })
    }

    pub fn sha256(self) -> Option<Sha256> {
        self.hasher.map(Sha256::from)
    }

    async fn count(&mut self, chunk: Bytes) -> Result<()> {
        self.bytes += chunk.len() as u64;
        self.received.inc_by(chunk.len() as u64);
        self.limits.check_body(self.bytes)?;
        if let Some(hasher) = self.hasher.take() {
            self.hasher =
                Some(tokio::task::spawn_blocking(move || hasher.chain_update(chunk)).await?);
        }
        Ok(())
    }
}
