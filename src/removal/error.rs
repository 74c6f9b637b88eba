//! Why something cannot be removed.

use crate::assets::erasure;
use crate::model::{Code, Problem};
use crate::store;

pub(super) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "No file has this SHA-256. Take it from the file's URL, its template's list of assets, or the list of rooms."
    )]
    NoBlob,
    #[error("Only a template in the trash can be purged. Move it there first.")]
    NotTrashed,
    #[error(
        "The file is taken down, and nobody can fetch it, but not all of its bytes are erased yet: {0} Send this again to finish."
    )]
    NotErased(#[source] erasure::Error),
    #[error(transparent)]
    Store(#[from] store::Error),
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::NoBlob => Code::NotFound,
            Error::NotTrashed => Code::WrongState,
            Error::NotErased(_) => Code::Unavailable,
            Error::Store(error) => return error.into(),
        };
        code.because(error.to_string())
    }
}
