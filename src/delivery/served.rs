//! A revision that is served, with its end by this node's own clock.

use std::time::Instant;

use crate::model::{Term, Version};

#[derive(Clone, Copy)]
pub(super) struct Served {
    pub version: Version,
    ends: Option<Instant>,
}

impl Served {
    /// `term` was `asked` for then, so the end comes no later than by the database's clock.
    pub fn new(version: Version, term: Term, asked: Instant) -> Self {
        let ends = term.ends_at.and_then(|end| asked.checked_add(end.since(term.now)));
        Self { version, ends }
    }

    pub fn has_ended(self) -> bool {
        is_past(self.ends)
    }
}

pub(super) fn is_past(expiry: Option<Instant>) -> bool {
    expiry.is_some_and(|expiry| expiry <= Instant::now())
}
