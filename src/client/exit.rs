//! The exit codes of the commands that a CI job runs. They are stable: jobs branch on them.

use std::fmt::Display;
use std::process::ExitCode;

use crate::model::{Code, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Failed = 1,
    /// As clap exits for a bad flag.
    Usage = 2,
    /// Somebody has to choose between two people's work.
    Conflict = 3,
    /// The folder, or the config, has to be mended.
    Refused = 4,
    /// The same command may succeed later.
    TryLater = 5,
    NotAllowed = 6,
}

/// An error that knows its exit code.
#[derive(Debug, thiserror::Error)]
#[error("{message}")]
pub struct Failure {
    pub exit: Exit,
    message: String,
    /// For `--json`, if the server or a check has given one.
    pub(super) problem: Option<Problem>,
}

impl Exit {
    pub fn because(self, message: impl Display) -> anyhow::Error {
        Failure { exit: self, message: message.to_string(), problem: None }.into()
    }

    /// The same error, for a command in which it means something else.
    pub fn instead(self, error: anyhow::Error) -> anyhow::Error {
        let problem = problem_in(&error).cloned();
        Failure { exit: self, message: format!("{error:#}"), problem }.into()
    }

    pub fn of(error: &anyhow::Error) -> Self {
        match (error.downcast_ref::<Failure>(), problem_in(error)) {
            (Some(failure), _) => failure.exit,
            (None, Some(problem)) => problem.code.into(),
            (None, None) => Self::Failed,
        }
    }
}

pub(super) fn problem_in(error: &anyhow::Error) -> Option<&Problem> {
    error.downcast_ref().or_else(|| error.downcast_ref::<Failure>()?.problem.as_ref())
}

impl From<Code> for Exit {
    fn from(code: Code) -> Self {
        use Code::*;
        match (code, code.status()) {
            (InvalidBatch | InvalidConfig | InvalidSchema, _) => Self::Refused,
            (AssetInUse | TakenDown | TooLarge, _) => Self::Refused,
            (HoldLost, _) | (_, 408 | 423 | 429 | 503) => Self::TryLater,
            (_, 409 | 412) => Self::Conflict,
            (_, 401 | 403) => Self::NotAllowed,
            _ => Self::Failed,
        }
    }
}

impl From<Exit> for ExitCode {
    fn from(exit: Exit) -> Self {
        Self::from(exit as u8)
    }
}
