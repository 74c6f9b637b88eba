//! What identifies one state of a template.

/// Starts at 1, and rises with each change to a template: by one, unless revisions may have been
/// lost. Then it jumps, so that a number never names two states.
pub type Revision = i64;

/// A random mark on a revision or a schema's version. Guards and caches compare it, so that they
/// are right even in the moment before a database is found to have gone back in time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Stamp(pub i64);

impl Stamp {
    pub fn generate() -> Self {
        Self(rand::random())
    }
}
