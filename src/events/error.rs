//! Why a stream cannot be opened, or cannot go on just now.

use crate::model::Problem;
use crate::shares::Full;
use crate::store;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Full(#[from] Full),
    #[error(transparent)]
    Store(#[from] store::Error),
}

impl Error {
    pub(super) fn is_passing(&self) -> bool {
        match self {
            Self::Full(_) => true,
            Self::Store(error) => error.is_passing(),
        }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        match error {
            Error::Full(error) => error.into(),
            Error::Store(error) => error.into(),
        }
    }
}
