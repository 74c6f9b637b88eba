//! The options that say what a new user or token may do.

use crate::model::{Grant, Grants, Role};

#[derive(clap::Args)]
pub struct Rights {
    /// In every collection: none, viewer, editor, publisher or admin, or app for a token [default with --grant: none]
    #[arg(long, required_unless_present = "grant")]
    role: Option<Role>,
    /// A role in one collection, such as agency=editor. It may be repeated
    #[arg(long, value_name = "COLLECTION=ROLE")]
    grant: Vec<Grant>,
}

impl Rights {
    pub fn into_parts(self) -> (Role, Grants) {
        (self.role.unwrap_or(Role::None), self.grant.into_iter().collect())
    }
}
