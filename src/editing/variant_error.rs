//! Why an edit that concerns a variant's parent was not made.

use bytesize::ByteSize;

use crate::merge::Pointer;
use crate::model::{Code, Problem, Revision};

#[derive(Clone, Debug, thiserror::Error)]
pub enum VariantError {
    #[error("This template has no parent, so there is nothing to reset to. Give it one first.")]
    NoParent,
    #[error("This template's parent has been changed meanwhile. Read the template, and try again.")]
    ParentChanged,
    #[error(
        "It follows revision {0} of the parent already. Read the parent, and update to its latest revision."
    )]
    Ahead(Revision),
    #[error(
        "Neither the variant nor its parent has {0:?}. Name a field as in \"/colors/accent\", a whole array, or a file as in \"icons/send.png\"."
    )]
    UnknownPath(String),
    #[error("The variant has a value of its own in place of the section {:?}. Reset that.", .0.as_str())]
    InOwnValue(Pointer),
    #[error(
        "That revision changed the parent, which an undo does not. Set the parent again instead."
    )]
    UndoesParent,
    #[error("The update would write over its limit of {}, and nothing was written. Update to an earlier revision first, or detach some variants.", ByteSize(*.0 as u64))]
    UpdateTooLarge(usize),
}

impl From<VariantError> for Problem {
    fn from(error: VariantError) -> Self {
        use VariantError::*;
        let code = match error {
            NoParent | ParentChanged | UndoesParent => Code::WrongState,
            Ahead(_) => Code::VariantAhead,
            UnknownPath(_) | InOwnValue(_) => Code::InvalidRequest,
            UpdateTooLarge(_) => Code::TooLarge,
        };
        code.because(error.to_string())
    }
}
