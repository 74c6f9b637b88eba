//! How much somebody may do.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// From `viewer` on, each role has the rights of the ones before it, in every collection. `none` has
/// only its grants. `app` is for the token of an app's server, which may use rooms and claims and
/// nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Role {
    App,
    None,
    Viewer,
    Editor,
    Publisher,
    Admin,
}

impl Role {
    pub const ALL: [Self; 6] =
        [Self::App, Self::None, Self::Viewer, Self::Editor, Self::Publisher, Self::Admin];

    pub fn as_str(self) -> &'static str {
        match self {
            Self::App => "app",
            Self::None => "none",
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
        found.ok_or("the roles are none, viewer, editor, publisher and admin, and app for a token")
    }
}

/// A role over one collection's templates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum GrantedRole {
    Viewer,
    Editor,
    Publisher,
    Admin,
}

impl From<GrantedRole> for Role {
    fn from(role: GrantedRole) -> Self {
        match role {
            GrantedRole::Viewer => Self::Viewer,
            GrantedRole::Editor => Self::Editor,
            GrantedRole::Publisher => Self::Publisher,
            GrantedRole::Admin => Self::Admin,
        }
    }
}

impl fmt::Display for GrantedRole {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Role::from(*self).fmt(f)
    }
}

impl FromStr for GrantedRole {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let all = [Self::Viewer, Self::Editor, Self::Publisher, Self::Admin];
        let found = all.into_iter().find(|role| Role::from(*role).as_str() == text);
        found.ok_or("the roles in a collection are viewer, editor, publisher and admin")
    }
}
