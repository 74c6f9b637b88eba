//! Who is asking, and what they may do.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::PassScope;

/// From `viewer` on, each role has the rights of the ones before it. `app` is for the token of an
/// app's server, which may use rooms and claims and nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    App,
    Viewer,
    Editor,
    Publisher,
    Admin,
}

impl Role {
    pub const ALL: [Self; 5] =
        [Self::App, Self::Viewer, Self::Editor, Self::Publisher, Self::Admin];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::App => "app",
            Self::Viewer => "viewer",
            Self::Editor => "editor",
            Self::Publisher => "publisher",
            Self::Admin => "admin",
        }
    }
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl FromStr for Role {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let found = Self::ALL.into_iter().find(|role| role.as_str() == text);
        found.ok_or("the roles are viewer, editor, publisher and admin, and app for a token")
    }
}

/// A signed-in user, an API token, or the holder of a room's pass.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Caller {
    /// The user's or token's id.
    pub id: Uuid,
    /// What history and the audit log call them.
    #[schema(value_type = String)]
    pub name: Arc<str>,
    pub role: Role,
    #[serde(skip)]
    pub pass: Option<PassScope>,
}

impl Caller {
    pub fn new(id: Uuid, name: &str, role: Role) -> Self {
        Self { id, name: name.into(), role, pass: None }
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
