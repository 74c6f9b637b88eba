//! Tells a database that is away or full from a fault of ours.

use sea_orm::sqlx::error::DatabaseError;
use sea_orm::{DbErr, RuntimeErr, SqlxError, SqlxSqliteError};

use crate::model::{Code, Denied, Problem, TemplateId};

const SQLITE_BUSY: u32 = 5;
const SQLITE_IOERR: u32 = 10;
const SQLITE_FULL: u32 = 13;
const SQLITE_CANTOPEN: u32 = 14;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Nothing was written, unless the outcome is unknown.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Error {
    #[error("The database cannot be reached, and nothing was written. Try again shortly.")]
    Unreachable,
    #[error(
        "The database's disk is full, and nothing was written. Free some space, and try again."
    )]
    DiskFull,
    #[error(
        "The database failed while it was saving this. Send it again with the same `Idempotency-Key`."
    )]
    OutcomeUnknown,
    /// An earlier request has recorded its outcome under this one's idempotency key.
    #[error(
        "This `Idempotency-Key` was used for a different request. Use a new key for each new request."
    )]
    KeyTaken,
    #[error("{}", Denied::NoTemplate(*.0))]
    NoTemplate(TemplateId),
    /// A statement that the database refuses, or a stored value that cannot be read.
    #[error("{0}")]
    Fault(String),
}

impl Error {
    /// Whether the same work may succeed a little later.
    pub fn is_passing(&self) -> bool {
        matches!(self, Self::Unreachable | Self::DiskFull | Self::OutcomeUnknown)
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let code = match error {
            Error::Unreachable | Error::DiskFull => Code::Unavailable,
            Error::OutcomeUnknown => Code::OutcomeUnknown,
            Error::NoTemplate(_) => Code::NotFound,
            Error::KeyTaken => Code::IdempotencyMismatch,
            Error::Fault(cause) => return Self::internal(cause),
        };
        code.because(error.to_string())
    }
}

impl From<DbErr> for Error {
    fn from(error: DbErr) -> Self {
        if is_disk_full(&error) {
            tracing::error!(%error, "the database's disk is full");
            Self::DiskFull
        } else if is_passing(&error) {
            tracing::warn!(%error, "the database is unavailable");
            Self::Unreachable
        } else {
            Self::Fault(error.to_string())
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::Fault(format!("stored JSON is damaged: {error}"))
    }
}

pub(super) fn is_duplicate(error: &DbErr) -> bool {
    refusal(error).is_some_and(DatabaseError::is_unique_violation)
}

pub(super) fn is_disk_full(error: &DbErr) -> bool {
    refusal(error).is_some_and(|refusal| match sqlite_code(refusal) {
        Some(code) => code == SQLITE_FULL,
        None => refusal.code().as_deref() == Some("53100"),
    })
}

fn is_passing(error: &DbErr) -> bool {
    let Some(refusal) = refusal(error) else {
        let is_ours = matches!(
            driver_error(error),
            None | Some(SqlxError::ColumnDecode { .. } | SqlxError::ColumnNotFound(_))
        );
        return !is_ours || matches!(error, DbErr::ConnectionAcquire(_));
    };
    // Connection, transaction state (read-only after a failover, idle too long), deadlock,
    // resources, lock timeout, shutdown and I/O.
    const PASSING_CLASSES: [&str; 7] = ["08", "25", "40", "53", "55", "57", "58"];
    match sqlite_code(refusal) {
        Some(code) => matches!(code, SQLITE_BUSY | SQLITE_IOERR | SQLITE_CANTOPEN),
        None => refusal
            .code()
            .is_some_and(|code| PASSING_CLASSES.iter().any(|class| code.starts_with(class))),
    }
}

fn driver_error(error: &DbErr) -> Option<&SqlxError> {
    match error {
        DbErr::Conn(RuntimeErr::SqlxError(error))
        | DbErr::Exec(RuntimeErr::SqlxError(error))
        | DbErr::Query(RuntimeErr::SqlxError(error)) => Some(error),
        _ => None,
    }
}

fn refusal(error: &DbErr) -> Option<&(dyn DatabaseError + 'static)> {
    driver_error(error)?.as_database_error()
}

/// The primary result code, which is the low byte of the extended one.
fn sqlite_code(refusal: &(dyn DatabaseError + 'static)) -> Option<u32> {
    let extended: u32 = refusal.try_downcast_ref::<SqlxSqliteError>()?.code()?.parse().ok()?;
    Some(extended & 0xff)
}
