//! Why a release or a preview was not made or ended. Nothing has changed then.

use crate::accounts::Refusal;
use crate::model::{
    BadBase, Code, Denied, FieldError, Problem, Release, ReleaseState, Revision, TemplateId,
    Timestamp,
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
    #[error("{}", replaces_advice(*live, *approving))]
    Replaces { live: Option<Revision>, scheduled: Vec<Release>, approving: Option<TemplateId> },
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
    #[error(
        "This template has {0} releases in review, which is the limit. Cancel some, or have them reviewed."
    )]
    TooManyWaiting(u32),
    #[error("{}", why_not_in_review(.0))]
    NotInReview(Box<Release>),
    #[error(
        "A release that was sent later has the same `publish_at`, and would replace this one before it is live: see `scheduled`. Cancel that one, or reject this."
    )]
    Overtaken(Box<Release>),
    #[error("A rejection needs a `note`. Tell the author what to change.")]
    NoReason,
    #[error("`replaces` names template {0}, which is not in this request. Leave it out.")]
    NotInRequest(TemplateId),
    #[error(
        "`replaces` names template {0}, whose release has been cancelled. Read the review again."
    )]
    LeftRequest(TemplateId),
    #[error("`replaces` names template {0} twice. Name each once.")]
    ReplacesTwice(TemplateId),
    #[error(
        "This group also has templates that you cannot view. Ask somebody who is a publisher for all of it."
    )]
    PartlyHidden,
    #[error(transparent)]
    Refused(#[from] Refusal),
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

/// An approval gives `replaces` by template.
fn replaces_advice(live: Option<Revision>, approving: Option<TemplateId>) -> String {
    let value = live.map_or("null".to_owned(), |live| live.to_string());
    let value = approving.map(|id| format!("{{\"{id}\": {value}}}")).unwrap_or(value);
    match live {
        Some(live) => format!(
            "This release would replace revision {live}. If that is what you want, send `\"replaces\": {value}`."
        ),
        None => format!(
            "Nothing is live just before this release. To publish all the same, send `\"replaces\": {value}`."
        ),
    }
}

fn why_not_in_review(release: &Release) -> String {
    let by = release.review.as_ref().map(|review| &review.by);
    match (release.state, by, release.ended_at) {
        (ReleaseState::Expired, _, Some(at)) => format!(
            "This release was not approved by {at}, so it has expired and will not go live. Publish it again with new times."
        ),
        (ReleaseState::Rejected, Some(by), _) => {
            format!("{by} has rejected this release. Publish again to ask for another review.")
        }
        (ReleaseState::Cancelled, ..) => {
            "This release has been cancelled. Publish again to ask for another review.".to_owned()
        }
        (_, Some(by), _) => format!(
            "{by} has approved this release already. To take it back, cancel or withdraw it."
        ),
        _ => "This release needed no review. To take it back, cancel or withdraw it.".to_owned(),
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
            | Error::NoReason
            | Error::EmptyGroup => Code::InvalidRequest.because(detail),
            Error::NamedTwice(id) | Error::NotInRequest(id) | Error::ReplacesTwice(id) => {
                Code::InvalidRequest.because(detail).with(|it| it.template = Some(id))
            }
            Error::In(id, error) => Self::from(*error).with(|it| it.template = Some(id)),
            Error::Replaces { live, scheduled, .. } | Error::WouldBeUndone { live, scheduled } => {
                Code::ReleaseConflict.because(detail).with(|details| {
                    (details.live_revision, details.scheduled) = (Some(live), scheduled);
                })
            }
            Error::Overtaken(rival) => {
                Code::ReleaseConflict.because(detail).with(|it| it.scheduled = vec![*rival])
            }
            Error::LeftRequest(id) => {
                Code::WrongState.because(detail).with(|it| it.template = Some(id))
            }
            Error::PartlyHidden => Code::Forbidden.because(detail),
            Error::Refused(refusal) => refusal.into(),
            Error::Outgrown { errors, .. } => {
                Code::InvalidConfig.because(detail).with(|details| details.errors = errors)
            }
            Error::TooManyScheduled(_)
            | Error::TooManyWaiting(_)
            | Error::TooManyPreviews(_)
            | Error::GroupTooLarge(..) => Code::TooLarge.because(detail),
            Error::NoRelease | Error::NoPreview | Error::NoGroup => Code::NotFound.because(detail),
            Error::HasGoneLive
            | Error::NotYetLive
            | Error::NoLongerLive
            | Error::NotInReview(_) => Code::WrongState.because(detail),
            Error::NoRevision(error) => error.into(),
            Error::NoTemplate(error) => error.into(),
            Error::BadNote(problem) => problem,
            Error::Full(error) => error.into(),
            Error::History(error) => error.into(),
            Error::Store(error) => error.into(),
        }
    }
}
