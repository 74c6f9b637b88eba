//! What admins do to users.

use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Accounts, MAX_NAME_CHARS};
use crate::model::{Code, Page, PageRequest, Result, Role, User, single_line};
use crate::store::UserChange;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct CreateUser {
    /// Unique, in any letter case.
    #[schema(min_length = 1, max_length = 100)]
    pub name: String,
    pub role: Role,
    #[schema(min_length = 10, max_length = 1000)]
    pub password: String,
}

#[derive(Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ChangeUser {
    pub role: Option<Role>,
    /// Disabling a user signs them out.
    pub disabled: Option<bool>,
    /// Setting a password signs the user out.
    #[schema(min_length = 10, max_length = 1000)]
    pub password: Option<String>,
}

impl Accounts {
    pub async fn users(&self, page: &PageRequest) -> Result<Page<User>> {
        self.store.users(page).await
    }

    pub async fn user_named(&self, name: &str) -> Result<User> {
        let found = self.store.user_named(name).await?.map(|(user, _)| user);
        found.ok_or_else(|| Code::NotFound.because(format!("There is no user called {name:?}.")))
    }

    pub async fn create_user(&self, request: CreateUser, actor: &str) -> Result<User> {
        let name = single_line("name", &request.name, MAX_NAME_CHARS)?;
        let password_hash = self.passwords.hash(&request.password).await?;
        self.store.create_user(name, request.role, password_hash, actor).await
    }

    pub async fn change_user(&self, id: Uuid, request: ChangeUser, actor: &str) -> Result<User> {
        let password_hash = match request.password {
            Some(password) => Some(self.passwords.hash(&password).await?),
            None => None,
        };
        let change = UserChange {
            role: request.role,
            disabled: request.disabled,
            password_hash,
            keep_sign_in: None,
        };
        self.store.change_user(id, change, actor).await.inspect(|_| self.callers.clear())
    }
}
