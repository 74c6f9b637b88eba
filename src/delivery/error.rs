//! Why an app cannot have what it asked for.

use std::io;

use crate::assets::derived;
use crate::memory::Crowded;
use crate::model::{Code, Problem, Revision, TakenDown};
use crate::shares::Full;
use crate::{store, templates};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("No theme is published at this address. Check the id, or publish a release.")]
    NotPublished,
    #[error(
        "Revision {0} of this theme has not been live, or was withdrawn. Leave out `revision` for the live one."
    )]
    NotReleased(Revision),
    #[error(
        "No preview has this address. It may have expired or been revoked; ask a publisher for another."
    )]
    NoPreview,
    #[error(
        "No published theme names this file. Fetch the theme again, or name the file in the config as `asset:PATH` or `asset:FOLDER/`, and publish."
    )]
    NoFile,
    #[error("This template has no such revision. List its revisions.")]
    NoRevision,
    #[error(
        "Only a theme whose schema is or extends `chat-room` has design tokens. Fetch its JSON."
    )]
    NoTokens,
    #[error(transparent)]
    TakenDown(#[from] TakenDown),
    #[error(transparent)]
    Full(#[from] Full),
    #[error(transparent)]
    Crowded(#[from] Crowded),
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error(transparent)]
    History(#[from] templates::Error),
    #[error(transparent)]
    Derived(#[from] derived::Error),
    #[error("cannot render a theme: {0}")]
    Render(#[from] io::Error),
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Store(error.into())
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        match error {
            Error::NotPublished
            | Error::NotReleased(_)
            | Error::NoPreview
            | Error::NoFile
            | Error::NoRevision
            | Error::NoTokens => Code::NotFound.because(error.to_string()),
            Error::TakenDown(error) => error.into(),
            Error::Full(error) => error.into(),
            Error::Crowded(error) => error.into(),
            Error::Store(error) => error.into(),
            Error::History(error) => error.into(),
            Error::Derived(error) => error.into(),
            Error::Render(_) => Self::internal(error),
        }
    }
}
