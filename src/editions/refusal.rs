//! Why a user who has no claim does not get one.

use crate::model::{Code, Problem, Timestamp};
use crate::store::SaleState;

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("This theme is not published, so its edition cannot be claimed.")]
    NotLive,
    #[error("This theme ended at {0}, so its edition cannot be claimed.")]
    Ended(Timestamp),
    #[error("This edition opens at {0}. Claim it then.")]
    NotOpen(Timestamp),
    #[error("This edition closed at {0}.")]
    Closed(Timestamp),
    #[error("This edition is sold out.")]
    SoldOut,
}

impl Refusal {
    /// `None` if a claim can be made.
    pub(super) fn of(state: &SaleState) -> Option<Self> {
        let SaleState { edition, is_live, ends_at, now, .. } = *state;
        let is_past = |time: &Timestamp| *time <= now;
        (!is_live)
            .then_some(Self::NotLive)
            .or(ends_at.filter(is_past).map(Self::Ended))
            .or(edition.closes_at.filter(is_past).map(Self::Closed))
            .or(edition.opens_at.filter(|time| !is_past(time)).map(Self::NotOpen))
            .or(edition.is_sold_out().then_some(Self::SoldOut))
    }
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        let reason = match refusal {
            Refusal::SoldOut => return Code::SoldOut.because(refusal.to_string()),
            Refusal::NotLive => "not_live",
            Refusal::Ended(_) => "ended",
            Refusal::NotOpen(_) => "not_open",
            Refusal::Closed(_) => "closed",
        };
        let problem = Code::EditionClosed.because(refusal.to_string());
        problem.for_reason(reason)
    }
}
