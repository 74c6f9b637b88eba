//! Why a release or a preview was not made or ended. Nothing has changed then.

use crate::model::{
    BadBase, Code, Denied, FieldError, Problem, Release, Revision, TemplateId, Timestamp,
};
use crate::shares::Full;
use crate::{store, templates};

pub(super) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "`publish_at` is {0}, which is more than ten minutes ago. Correct it, or leave it out to publish now."
    )]
    PastDate(Timestamp),
    #[error("`ends_at` is {0}, which has passed. Give a later time, or null for no end.")]
    PastEnd(Timestamp),
    #[error(
        "`ends_at` is {end}, which is not after the start at {start}. Give a later time, or null for no end."
    )]
    EndsFirst { start: Timestamp, end: Timestamp },
    #[error("`items` is empty. Name at least one template.")]
    EmptyGroup,
    #[error("`items` names template {0} twice. Name each once.")]
    NamedTwice(TemplateId),
    /// A limit, and what it counts.
    #[error("A group may have {0} {1}, and this one has more. Split it.")]
    GroupTooLarge(usize, &'static str),
    #[error("No releases have this `group`. Find it in the schedule.")]
    NoGroup,
    #[error("`ttl_seconds` must be from 1 to {0}.")]
    BadLifetime(u32),
    #[error("This template has {0} previews, which is the limit. Revoke some.")]
    TooManyPreviews(u64),
    #[error("This template has no such preview. It may have expired, or been revoked already.")]
    NoPreview,
    /// The refusal of one item of a group.
    #[error("{1}")]
    In(TemplateId, Box<Error>),
    /// `live` is what apps get just before the release. `scheduled` would undo it, and are given
    /// along with a wrong `replaces` so that one more request is enough.
    #[error("{}", replaces_advice(*live))]
    Replaces { live: Option<Revision>, scheduled: Vec<Release> },
    #[error(
        "An older revision is scheduled, and would undo this release: see `scheduled`. Send `\"pending\": \"cancel\"` to call that off, or `\"pending\": \"keep\"`."
    )]
    WouldBeUndone { live: Option<Revision>, scheduled: Vec<Release> },
    #[error(
        "Revision {revision} is not valid by the current version of its schema, so apps might not get its colours as hex: see `errors`. Publish a later revision, or have an admin store a version that allows this one."
    )]
    Outgrown { revision: Revision, errors: Vec<FieldError> },
    #[error("This template has {0} releases scheduled, which is the limit. Cancel some.")]
    TooManyScheduled(usize),
    #[error("This template has no such release. List its releases.")]
    NoRelease,
    #[error(
        "This release has gone live, so it is too late to cancel it. To take it back, publish another revision, or POST to its `/withdraw`."
    )]
    HasGoneLive,
    #[error("This release has not gone live. To cancel it, DELETE it.")]
    NotYetLive,
    #[error("Another release has replaced this one, and is live. List the releases again.")]
    NoLongerLive,
    #[error(transparent)]
    NoRevision(#[from] BadBase),
    #[error(transparent)]
    NoTemplate(#[from] Denied),
    #[error(transparent)]
    BadNote(Problem),
    #[error(transparent)]
    Full(#[from] Full),
    #[error(transparent)]
    History(#[from] templates::Error),
    #[error(transparent)]
    Store(#[from] store::Error),
}

fn replaces_advice(live: Option<Revision>) -> String {
    match live {
        Some(live) => format!(
            "This release would replace revision {live}. If that is what you want, send `\"replaces\": {live}`."
        ),
        None => "Nothing is live just before this release. To publish all the same, send `\"replaces\": null`.".to_owned(),
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let detail = error.to_string();
        match error {
            Error::PastDate(_)
            | Error::PastEnd(_)
            | Error::EndsFirst { .. }
            | Error::BadLifetime(_)
            | Error::EmptyGroup => Code::InvalidRequest.because(detail),
            Error::NamedTwice(id) => {
                Code::InvalidRequest.because(detail).with(|it| it.template = Some(id))
            }
            Error::In(id, error) => Self::from(*error).with(|it| it.template = Some(id)),
            Error::Replaces { live, scheduled } | Error::WouldBeUndone { live, scheduled } => {
                Code::ReleaseConflict.because(detail).with(|details| {
                    (details.live_revision, details.scheduled) = (Some(live), scheduled);
                })
            }
            Error::Outgrown { errors, .. } => {
                Code::InvalidConfig.because(detail).with(|details| details.errors = errors)
            }
            Error::TooManyScheduled(_) | Error::TooManyPreviews(_) | Error::GroupTooLarge(..) => {
                Code::TooLarge.because(detail)
            }
            Error::NoRelease | Error::NoPreview | Error::NoGroup => Code::NotFound.because(detail),
            Error::HasGoneLive | Error::NotYetLive | Error::NoLongerLive => {
                Code::WrongState.because(detail)
            }
            Error::NoRevision(error) => error.into(),
            Error::NoTemplate(error) => error.into(),
            Error::BadNote(problem) => problem,
            Error::Full(error) => error.into(),
            Error::History(error) => error.into(),
            Error::Store(error) => error.into(),
        }
    }
}
