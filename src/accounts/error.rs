//! Why somebody was not let in, or an account was not changed.

use std::time::Duration;

use crate::model::{BadAppUser, Code, CollectionName, Problem};
use crate::store;

pub(super) type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("This token is unknown, expired or revoked. Ask an admin for a new one.")]
    TokenEnded,
    #[error(
        "This pass is unknown, has expired, or was ended. Get a new one from your app's server."
    )]
    PassEnded,
    #[error("{0}.")]
    BadPassUser(#[from] BadAppUser),
    #[error("`ttl_seconds` must be from 1 to {0}.")]
    BadPassLifetime(u64),
    #[error("Only a token can have the role app. Make a token, or choose another role.")]
    UserAsApp,
    #[error("A token with the role app has no grants. Leave them out, or choose the role none.")]
    AppWithGrants,
    #[error("There is no collection {:?} to grant a role in. Make it first, or leave that grant out.", .0.as_str())]
    NoCollection(CollectionName),
    #[error("A user or token has at most {0} grants. Give fewer, or a role for all collections.")]
    TooManyGrants(usize),
    #[error("Your sign-in has ended. Sign in again.")]
    SignInEnded,
    #[error("The name or the password is wrong, or the account is disabled.")]
    WrongPassword,
    #[error("There have been too many wrong passwords. Try again in {} seconds.", .0.as_secs() + 1)]
    TooManyGuesses(Duration),
    #[error("Too many passwords are being checked. Try again shortly.")]
    Busy,
    #[error(
        "This setup link has expired or was used. Restart the server for a new one, or sign in."
    )]
    SetupLinkEnded,
    #[error("This link has expired or was used. `themekeep user sign-in-link` makes another.")]
    LinkEnded,
    #[error("Passwords are turned off on this server. Use single sign-on.")]
    PasswordsOff,
    #[error(
        "{0} comes by single sign-on, and can only be disabled or enabled here. Change their groups or `oidc_rules`, or make another user."
    )]
    FromProvider(String),
    #[error("{0} is disabled. Enable them first, or make another user.")]
    UserDisabled(String),
    #[error("`current_password` is wrong.")]
    WrongCurrentPassword,
    #[error("A token has no password. Sign in as a user.")]
    TokenHasNoPassword,
    #[error("You have no password here: this server has them off, or you come by single sign-on.")]
    NoPassword,
    #[error("`password` must have {least} to {most} characters.")]
    PasswordLength { least: usize, most: usize },
    #[error("`expires_at` is in the past. Give a later time, or leave it out.")]
    ExpiryInThePast,
    #[error("There is already a user called {0}. Choose another name.")]
    NameTaken(String),
    #[error("{0} is the only admin. Make somebody else an admin first.")]
    LastAdmin(String),
    #[error("There is no such user. List the users for their ids.")]
    NoUser,
    #[error("There is no user called {0:?}.")]
    NoUserCalled(String),
    #[error("There is no such token. List the tokens for their ids.")]
    NoToken,
    #[error("a password could not be hashed: {0}")]
    Hashing(String),
    #[error(transparent)]
    BadName(Problem),
    #[error(transparent)]
    Store(#[from] store::Error),
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let detail = error.to_string();
        let code = match error {
            Error::TokenEnded | Error::PassEnded | Error::SignInEnded | Error::WrongPassword => {
                Code::Unauthenticated
            }
            Error::Busy => Code::Overloaded,
            Error::SetupLinkEnded | Error::LinkEnded | Error::PasswordsOff => Code::Forbidden,
            Error::WrongCurrentPassword
            | Error::BadPassUser(_)
            | Error::BadPassLifetime(_)
            | Error::UserAsApp
            | Error::AppWithGrants
            | Error::TooManyGrants(_)
            | Error::PasswordLength { .. }
            | Error::ExpiryInThePast => Code::InvalidRequest,
            Error::TokenHasNoPassword
            | Error::NoPassword
            | Error::FromProvider(_)
            | Error::UserDisabled(_) => Code::WrongState,
            Error::NameTaken(_) => Code::NameTaken,
            Error::LastAdmin(_) => Code::LastAdmin,
            Error::NoUser | Error::NoUserCalled(_) | Error::NoToken => Code::NotFound,
            Error::TooManyGuesses(left) => {
                let problem = Code::RateLimited.because(detail);
                return problem.with(|details| details.retry_after = Some(left));
            }
            Error::NoCollection(_) => {
                return Code::InvalidRequest.because(detail).for_reason("no_collection");
            }
            Error::Hashing(_) => return Self::internal(detail),
            Error::BadName(problem) => return problem,
            Error::Store(error) => return error.into(),
        };
        code.because(detail)
    }
}
