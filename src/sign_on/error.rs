//! Why a sign-on did not end in a sign-in. What the provider said goes only to the log.

use std::iter::successors;
use std::time::Duration;

use crate::accounts;
use crate::model::{Code, Problem};

pub(super) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("This server has no single sign-on. Set `oidc_issuer`, or sign in with a password.")]
    NotOffered,
    #[error("This sign-on was not begun in this browser, took too long, or is over. Start again.")]
    Stale,
    #[error("The identity provider did not sign you in. Start again, or ask who runs it.")]
    Declined,
    #[error(
        "The identity provider's answer could not be verified. Start again. The server's log says why."
    )]
    Unverified,
    #[error("None of your groups gives you a role here. Ask an admin.")]
    NoAccess,
    #[error("Your account here is disabled. Ask an admin.")]
    Disabled,
    #[error("The identity provider cannot be used now. Try again. The server's log says why.")]
    Unavailable,
    #[error("Too many sign-ons are under way. Try again shortly.")]
    Busy,
    #[error("There have been too many sign-ons from your address. Try again shortly.")]
    TooMany(Duration),
    #[error(transparent)]
    Accounts(#[from] accounts::Error),
}

impl Error {
    /// Logs the cause, for whoever runs the server.
    pub(super) fn because(self, cause: impl Into<Box<dyn std::error::Error>>) -> Self {
        tracing::warn!(cause = ?explain(&*cause.into()), "a sign-on failed");
        self
    }
}

/// With its sources, and cut short, since the provider chooses some of it.
pub(super) fn explain(error: impl std::error::Error) -> String {
    let sources = successors(error.source(), |&it| it.source());
    let whole = sources.fold(error.to_string(), |text, source| format!("{text}: {source}"));
    format!("{whole:.2000}")
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let detail = error.to_string();
        let reason = match error {
            Error::Stale => "stale",
            Error::Declined => "declined",
            Error::Unverified => "unverified",
            Error::NoAccess => "no_access",
            Error::Disabled => "disabled",
            Error::NotOffered => return Code::WrongState.because(detail),
            Error::Unavailable => return Code::ProviderUnavailable.because(detail),
            Error::Busy => return Code::Overloaded.because(detail),
            Error::TooMany(wait) => {
                return Code::RateLimited.because(detail).with(|it| it.retry_after = Some(wait));
            }
            Error::Accounts(error) => return error.into(),
        };
        Code::SignOnFailed.because(detail).with(|it| it.reason = Some(reason.to_owned()))
    }
}
