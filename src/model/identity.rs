//! Who somebody is to an identity provider.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// Names and addresses change hands. These two do not.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Identity {
    pub issuer: String,
    pub subject: String,
}

impl Identity {
    pub fn new(issuer: &str, subject: &str) -> Result<Self, &'static str> {
        if !(1..=255).contains(&subject.len()) || subject.contains(char::is_control) {
            return Err("a subject must be one line of 1 to 255 bytes");
        }
        Ok(Self { issuer: issuer.to_owned(), subject: subject.to_owned() })
    }
}
