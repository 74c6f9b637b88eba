//! Why variants were not updated or reset.

use crate::model::{Code, Problem, TemplateId};
use crate::{editing, store, templates};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error(transparent)]
    Template(#[from] templates::Error),
    #[error(transparent)]
    Edit(#[from] editing::Error),
    #[error("The variant {name:?} stops the update, and no variant was changed.")]
    Stopped { template: TemplateId, name: String, cause: Box<Problem> },
    #[error("`paths` is empty. Name at least one field or file.")]
    NoPaths,
    #[error("`paths` has {path:?}, which is neither a JSON Pointer nor a file's path: {reason}.")]
    BadPath { path: String, reason: &'static str },
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let detail = error.to_string();
        match error {
            Error::Store(error) => error.into(),
            Error::Template(error) => error.into(),
            Error::Edit(error) => error.into(),
            Error::Stopped { template, cause, .. } => {
                let cause = cause.with(|details| details.template = Some(template));
                Self { detail: format!("{detail} {}", cause.detail), ..cause }
            }
            Error::NoPaths | Error::BadPath { .. } => Code::InvalidRequest.because(detail),
        }
    }
}
