//! Why an edit was not made.

use super::VariantError;
use crate::assets::file_set;
use crate::memory::Crowded;
use crate::merge::Pointer;
use crate::model::{
    AssetPath, BadBase, BadLineage, Code, Conflict, Denied, FieldError, Problem, Revision,
    TemplateId,
};
use crate::shares::Full;
use crate::templates::rules::Invalid;
use crate::{store, templates};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] store::Error),
    #[error(transparent)]
    Denied(#[from] Denied),
    #[error(transparent)]
    BadBase(#[from] BadBase),
    #[error(transparent)]
    Invalid(#[from] Invalid),
    #[error(transparent)]
    Files(#[from] file_set::Error),
    #[error(transparent)]
    Crowded(#[from] Crowded),
    #[error(transparent)]
    BadLineage(#[from] BadLineage),
    #[error(transparent)]
    Variant(#[from] VariantError),
    /// Any that has no variant of its own here.
    #[error(transparent)]
    Template(templates::Error),
    /// There is at least one conflict.
    #[error("{:?}{} changed since your base, so nothing was written. Choose between the values in `conflicts`, and write again on revision {revision}.",
        conflicts[0].path, and_more(conflicts.len() - 1))]
    Conflict { revision: Revision, conflicts: Vec<Conflict> },
    #[error("The config names {:?} at {:?}. Change that value first.", path.as_str(), at.as_str())]
    FileInUse { path: AssetPath, at: Pointer },
    #[error("Revision 1 made the template, and cannot be undone. Trash the template instead.")]
    UndoesCreation,
    #[error(
        "This template's slug is {0:?}, and a slug never changes. Leave `slug` out, or copy the template."
    )]
    SlugIsFixed(String),
    /// The job has been taken over, cancelled or ended.
    #[error("This attempt at the job is over.")]
    AttemptOver,
    #[error(
        "The template's tokens files changed while the batch was read, and nothing was written. Try again."
    )]
    TokensFilesChanged,
    #[error(
        "Another writer kept this template locked, and nothing was written. Try again shortly."
    )]
    Busy,
    #[error(
        "{0} edits (edit_queue_length) are waiting for this template, and yours was not written. Try again shortly."
    )]
    QueueFull(usize),
    #[error(transparent)]
    NodeFull(#[from] Full),
    #[error("Template {0} is named twice. Join its patches into one.")]
    NamedTwice(TemplateId),
    /// Of an edit to several templates.
    #[error("{1}")]
    In(TemplateId, Box<Error>),
}

fn and_more(count: usize) -> String {
    if count == 0 { String::new() } else { format!(" and {count} more") }
}

impl Error {
    /// Whether it lost only to other work, and may succeed as it is a little later.
    pub fn is_crowded_out(&self) -> bool {
        matches!(self, Self::Busy | Self::QueueFull(_) | Self::NodeFull(_) | Self::Crowded(_))
    }

    pub(super) fn at(self, template: TemplateId) -> Self {
        Self::In(template, Box::new(self))
    }
}

impl From<templates::Error> for Error {
    fn from(error: templates::Error) -> Self {
        match error {
            templates::Error::Store(error) => error.into(),
            templates::Error::Denied(error) => error.into(),
            templates::Error::BadBase(error) => error.into(),
            templates::Error::Invalid(error) => error.into(),
            templates::Error::Crowded(error) => error.into(),
            other => Self::Template(other),
        }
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
            Error::Store(error) => error.into(),
            Error::Denied(error) => error.into(),
            Error::BadBase(error) => error.into(),
            Error::Invalid(error) => error.into(),
            Error::Files(error) => error.into(),
            Error::Crowded(error) => error.into(),
            Error::BadLineage(error) => error.into(),
            Error::Variant(error) => error.into(),
            Error::Template(error) => error.into(),
            Error::Conflict { revision, conflicts } => {
                Code::EditConflict.because(detail).with(|details| {
                    (details.revision, details.conflicts) = (Some(revision), conflicts)
                })
            }
            Error::FileInUse { path, at } => {
                let error = FieldError::new(at, format!("names {:?}", path.as_str()));
                Code::AssetInUse.because(detail).with(|details| details.errors = vec![error])
            }
            Error::UndoesCreation | Error::SlugIsFixed(_) | Error::AttemptOver => {
                Code::WrongState.because(detail)
            }
            Error::Busy | Error::TokensFilesChanged => Code::TemplateBusy.because(detail),
            Error::QueueFull(_) | Error::NodeFull(_) => Code::Overloaded.because(detail),
            Error::NamedTwice(_) => Code::InvalidRequest.because(detail),
            Error::In(template, error) => {
                Self::from(*error).with(|details| details.template = Some(template))
            }
        }
    }
}
