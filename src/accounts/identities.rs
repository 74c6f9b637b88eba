//! Users who come by single sign-on. Their provider says who they are, and the rules what they may do.

use uuid::Uuid;

use super::error::{Error, Result};
use super::grants::describe;
use super::sign_ins::{Proof, SignIns, SignedIn};
use crate::model::{
    Actor, AuditAction, CollectionName, Grants, Identity, Role, Sha256, Timestamp, User,
};
use crate::store::{Store, StoredUser, Transaction};

/// Leaves room in a name for what tells namesakes apart.
const NAME_CHARS: usize = 80;

/// Somebody whom the provider has just signed in, and the rights that the rules give them.
pub struct Vouched<'a> {
    pub identity: Identity,
    pub name: &'a str,
    pub role: Role,
    pub grants: Grants,
}

pub enum Admission {
    Granted(SignedIn),
    NoRights,
    Disabled,
}

#[derive(Clone)]
pub struct Identities {
    pub(super) store: Store,
    pub(super) sign_ins: SignIns,
}

impl Identities {
    pub async fn unknown_collections(&self, grants: &Grants) -> Result<Vec<CollectionName>> {
        let mut unknown = Vec::new();
        for name in grants.collections() {
            if !self.store.has_collection(&name).await? {
                unknown.push(name);
            }
        }
        Ok(unknown)
    }

    /// Sets the user's rights anew, even the last admin's. A stranger with none leaves no row.
    pub async fn admit(&self, person: Vouched<'_>, address: &str) -> Result<Admission> {
        let transaction = self.store.begin().await?;
        // It also keeps two tabs from making one user twice.
        transaction.lock_admins().await?;
        let before = transaction.lock_user_known_as(&person.identity).await?;
        let id = before.as_ref().map_or_else(Uuid::now_v7, |user| user.id);
        let after = User {
            id,
            name: free_name(&transaction, &person, id).await?,
            role: person.role,
            grants: transaction.write_grants(id, &person.grants).await?,
            disabled: before.as_ref().is_some_and(|user| user.disabled),
            created_at: before.as_ref().map_or_else(Timestamp::now, |user| user.created_at),
            identity: Some(person.identity),
        };
        let has_rights = after.role != Role::None || !after.grants.is_empty();
        match &before {
            Some(before) => update(&transaction, before, &after).await?,
            None if has_rights => add(&transaction, &after).await?,
            None => return Ok(Admission::NoRights),
        }

        let admission = if has_rights && !after.disabled {
            if after.role == Role::Admin {
                transaction.remove_setup_links().await?;
            }
            let signed_in = self.sign_ins.commit_with(transaction, after, Proof::Provider, address);
            Admission::Granted(signed_in.await?)
        } else {
            transaction.remove_sign_ins(id, None).await?;
            let why = if after.disabled { "disabled" } else { "no rule matches" }.to_owned();
            let actor = Actor::named(address);
            transaction.audit(&actor, AuditAction::SignInFailed, &after, Some(why)).await?;
            transaction.commit().await?;
            if after.disabled { Admission::Disabled } else { Admission::NoRights }
        };
        self.sign_ins.callers.forget_all();
        Ok(admission)
    }
}

fn rules() -> Actor {
    Actor::named("single sign-on")
}

async fn add(transaction: &Transaction, user: &User) -> Result<()> {
    let stored = StoredUser { user: user.clone(), password_hash: String::new() };
    if !transaction.add_user(stored).await? {
        return Err(Error::NameTaken(user.name.clone()));
    }
    let rights = Some(describe(user.role, &user.grants));
    Ok(transaction.audit(&rules(), AuditAction::UserCreated, user, rights).await?)
}

async fn update(transaction: &Transaction, before: &User, after: &User) -> Result<()> {
    transaction.update_user(after, "").await?;
    let facts = |user: &User| [user.name.clone(), user.role.to_string(), user.grants.to_string()];
    let actions = [AuditAction::UserRenamed, AuditAction::RoleChanged, AuditAction::GrantsChanged];
    for ((old, new), action) in facts(before).into_iter().zip(facts(after)).zip(actions) {
        if old != new {
            transaction.audit(&rules(), action, after, Some(format!("{old} to {new}"))).await?;
        }
    }
    Ok(())
}

/// A name that somebody else has gets a mark, which is the same each time.
async fn free_name(transaction: &Transaction, person: &Vouched<'_>, id: Uuid) -> Result<String> {
    let letters = person.name.trim().chars().filter(|letter| !letter.is_control());
    let plain = String::from_iter(letters.take(NAME_CHARS));
    let Identity { issuer, subject } = &person.identity;
    let mark = hex::encode(Sha256::of_parts(&[issuer.as_bytes(), subject.as_bytes()]).0);
    for name in [plain.clone(), format!("{plain} ({mark:.4})"), format!("{plain} ({mark:.16})")] {
        let name = name.trim();
        if !name.is_empty() && transaction.owner_of_name(name).await?.is_none_or(|it| it == id) {
            return Ok(name.to_owned());
        }
    }
    Err(Error::NameTaken(plain))
}
