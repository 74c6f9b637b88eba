//! Why somebody may not do something. What they cannot view is refused as if it did not exist.

use crate::model::{Code, CollectionName, Denied, Problem, Role, TemplateId};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("This needs the {needed} role, and you have {had}. Ask an admin.")]
    Role { needed: Role, had: Role },
    #[error(
        "This needs the {0} role itself, and a grant in a collection is not enough. Ask an admin."
    )]
    BeyondGrants(Role),
    #[error("{}", Denied::NoTemplate(*.0))]
    Hidden(TemplateId),
    #[error("There is no collection {:?}. List the collections, and name one of them.", .0.as_str())]
    NoCollection(CollectionName),
    #[error(
        "A pass lets you read and edit its own room, upload that room's pictures, and claim editions, and no more."
    )]
    BeyondPass,
    #[error("A pass stands for its own user, and no other. Leave `user` out.")]
    OtherUser,
    #[error(
        "A release needs a second person: not its author, the maker of the author's token, or a token that the author made. Ask another publisher."
    )]
    OwnRelease,
    #[error(transparent)]
    Held(#[from] Denied),
}

impl From<Refusal> for Problem {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Role { .. }
            | Refusal::BeyondGrants(_)
            | Refusal::BeyondPass
            | Refusal::OwnRelease
            | Refusal::OtherUser => Code::Forbidden.because(refusal.to_string()),
            Refusal::Hidden(id) => Denied::NoTemplate(id).into(),
            Refusal::NoCollection(_) => {
                Code::NotFound.because(refusal.to_string()).for_reason("no_collection")
            }
            Refusal::Held(denied) => denied.into(),
        }
    }
}
