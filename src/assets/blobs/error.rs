//! What can go wrong in the object store.
//!
//! The messages are for any caller. A source names buckets and hosts, so it goes only to the log
//! and the command line.

use std::io;
use std::time::Duration;

use bytes::Bytes;
use futures_util::stream::BoxStream;
use humantime::format_duration;

use crate::model::{Code, Problem};

pub(super) type Result<T, E = Error> = std::result::Result<T, E>;
pub type Chunks = BoxStream<'static, Result<Bytes>>;
type Cause = Box<dyn std::error::Error + Send + Sync>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("Stored bytes are missing.")]
    Missing,
    #[error("Stored bytes are damaged.")]
    Damaged,
    /// The store's marker is gone, or is another database's.
    #[error("The object store is not the one that holds the files. Its mount may be lost.")]
    Detached,
    #[error("The object store has no such bucket. Check `storage_url`.")]
    NoBucket(#[source] Cause),
    #[error("The object store refuses this server. Check its keys and permissions.")]
    Refused(#[source] Cause),
    #[error("The disk for files is full.")]
    Full(#[source] Cause),
    #[error("The object store made no progress for {} (`stall_timeout`).", format_duration(*.0))]
    Stalled(Duration),
    #[error("The object store failed.")]
    Unreachable(#[source] Cause),
}

impl Error {
    /// Whether this one object is lost. Otherwise the store is at fault, and may recover.
    pub fn is_loss(&self) -> bool {
        matches!(self, Self::Missing | Self::Damaged)
    }

    fn caused_by(cause: Cause) -> Self {
        tracing::warn!(cause = ?cause.to_string(), "the object store failed");
        let first: &dyn std::error::Error = &*cause;
        let chain = std::iter::successors(Some(first), |error| (*error).source());
        let kind = chain.filter_map(|error| error.downcast_ref().map(io::Error::kind)).last();
        use object_store::Error::{PermissionDenied, Unauthenticated};
        match (kind, cause.downcast_ref()) {
            (Some(io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded), _) => {
                Self::Full(cause)
            }
            (Some(io::ErrorKind::PermissionDenied), _)
            | (_, Some(PermissionDenied { .. } | Unauthenticated { .. })) => Self::Refused(cause),
            (_, Some(error)) if lacks_bucket(error) => Self::NoBucket(cause),
            _ => Self::Unreachable(cause),
        }
    }
}

/// `None` if the object is not there, though its store is.
pub(super) fn if_present<T>(answer: object_store::Result<T>) -> object_store::Result<Option<T>> {
    match answer {
        Err(error @ object_store::Error::NotFound { .. }) if !lacks_bucket(&error) => Ok(None),
        other => other.map(Some),
    }
}

/// The library has one error for a missing bucket and a missing key, and keeps S3's code as text.
fn lacks_bucket(error: &object_store::Error) -> bool {
    error.to_string().contains("NoSuchBucket")
}

impl From<object_store::Error> for Error {
    fn from(error: object_store::Error) -> Self {
        Self::caused_by(error.into())
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::caused_by(error.into())
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let (code, advice) = match error {
            Error::Missing | Error::Damaged => (
                Code::Internal,
                "Upload the file again to mend it, and have an admin run `themekeep verify`.",
            ),
            Error::Full(_) => (Code::Unavailable, "Free some space, and try again."),
            Error::Stalled(_) | Error::Detached => (Code::Unavailable, "Try again shortly."),
            Error::NoBucket(_) | Error::Refused(_) | Error::Unreachable(_) => {
                (Code::Unavailable, "The server's log has the cause. Try again shortly.")
            }
        };
        code.because(format!("{error} {advice}"))
    }
}
