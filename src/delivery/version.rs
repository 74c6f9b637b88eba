//! One revision of one history.

use crate::model::{Revision, Sha256, Stamp, TemplateId};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Version {
    pub(super) id: TemplateId,
    pub(super) revision: Revision,
    pub(super) stamp: Stamp,
}

impl Version {
    pub(super) fn digest(self) -> Sha256 {
        let Self { id, revision, stamp } = self;
        Sha256::of_parts(&[id.0.as_bytes(), &revision.to_be_bytes(), &stamp.0.to_be_bytes()])
    }
}
