//! Why an upload is refused or an attempt ends, and which of these another attempt may get past.

use std::time::Duration;

use bytesize::ByteSize;
use humantime::format_duration;

use super::faults::Faults;
use crate::accounts::Refusal;
use crate::assets::{blobs, file_set};
use crate::jobs::Setback;
use crate::memory::Crowded;
use crate::model::{BadBase, Code, Denied, FileError, JobId, Problem, Revision};
use crate::shares::Full;
use crate::{editing, store};

pub(super) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(
        "`encoding` cannot be {0:?}. Give cp437, cp850, or a WHATWG label such as gbk, big5 or shift_jis."
    )]
    BadEncoding(String),
    #[error("`remove` cannot name {path:?}: {why}.")]
    BadRemoval { path: String, why: &'static str },
    /// As the HTTP layer has worded it.
    #[error(transparent)]
    Body(Problem),
    #[error("Nothing of the batch arrived for {} (`stall_timeout`). Send it again.", format_duration(*.0))]
    BodyStalled(Duration),
    #[error("The batch took longer than `upload_retention` to arrive. Send it again.")]
    ArrivedTooLate,
    #[error(
        "This template already has {0} uploads waiting (`upload_queue_length`). Try again when some have ended."
    )]
    QueueFull(usize),

    #[error("The batch is over the limit of {0} files (`max_batch_files`). Send it in parts.")]
    TooManyFiles(usize),
    #[error("The batch is over the limit of {0}, unpacked (`max_batch_size`). Send it in parts.")]
    TooManyBytes(ByteSize),
    #[error(
        "The form's names and removals are over the limit of {0} together, which follows `max_batch_files`. Send it in parts."
    )]
    TooManyNames(ByteSize),
    #[error(
        "The batch is not a ZIP archive, or is cut short ({0}). Make it again, and upload that."
    )]
    NotAnArchive(String),
    #[error(
        "The batch has no files, or only such as are skipped. Add some, or name files to `remove`."
    )]
    Empty,
    #[error(
        "The batch was exported from revision {0}, which this template does not have, as after a restore from a backup. Delete its `.themekeep` folder to upload it on your own base."
    )]
    ExportIsLost(Revision),
    #[error(
        "Another folder has been applied since this batch was merged, and nothing was written. Run `themekeep apply` again."
    )]
    AppliedSince,
    #[error(transparent)]
    BadFiles(#[from] Faults),

    #[error("There is no upload job {0}. Check the id.")]
    NoJob(JobId),
    #[error("This job has already ended. If it made a revision, undo that instead.")]
    AlreadyEnded,
    #[error("Only a failed job can be retried.")]
    NotFailed,
    #[error("This job's files are no longer kept (`upload_retention`). Upload them again.")]
    Expired,
    /// As when the database has gone back to before the job ended.
    #[error("The bytes of this batch are no longer in the store. Upload it again.")]
    StagingGone,

    /// The worker then starts again with the list.
    #[error("The batch cannot be checked without the list of the template's files.")]
    NeedsAllFiles,
    #[error("This attempt at the job is over.")]
    AttemptOver,
    #[error("The job's own hold ran out before it could be renewed (`watchdog_lease`).")]
    OwnHoldLapsed,
    #[error("The staged batch could not be read; the server's log has the cause.")]
    StagingUnreadable,
    #[error(transparent)]
    Panicked(#[from] tokio::task::JoinError),

    #[error(transparent)]
    Refusal(#[from] Refusal),
    #[error(transparent)]
    Denied(#[from] Denied),
    #[error(transparent)]
    BadBase(#[from] BadBase),
    #[error(transparent)]
    Full(#[from] Full),
    #[error(transparent)]
    Crowded(#[from] Crowded),
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error(transparent)]
    Blobs(#[from] blobs::Error),
    #[error(transparent)]
    Edit(editing::Error),
}

impl Error {
    pub(super) fn staging_unreadable(cause: impl std::fmt::Display) -> Self {
        tracing::warn!(%cause, "cannot read a staged batch");
        Self::StagingUnreadable
    }
}

impl From<editing::Error> for Error {
    fn from(error: editing::Error) -> Self {
        match error {
            editing::Error::Denied(denied) => Self::Denied(denied),
            editing::Error::Store(error) => Self::Store(error),
            editing::Error::Files(file_set::Error::CannotStand(files)) => {
                Faults::of(files.into_iter().map(blame_the_base)).into()
            }
            editing::Error::AttemptOver => Self::AttemptOver,
            other => Self::Edit(other),
        }
    }
}

/// The batch passed its own check, so the fault comes of keeping what others did since its base.
fn blame_the_base(mut fault: FileError) -> FileError {
    if let Some(other) = &fault.other {
        let why = format!(
            ". Somebody changed {other} after your base; upload on a newer base to undo that"
        );
        fault.message.push_str(&why);
    }
    fault
}

/// Whatever is not known to pass ends the job.
impl From<Error> for Setback {
    fn from(error: Error) -> Self {
        let may_pass = match &error {
            Error::Denied(Denied::Held { .. }) => return Self::Blocked,
            Error::AttemptOver | Error::OwnHoldLapsed => true,
            Error::StagingUnreadable | Error::Crowded(_) => true,
            Error::Store(error) => error.is_passing(),
            Error::Blobs(error) => !error.is_loss(),
            Error::Edit(editing::Error::TokensFilesChanged) => true,
            Error::Edit(error) => error.is_crowded_out(),
            _ => false,
        };
        let problem = Problem::from(error);
        if may_pass { Self::Passing(problem.detail) } else { Self::Final(problem) }
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        use Error::*;
        let code = match error {
            BadEncoding(_) | BadRemoval { .. } => Code::InvalidRequest,
            BodyStalled(_) | ArrivedTooLate => Code::RequestTimeout,
            QueueFull(_) => Code::Overloaded,
            TooManyFiles(_) | TooManyBytes(_) | TooManyNames(_) => Code::TooLarge,
            NotAnArchive(_) | Empty => Code::InvalidBatch,
            ExportIsLost(_) => Code::UnknownBase,
            AppliedSince => Code::RevisionMismatch,
            NoJob(_) => Code::NotFound,
            AlreadyEnded | NotFailed | Expired | StagingGone | AttemptOver => Code::WrongState,
            OwnHoldLapsed => Code::HoldLost,
            StagingUnreadable => Code::Unavailable,
            NeedsAllFiles => return Self::internal(error),
            Panicked(cause) => return Self::internal(cause),
            Body(problem) => return problem,
            BadFiles(error) => return error.into(),
            Refusal(error) => return error.into(),
            Denied(error) => return error.into(),
            BadBase(error) => return error.into(),
            Full(error) => return error.into(),
            Crowded(error) => return error.into(),
            Store(error) => return error.into(),
            Blobs(error) => return error.into(),
            Edit(error) => return error.into(),
        };
        code.because(error.to_string())
    }
}
