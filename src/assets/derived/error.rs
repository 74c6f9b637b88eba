//! Why something could not be derived. All who waited for it get a copy.

use std::io;

use tokio::task::JoinError;

use crate::assets::blobs;
use crate::memory::Crowded;
use crate::model::{Code, Problem};
use crate::store;

pub(super) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("This node is busy preparing other files. Try again shortly.")]
    Busy,
    #[error(
        "A file was removed, or a schema replaced, while this was being made from it. Ask again."
    )]
    Outdated,
    /// An object is missing or damaged. Otherwise the same work may succeed later.
    #[error("{0}")]
    Lost(Problem),
    #[error("{0}")]
    Failed(Problem),
}

impl From<blobs::Error> for Error {
    fn from(error: blobs::Error) -> Self {
        if error.is_loss() { Self::Lost(error.into()) } else { Self::Failed(error.into()) }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        blobs::Error::from(error).into()
    }
}

impl From<JoinError> for Error {
    fn from(error: JoinError) -> Self {
        io::Error::from(error).into()
    }
}

impl From<store::Error> for Error {
    fn from(error: store::Error) -> Self {
        Self::Failed(error.into())
    }
}

impl From<Crowded> for Error {
    fn from(_: Crowded) -> Self {
        Self::Busy
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        match error {
            Error::Busy => Code::Overloaded.because(error.to_string()),
            Error::Outdated => Code::Unavailable.because(error.to_string()),
            Error::Lost(problem) | Error::Failed(problem) => problem,
        }
    }
}
