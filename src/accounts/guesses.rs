//! Checks a user's password, and limits wrong guesses.
//!
//! Attempts are counted in the database before they are checked, so neither several nodes nor
//! parallel requests get more of them.

use std::time::Duration;

use super::error::{Error, Result};
use super::passwords::Passwords;
use crate::model::{Actor, AuditAction, Sha256, fold_case};
use crate::store::{Store, StoredUser};

const WINDOW: Duration = Duration::from_secs(300);
/// Wrong passwords in one window. The limit on a name from one address comes first, so that one
/// guesser cannot lock the user out everywhere.
const PER_NAME_AND_ADDRESS: i64 = 10;
const PER_ADDRESS: i64 = 100;
const PER_NAME: i64 = 50;

/// The user, if the password is right and they are not disabled.
pub(super) async fn check(
    store: &Store,
    passwords: &Passwords,
    (name, password): (&str, &str),
    address: &str,
) -> Result<Option<StoredUser>> {
    let found = store.user_named(name).await?.filter(|found| found.user.identity.is_none());
    let hash = found.as_ref().map(|found| found.password_hash.clone());
    // A name's guesses are counted for each password that it has, so a reset ends its lock.
    let target = hash.clone().unwrap_or_else(|| fold_case(name));
    let counter =
        |target: &str, address: &str| Sha256::of_parts(&[target.as_bytes(), address.as_bytes()]);
    let limits = [
        (counter(&target, address), PER_NAME_AND_ADDRESS),
        (counter("", address), PER_ADDRESS),
        (counter(&target, ""), PER_NAME),
    ];
    for (counter, limit) in limits {
        let (attempts, left) = store.count_attempt(counter, WINDOW).await?;
        if attempts > limit {
            return Err(Error::TooManyGuesses(left));
        }
    }

    let matches = passwords.matches(password, hash).await?;
    let Some(found) = found else { return Ok(None) };
    if matches && !found.user.disabled {
        store.uncount_attempts(limits.map(|(counter, _)| counter)).await?;
        return Ok(Some(found));
    }
    let (transaction, guesser) = (store.begin().await?, Actor::named(address));
    transaction.audit(&guesser, AuditAction::SignInFailed, &found.user, None).await?;
    transaction.commit().await?;
    Ok(None)
}
