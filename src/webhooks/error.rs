//! Why a webhook was not made, found or changed.

use super::address::Unreachable;
use crate::model::{Code, FieldError, Problem};
use crate::store;

pub(super) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "`url` must be an http:// or https:// address of up to {0} bytes, such as https://app.example/hooks."
    )]
    BadUrl(usize),
    #[error("`url` cannot be used. {0}")]
    Address(#[from] Unreachable),
    #[error("`events` is empty. Name at least one, such as release.live.")]
    NoEvents,
    #[error("There are {0} webhooks already, which is the most. Delete one first.")]
    TooMany(usize),
    #[error("There is no such webhook. List the webhooks for their ids.")]
    NoWebhook,
    #[error("This webhook has no such delivery, or it is no longer kept. List its deliveries.")]
    NoDelivery,
    #[error(transparent)]
    Store(#[from] store::Error),
}

impl Error {
    /// The field at fault, and the rule that it breaks.
    fn field(&self) -> Option<(&'static str, &'static str)> {
        match self {
            Self::BadUrl(_) => Some(("/url", "format")),
            Self::Address(Unreachable::NotPublic(_)) => Some(("/url", "not_public")),
            Self::Address(Unreachable::NoAddress(_)) => Some(("/url", "unresolved")),
            Self::NoEvents => Some(("/events", "minItems")),
            _ => None,
        }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::BadUrl(_) | Error::Address(_) | Error::NoEvents => Code::InvalidRequest,
            Error::TooMany(_) => Code::WrongState,
            Error::NoWebhook | Error::NoDelivery => Code::NotFound,
            Error::Store(error) => return error.into(),
        };
        let field = error
            .field()
            .map(|(path, rule)| FieldError::new(path, error.to_string()).by_rule(rule, None));
        code.because(error.to_string()).with(|details| details.errors.extend(field))
    }
}
