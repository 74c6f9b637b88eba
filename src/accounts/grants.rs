//! Giving a user or a token roles in collections.

use uuid::Uuid;

use super::error::{Error, Result};
use crate::model::{GrantChanges, Grants, Role};
use crate::store::Transaction;

/// For somebody who has none yet.
pub(super) async fn give(transaction: &Transaction, holder: Uuid, grants: &Grants) -> Result<()> {
    let changes = grants.iter().map(|(collection, role)| (collection.clone(), Some(role)));
    change(transaction, holder, &Grants::default(), &changes.collect()).await.map(drop)
}

/// Returns the grants as they are afterwards.
pub(super) async fn change(
    transaction: &Transaction,
    holder: Uuid,
    before: &Grants,
    changes: &GrantChanges,
) -> Result<Grants> {
    let wanted = before.patched(changes);
    if wanted == *before {
        return Ok(wanted);
    }
    if wanted.len() > Grants::MOST {
        return Err(Error::TooManyGrants(Grants::MOST));
    }
    let after = transaction.write_grants(holder, &wanted).await?;
    match changes.iter().find(|(name, role)| role.is_some() && after.get(name).is_none()) {
        Some((unknown, _)) => Err(Error::NoCollection(unknown.clone())),
        None => Ok(after),
    }
}

/// For the audit log.
pub(super) fn describe(role: Role, grants: &Grants) -> String {
    if grants.is_empty() { role.to_string() } else { format!("{role}, {grants}") }
}
