//! Users, API tokens, rooms' passes, sign-ins, the first-run setup link, and who may do what.
//!
//! The database holds no secret that works, and no fast hash of a password.

mod access;
mod callers;
mod error;
mod grants;
mod guesses;
mod identities;
mod links;
mod passes;
mod passwords;
mod refusal;
mod secrets;
mod service;
mod setup;
mod sign_ins;
mod tokens;
mod users;

pub use access::{Action, Resource, acting_user, authorize, permitted, visible};
pub use callers::Credential;
pub use error::Error;
pub use identities::{Admission, Identities, Vouched};
pub use links::UseLink;
pub use passes::{CreatePass, CreatedPass, PassRecord};
pub use refusal::Refusal;
pub use secrets::{SealedKey, random_secret};
pub use service::Accounts;
pub use setup::Setup;
pub use sign_ins::{SignIn, SignedIn};
pub use tokens::{CreateToken, CreatedToken, TokenRecord};
pub use users::{ChangePassword, ChangeUser, CreateUser};
