//! One revision of one history, as it is served.

use super::{Revision, Sha256, Stamp, TemplateId};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Version {
    pub id: TemplateId,
    pub revision: Revision,
    pub stamp: Stamp,
    /// How many of its files' contents have been taken down. No takedown is undone, so the count
    /// tells which.
    pub takedowns: u64,
    /// The stamp of a schema that extends `chat-room`, since it says where the colours are. Else 0.
    pub schema: Stamp,
}

impl Version {
    pub fn digest(self) -> Sha256 {
        let Self { id, revision, stamp, takedowns, schema } = self;
        let numbers = [
            revision.to_be_bytes(),
            stamp.0.to_be_bytes(),
            takedowns.to_be_bytes(),
            schema.0.to_be_bytes(),
        ];
        Sha256::of_parts(&[id.0.as_bytes(), numbers.as_flattened()])
    }
}
