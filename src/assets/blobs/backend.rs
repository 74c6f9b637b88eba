//! A folder or a bucket, on which no call waits for ever.

use std::path::PathBuf;
use std::time::Duration;

use futures_util::stream::{self, BoxStream};
use futures_util::{StreamExt, TryStreamExt};
use object_store::ObjectStore;

use super::error::{Error, Result};

pub(super) struct Backend {
    pub store: Box<dyn ObjectStore>,
    /// For messages to whoever runs the server.
    pub name: String,
    /// Where the objects are, if they are on a file system.
    pub folder: Option<PathBuf>,
    pub part_size: usize,
    pub stall_timeout: Duration,
}

impl Backend {
    /// Bounds one call to the store.
    pub async fn ask<T>(&self, call: impl Future<Output = object_store::Result<T>>) -> Result<T> {
        within(self.stall_timeout, call).await
    }

    /// Bounds the wait for each item. Time that the consumer takes does not count.
    pub fn bounded<T: Send + 'static, E: Into<Error> + Send + 'static>(
        &self,
        items: BoxStream<'static, Result<T, E>>,
    ) -> BoxStream<'static, Result<T>> {
        let limit = self.stall_timeout;
        stream::try_unfold(items, move |mut items| async move {
            Ok(within(limit, items.try_next()).await?.map(|item| (item, items)))
        })
        .boxed()
    }
}

pub(super) async fn within<T, E: Into<Error>>(
    limit: Duration,
    call: impl Future<Output = Result<T, E>>,
) -> Result<T> {
    let Ok(answer) = tokio::time::timeout(limit, call).await else {
        tracing::warn!(waited = %humantime::format_duration(limit), "the object store stalled");
        return Err(Error::Stalled(limit));
    };
    answer.map_err(Into::into)
}
