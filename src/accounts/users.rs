//! Making and changing users. No change here leaves a deployment without an admin.

use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::callers::{Callers, Credential};
use super::error::{Error, Result};
use super::passwords::Passwords;
use super::secrets::SealedKey;
use super::{grants, guesses};
use crate::model::{
    Actor, AuditAction, Caller, GrantChanges, GrantedRole, Grants, Page, Role, Timestamp, User,
    Window, account_name,
};
use crate::store::{self, Store, StoredUser, Transaction};

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CreateUser {
    /// Unique, in any letter case.
    #[schema(min_length = 1, max_length = 100)]
    pub name: String,
    pub role: Role,
    #[serde(default)]
    pub grants: Grants,
    #[schema(min_length = 10, max_length = 1000)]
    pub password: String,
}

/// A role, or null for none.
#[derive(ToSchema)]
#[allow(dead_code, reason = "only its schema is used")]
struct GrantChange(Option<GrantedRole>);

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ChangeUser {
    pub role: Option<Role>,
    /// A merge patch: `null` removes a grant, and those that are not named stay.
    #[serde(default)]
    #[schema(value_type = BTreeMap<String, GrantChange>)]
    pub grants: GrantChanges,
    /// Disabling a user signs them out.
    pub disabled: Option<bool>,
    /// Setting a password signs the user out, and ends a lock on their name.
    #[schema(min_length = 10, max_length = 1000)]
    pub password: Option<String>,
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ChangePassword {
    pub current_password: String,
    #[schema(min_length = 10, max_length = 1000)]
    pub password: String,
}

fn for_a_user(role: Role) -> Result<Role> {
    if role == Role::App { Err(Error::UserAsApp) } else { Ok(role) }
}

/// Checked and hashed, which is too slow to do inside a transaction.
pub(super) struct NewUser(StoredUser);

impl NewUser {
    pub async fn prepare(request: CreateUser, passwords: &Passwords) -> Result<Self> {
        let name = account_name(&request.name).map_err(Error::BadName)?;
        let role = for_a_user(request.role)?;
        let password_hash = passwords.hash(&request.password).await?;
        let (id, created_at) = (Uuid::now_v7(), Timestamp::now());
        let user = User {
            id,
            name,
            role,
            grants: request.grants,
            disabled: false,
            identity: None,
            created_at,
        };
        Ok(Self(StoredUser { user, password_hash }))
    }

    pub async fn add(self, transaction: &Transaction, actor: &Actor) -> Result<User> {
        let user = self.0.user.clone();
        if !transaction.add_user(self.0).await? {
            return Err(Error::NameTaken(user.name));
        }
        grants::give(transaction, user.id, &user.grants).await?;
        let detail = Some(grants::describe(user.role, &user.grants));
        transaction.audit(actor, AuditAction::UserCreated, &user, detail).await?;
        Ok(user)
    }
}

#[derive(Clone)]
pub struct Users {
    pub(super) store: Store,
    pub(super) callers: Callers,
    pub(super) passwords: Passwords,
}

impl Users {
    pub async fn list(&self, window: Window<Uuid>) -> Result<Page<User>> {
        Ok(self.store.users(window).await?)
    }

    pub async fn named(&self, name: &str) -> Result<User> {
        let found = self.store.user_named(name).await?;
        found.map(|found| found.user).ok_or_else(|| Error::NoUserCalled(name.to_owned()))
    }

    pub async fn create(
        &self,
        request: CreateUser,
        actor: &Actor,
        sealed: Option<SealedKey>,
    ) -> Result<User> {
        let user = NewUser::prepare(request, &self.passwords).await?;
        let transaction = self.store.begin().await?;
        let user = user.add(&transaction, actor).await?;
        transaction.commit_once(sealed.map(|sealed| sealed.key), &user).await?;
        Ok(user)
    }

    pub async fn change(
        &self,
        id: Uuid,
        request: ChangeUser,
        actor: &Actor,
        sealed: Option<SealedKey>,
    ) -> Result<User> {
        let new_hash = match request.password {
            Some(password) => Some(self.passwords.hash(&password).await?),
            None => None,
        };
        let transaction = self.store.begin().await?;
        let admins = transaction.lock_admins().await?;
        let StoredUser { user: before, password_hash } =
            transaction.lock_user(id).await?.ok_or(Error::NoUser)?;
        let after = User {
            role: for_a_user(request.role.unwrap_or(before.role))?,
            grants: grants::change(&transaction, id, &before.grants, &request.grants).await?,
            disabled: request.disabled.unwrap_or(before.disabled),
            ..before.clone()
        };
        let has_new_rights = after.role != before.role || after.grants != before.grants;
        if before.identity.is_some() && (has_new_rights || new_hash.is_some()) {
            return Err(Error::FromProvider(before.name));
        }
        let is_admin = |user: &User| user.role == Role::Admin && !user.disabled;
        if admins == 1 && is_admin(&before) && !is_admin(&after) {
            return Err(Error::LastAdmin(before.name));
        }

        transaction.update_user(&after, new_hash.as_ref().unwrap_or(&password_hash)).await?;
        if after.disabled || new_hash.is_some() {
            transaction.remove_sign_ins(id, None).await?;
        }
        let roles = format!("{} to {}", before.role, after.role);
        let grants = format!("{} to {}", before.grants, after.grants);
        for (happened, action, detail) in [
            (after.role != before.role, AuditAction::RoleChanged, Some(roles)),
            (after.grants != before.grants, AuditAction::GrantsChanged, Some(grants)),
            (after.disabled && !before.disabled, AuditAction::UserDisabled, None),
            (!after.disabled && before.disabled, AuditAction::UserEnabled, None),
            (new_hash.is_some(), AuditAction::PasswordChanged, None),
        ] {
            if happened {
                transaction.audit(actor, action, &after, detail).await?;
            }
        }
        transaction.commit_once(sealed.map(|sealed| sealed.key), &after).await?;
        self.callers.forget_all();
        Ok(after)
    }

    /// Ends the user's other sign-ins.
    pub async fn change_own_password(
        &self,
        (caller, credential): (&Caller, Credential),
        request: ChangePassword,
        address: &str,
        sealed: Option<SealedKey>,
    ) -> Result<()> {
        let Credential::SignIn(this_sign_in) = credential else {
            return Err(Error::TokenHasNoPassword);
        };
        if !caller.has_password {
            return Err(Error::NoPassword);
        }
        // A repeat has the old password, and must not be counted and audited as a wrong guess.
        let key = sealed.map(|sealed| sealed.key);
        if let Some(key) = key
            && self.store.recorded(key.key).await?.is_some()
        {
            return Err(store::Error::KeyTaken.into());
        }
        let guess = (&*caller.name, &*request.current_password);
        let checked = guesses::check(&self.store, &self.passwords, guess, address).await?;
        let checked = checked.ok_or(Error::WrongCurrentPassword)?;
        let new_hash = self.passwords.hash(&request.password).await?;

        // Not over a reset that came while the passwords were being hashed.
        let transaction = self.store.begin().await?;
        let now = transaction.lock_user(caller.id).await?;
        let now = now.filter(|now| now.password_hash == checked.password_hash);
        let user = now.ok_or(Error::WrongCurrentPassword)?.user;
        transaction.update_user(&user, &new_hash).await?;
        transaction.remove_sign_ins(user.id, Some(this_sign_in)).await?;
        transaction.audit(&caller.actor(), AuditAction::PasswordChanged, &user, None).await?;
        transaction.commit_once(key, &()).await?;
        self.callers.forget_all();
        Ok(())
    }
}
