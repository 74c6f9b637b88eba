//! Why a room was not read or changed.

use std::time::Duration;

use crate::memory::Crowded;
use crate::model::{BadBase, Code, Conflict, Problem, Revision};
use crate::shares::Full;
use crate::templates::rules::Invalid;
use crate::{delivery, store};

pub(super) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    /// There is at least one conflict.
    #[error("{:?} changed since your base, so nothing was written. Choose between the values in `conflicts`, and write again on revision {revision}.", conflicts[0].path)]
    Conflict { revision: Revision, conflicts: Vec<Conflict> },
    #[error("{}", bad_base(.0))]
    BadBase(#[from] BadBase),
    #[error("That theme is not published. Choose one from the catalogue at /themes.")]
    ThemeUnavailable,
    #[error("That theme has ended. Choose one from the catalogue at /themes.")]
    ThemeEnded,
    #[error(
        "That theme is a limited edition, and only for a user who has claimed it. Claim it first, and with a token, name that user in `?user=`."
    )]
    NotClaimed,
    #[error("A room's overrides are limited to {} KiB. Override fewer fields.", .0 >> 10)]
    TooLarge(usize),
    #[error("The room has been deleted, which ended this pass.")]
    PassEnded,
    #[error("No room has this address. It changes when a room is deleted; read the room again.")]
    NoLook,
    #[error("This user has sent too many requests for this room. Try again in {} seconds.", .0.as_secs() + 1)]
    TooManyRequests(Duration),
    #[error("Other nodes kept writing to these rooms, and nothing was written. Try again shortly.")]
    Busy,
    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error(transparent)]
    Full(#[from] Full),
    #[error(transparent)]
    Crowded(#[from] Crowded),
    #[error(transparent)]
    Store(#[from] store::Error),
    /// The theme could not be loaded. All the edits that needed it share this.
    #[error(transparent)]
    Theme(Problem),
}

fn bad_base(error: &BadBase) -> String {
    match error {
        BadBase::Unknown { base, current } => format!(
            "This room is at revision {current}, and does not remember a revision {base}. Read it, and send the revision that you got."
        ),
        BadBase::Stale { base, current } => {
            format!("The room is at revision {current}, not {base}. Read it again.")
        }
    }
}

impl From<delivery::Error> for Error {
    fn from(error: delivery::Error) -> Self {
        Self::Theme(error.into())
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Store(error.into())
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let detail = error.to_string();
        match error {
            Error::Conflict { revision, conflicts } => {
                Code::EditConflict.because(detail).with(|details| {
                    (details.revision, details.conflicts) = (Some(revision), conflicts)
                })
            }
            Error::BadBase(error) => Self { detail, ..error.into() },
            Error::ThemeUnavailable | Error::ThemeEnded => {
                let reason = if matches!(error, Error::ThemeEnded) { "ended" } else { "not_live" };
                Code::ThemeUnavailable.because(detail).for_reason(reason)
            }
            Error::NotClaimed => Code::NotClaimed.because(detail),
            Error::TooLarge(_) => Code::TooLarge.because(detail),
            Error::PassEnded => Code::Unauthenticated.because(detail),
            Error::NoLook => Code::NotFound.because(detail),
            Error::TooManyRequests(wait) => {
                Code::RateLimited.because(detail).with(|details| details.retry_after = Some(wait))
            }
            Error::Busy => Code::Overloaded.because(detail),
            Error::Invalid(error) => error.into(),
            Error::Full(error) => error.into(),
            Error::Crowded(error) => error.into(),
            Error::Store(error) => error.into(),
            Error::Theme(problem) => problem,
        }
    }
}
