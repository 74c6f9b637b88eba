//! Why a room's picture is not taken, or not served.

use std::io;
use std::time::Duration;

use humantime::format_duration;
use tokio::task::JoinError;

use crate::assets::{blobs, pixels};
use crate::memory::Crowded;
use crate::model::{Code, Problem, TakenDown};
use crate::store;

pub(super) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("The picture is over the limit of 20 MiB. Save it smaller, or as a JPEG.")]
    TooLarge,
    #[error(
        "The picture stopped arriving, or fell {} (stall_timeout) behind 32 KiB a second. Send it again, or a smaller one.",
        format_duration(*.0)
    )]
    TooSlow(Duration),
    #[error("{0}")]
    CutOff(Problem),
    #[error(
        "The body is no JPEG, PNG, WebP, GIF, BMP or TIFF that can be read. Send the file's own bytes, not a form, and save an SVG, HEIC or AVIF as a JPEG or PNG first."
    )]
    NoPicture,
    #[error("This picture cannot be used: {0}.")]
    Pixels(pixels::Error),
    #[error("An admin has taken this picture down. Choose another.")]
    Refused,
    #[error(
        "This room's overrides name all {0} pictures that it may have (max_room_pictures). Take one out of them first."
    )]
    AllNamed(usize),
    #[error(
        "This room has the {quota} pictures that it may have (max_room_pictures), and the unused ones were only just uploaded. Try again in a minute."
    )]
    AllNew { quota: usize, wait: Duration },
    #[error("The room was deleted while this picture was on its way, and nothing was written.")]
    RoomDeleted,
    #[error(
        "The picture that this Idempotency-Key uploaded has since been erased. Upload it again with a new key."
    )]
    Erased,
    #[error("This node is busy with other pictures, and nothing was written. Try again shortly.")]
    Busy,
    #[error("No room shows this picture. Fetch the room's look again for its current address.")]
    NotShown,
    #[error(transparent)]
    TakenDown(#[from] TakenDown),
    #[error(transparent)]
    Blobs(#[from] blobs::Error),
    #[error(transparent)]
    Store(#[from] store::Error),
}

impl From<pixels::Error> for Error {
    fn from(error: pixels::Error) -> Self {
        if error == pixels::Error::BeyondUs { Self::NoPicture } else { Self::Pixels(error) }
    }
}

impl From<Crowded> for Error {
    fn from(_: Crowded) -> Self {
        Self::Busy
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self::Blobs(error.into())
    }
}

impl From<JoinError> for Error {
    fn from(error: JoinError) -> Self {
        io::Error::from(error).into()
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::TooLarge | Error::Pixels(pixels::Error::TooManyPixels { .. }) => Code::TooLarge,
            Error::TooSlow(_) => Code::RequestTimeout,
            Error::NoPicture | Error::Pixels(_) => Code::InvalidPicture,
            Error::Refused | Error::TakenDown(_) => Code::TakenDown,
            Error::AllNamed(_) => Code::TooManyPictures,
            Error::AllNew { wait, .. } => {
                let problem = Code::TooManyPictures.because(error.to_string());
                return problem.with(|details| details.retry_after = Some(wait));
            }
            Error::RoomDeleted | Error::Erased => Code::WrongState,
            Error::Busy => Code::Overloaded,
            Error::NotShown => Code::NotFound,
            Error::CutOff(problem) => return problem,
            Error::Blobs(error) => return error.into(),
            Error::Store(error) => return error.into(),
        };
        code.because(error.to_string())
    }
}
