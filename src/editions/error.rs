//! Why an edition was not read or changed, or a claim was not decided.

use serde_json::json;

use crate::merge::Json;
use crate::model::{Code, FieldError, Problem};
use crate::store;

pub(super) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("There is no such limited edition. A theme that has none needs no claim.")]
    NoEdition,
    #[error("`stock` must be at least 1. To stop a sale, set `closes_at`.")]
    StockTooSmall,
    #[error("`stock` must be at most {0}.")]
    StockTooLarge(i64),
    #[error("`closes_at` must be after `opens_at`.")]
    ClosesTooEarly,
    #[error(
        "`stock` cannot fall below the {0} that are claimed. To stop the sale, set `closes_at`."
    )]
    StockBelowClaims(i64),
    #[error(
        "An edition that has claims cannot be removed, and this has {0}. To stop the sale, set `closes_at`."
    )]
    HasClaims(i64),
    #[error("This template has an edition already. Read it, and send its ETag in `If-Match`.")]
    Unseen,
    #[error("The edition has been changed or removed since you read it. Read it again.")]
    Changed,
    #[error("This node has its limit of {0} waiting claims for this edition. Try again shortly.")]
    QueueFull(usize),
    #[error(
        "Other requests kept taking these idempotency keys, and nothing was written. Try again shortly."
    )]
    Busy,
    #[error(transparent)]
    Store(#[from] store::Error),
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let detail = error.to_string();
        let at_field = |code: Code, path: &str, rule: &str, limit: Option<i64>| {
            let limit = limit.map(|limit| Json::of(&json!(limit)));
            let error = FieldError::new(path, &detail).by_rule(rule, limit);
            code.because(&detail).with(|details| details.errors.push(error))
        };
        let invalid = Code::InvalidRequest;
        match error {
            Error::StockTooSmall => at_field(invalid, "/stock", "minimum", Some(1)),
            Error::StockTooLarge(most) => at_field(invalid, "/stock", "maximum", Some(most)),
            Error::ClosesTooEarly => at_field(invalid, "/closes_at", "after_opens_at", None),
            Error::StockBelowClaims(claimed) => {
                at_field(Code::WrongState, "/stock", "claimed", Some(claimed))
            }
            Error::NoEdition => Code::NotFound.because(detail),
            Error::HasClaims(_) => Code::WrongState.because(detail),
            Error::Unseen => Code::BaseRequired.because(detail),
            Error::Changed => Code::RevisionMismatch.because(detail),
            Error::QueueFull(_) | Error::Busy => Code::Overloaded.because(detail),
            Error::Store(error) => error.into(),
        }
    }
}
