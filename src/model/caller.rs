//! Who is asking, and what they may do.

use std::sync::Arc;

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{Grants, PassScope, Role};

/// A signed-in user, an API token, or the holder of a room's pass.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Caller {
    /// The user's or token's id.
    pub id: Uuid,
    /// What history and the audit log call them.
    #[schema(value_type = String)]
    pub name: Arc<str>,
    pub role: Role,
    pub grants: Grants,
    /// False for a token, for single sign-on, and while passwords are off.
    pub has_password: bool,
    /// The user or token that made this token.
    #[serde(skip)]
    pub maker: Option<Uuid>,
    #[serde(skip)]
    pub pass: Option<PassScope>,
}

impl Caller {
    pub fn new(id: Uuid, name: &str, role: Role) -> Self {
        Self {
            id,
            name: name.into(),
            role,
            grants: Grants::default(),
            has_password: false,
            maker: None,
            pass: None,
        }
    }

    /// A pass's holder has no id but the app's, which is the name.
    pub fn actor(&self) -> Actor {
        Actor { id: self.pass.is_none().then_some(self.id), name: self.name.clone() }
    }
}

/// Who did something. Only the id says who: two tokens can have one name.
#[derive(Clone, Debug)]
pub struct Actor {
    pub id: Option<Uuid>,
    pub name: Arc<str>,
}

impl Actor {
    /// Whoever has the server's own shell.
    pub fn command_line() -> Self {
        Self::named("command line")
    }

    /// For what is neither a user nor a token.
    pub fn named(name: &str) -> Self {
        Self { id: None, name: name.into() }
    }
}
