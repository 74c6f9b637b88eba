//! The object store: a local folder or an S3 bucket, behind typed keys.
//!
//! A write is durable when it returns, and an object appears whole or not at all. No call waits
//! on the store for ever: `stall_timeout` bounds each step.

mod backend;
mod bulk;
mod key;
mod read;
mod sweep;
mod write;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use object_store::{ObjectStore, ObjectStoreExt};
use tokio::runtime::Handle;
use tokio_util::task::TaskTracker;

pub use key::ObjectKey;

use crate::model::{Code, Problem, Result};
use crate::settings::Settings;

#[derive(Clone)]
pub struct Blobs(Arc<Inner>);

struct Inner {
    store: Box<dyn ObjectStore>,
    /// Where the objects are, if they are on a file system.
    folder: Option<PathBuf>,
    flushes_whole: bool,
    /// Holds local copies of remote objects.
    scratch: PathBuf,
    part_size: usize,
    stall_timeout: Duration,
    aborts: TaskTracker,
    /// Aborts run here, since a request's own runtime may be ending.
    runtime: Handle,
}

impl Blobs {
    pub fn open(settings: &Settings) -> anyhow::Result<Self> {
        let backend::Backend { store, folder, part_size } = backend::open(settings)?;
        Ok(Self(Arc::new(Inner {
            store,
            flushes_whole: folder.as_deref().is_some_and(bulk::flushes_whole),
            folder,
            scratch: settings.data_dir.clone(),
            part_size,
            stall_timeout: settings.stall_timeout,
            aborts: TaskTracker::new(),
            runtime: Handle::try_current()?,
        })))
    }

    /// The text that says which database this store belongs to.
    pub async fn read_marker(&self) -> Result<Option<String>> {
        let read = async {
            match self.0.store.get(&ObjectKey::Marker.path()).await {
                Ok(found) => found.bytes().await.map(Some),
                Err(object_store::Error::NotFound { .. }) => Ok(None),
                Err(error) => Err(error),
            }
        };
        Ok(self.ask(read).await?.map(|bytes| String::from_utf8_lossy(&bytes).into_owned()))
    }

    pub async fn write_marker(&self, marker: &str) -> Result<()> {
        let path = ObjectKey::Marker.path();
        self.ask(self.0.store.put(&path, marker.to_owned().into())).await.map(drop)
    }

    /// Waits until every abandoned multipart upload has been aborted. For shutdown.
    pub async fn settle(&self) {
        self.0.aborts.close();
        self.0.aborts.wait().await;
    }

    /// Bounds one call to the store.
    async fn ask<T>(&self, call: impl Future<Output = object_store::Result<T>>) -> Result<T> {
        self.ask_within(self.0.stall_timeout, call).await
    }

    async fn ask_within<T>(
        &self,
        limit: Duration,
        call: impl Future<Output = object_store::Result<T>>,
    ) -> Result<T> {
        match tokio::time::timeout(limit, call).await {
            Ok(Ok(answer)) => Ok(answer),
            Ok(Err(object_store::Error::NotFound { path, .. })) => {
                tracing::error!(object = path, "an object is missing from the store");
                Err(Code::Internal.because(
                    "Stored bytes are missing. Upload them again, and have an admin run `themekeep verify`.",
                ))
            }
            Ok(Err(error)) => Err(unavailable(error)),
            Err(_) => {
                let waited = humantime::format_duration(limit);
                tracing::warn!(%waited, "the object store stalled");
                Err(Code::Unavailable.because(format!(
                    "The object store made no progress for {waited} (`stall_timeout`). Try again shortly."
                )))
            }
        }
    }
}

fn gone_is_fine(removal: object_store::Result<()>) -> object_store::Result<()> {
    match removal {
        Err(object_store::Error::NotFound { .. }) => Ok(()),
        other => other,
    }
}

fn folder_error(error: std::io::Error) -> object_store::Error {
    object_store::Error::Generic { store: "folder", source: error.into() }
}

/// The cause names buckets and hosts, so it goes to the log only.
fn unavailable(cause: impl std::error::Error + 'static) -> Problem {
    tracing::warn!(cause = ?cause.to_string(), "the object store failed");
    let chain =
        std::iter::successors(Some(&cause as &dyn std::error::Error), |error| (*error).source());
    let mut kinds = chain.filter_map(|error| error.downcast_ref().map(std::io::Error::kind));
    Code::Unavailable.because(match kinds.any(|kind| kind == std::io::ErrorKind::StorageFull) {
        true => "The disk for files is full. Free some space, and try again.",
        false => "The object store failed; the server's log has the cause. Try again shortly.",
    })
}

#[cfg(test)]
mod tests;
